package schedule_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"patchbay/connectors/schedule"
	webhook "patchbay/connectors/webhook/fake"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/run"
	"patchbay/sdk"
	"patchbay/sdk/sdktest"
)

func TestContract(t *testing.T) {
	sdktest.Suite[http.Handler]{Connector: schedule.New(), Triggers: map[string]sdktest.TriggerCase[http.Handler]{
		"cron": {Config: sdk.Values{"at": "09:00", "time_zone": "UTC"}},
	}}.Run(t)
}

func TestTimetables(t *testing.T) {
	trigger := schedule.New().Trigger("cron")
	for _, tc := range []struct {
		settings, after string
		want            []string
	}{
		{`"at":"9 am","days":"weekdays"`, "2027-03-12", []string{"03-12T14:00", "03-15T13:00"}},
		{`"at":"2:30","days":"daily"`, "2027-03-13", []string{"03-13T07:30", "03-14T07:30", "03-15T06:30"}},
		{`"at":"1.30","days":"daily"`, "2027-11-07", []string{"11-07T05:30", "11-08T06:30"}},
		{`"cron":"0 12 1 * fri"`, "2027-02-25", []string{"02-26T17:00", "03-01T17:00"}},
		{`"cron":"0 0 31 2 *"`, "2027-01-01", nil},
		{`"cron":"* * * * * *"`, "2027-01-01", nil},
		{`"at":"soon"`, "2027-01-01", nil},
	} {
		cfg := []byte(`{"time_zone":"America/New_York",` + tc.settings + `}`)
		at, _ := time.Parse(time.DateOnly, tc.after)
		var got []string
		for range tc.want {
			at, _, _ = trigger.Next(cfg, at.Add(time.Second))
			got = append(got, at.UTC().Format("01-02T15:04"))
		}
		if err := trigger.Check(cfg); !slices.Equal(got, tc.want) || (err == nil) != (tc.want != nil) {
			t.Errorf("%s: got %v, %v; want %v", tc.settings, got, err, tc.want)
		}
	}
}

func TestF21_AnEditedScheduleFiresOnceAtItsNewTime(t *testing.T) {
	sink := &webhook.Receiver{}
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{Hosts: map[string]http.Handler{"sink.example": sink}})
	tokyo, _ := time.LoadLocation("Asia/Tokyo")
	in := func(d time.Duration) string { return s.Now().Add(d).In(tokyo).Format("15:04") }
	set := func(at, enabled string) {
		s.Apply(`
connections: [{name: sink, connector: webhook, settings: {url: "https://sink.example/"}}]
flows:
  - {name: daily, enabled: ` + enabled + `, trigger: {use: schedule.cron, settings: {at: "` + at + `", time_zone: Asia/Tokyo}},
     steps: [{name: s, use: webhook.send, connection: sink, input: {body: "{{ trigger.time }}"}}]}`)
	}
	due := func(at string) {
		s.Eventually("the next time to be "+at, func() bool {
			status, err := s.Sources.StatusOf(t.Context(), s.Flow("daily"))
			return err == nil && (at == "" && status.Kind == "" || status.DueAt.After(s.Now()) && status.DueAt.In(tokyo).Format("15:04") == at)
		})
	}
	early, late := in(time.Hour), in(3*time.Hour)
	set(early, "true")
	due(early)
	s.Stop()
	set(late, "true")
	s.Clock.Advance(2 * time.Hour)
	s.Restart()
	due(late)
	s.Advance(2 * time.Hour)
	s.Eventually("a run", func() bool { return len(s.Runs(run.Succeeded)) == 1 })
	due(late)

	set(late, "false")
	s.Advance(48 * time.Hour)
	due("")
	if got := sink.Deliveries.All(); len(s.Runs("")) != 1 || got[0].Body != `"`+late+`"` {
		t.Errorf("got %+v, want one run at %s", got, late)
	}
}
