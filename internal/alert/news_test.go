package alert_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"patchbay/internal/alert"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
)

func TestWhatIsNews(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		s := apptest.Start(t, database, apptest.Options{})
		s.Stop()
		s.Apply(`
connections: [{name: crm, connector: webhook, settings: {url: "https://crm.example/"}}]
flows: [{name: leads, trigger: {use: webhook.received}, steps: [{name: send, use: webhook.send, connection: crm, input: {body: {n: 1}}}]}]`)
		f := s.Flow("leads")
		const down, revoked, failed = alert.ConnectionDown, alert.ConnectionRevoked, alert.RunFailed
		crm := f.Definition.V.Steps[0].ConnectionID
		subjects := map[alert.Kind]int64{down: crm, revoked: crm, failed: f.ID}
		type kinds = []alert.Kind

		now := time.Now()
		for _, step := range []struct {
			name           string
			resolve, raise kinds
			wait           time.Duration
			want           []string
		}{
			{name: "a blip begins", raise: kinds{down}, wait: 50 * time.Second},
			{name: "and heals", resolve: kinds{down}, wait: time.Hour},
			{name: "an outage", raise: kinds{down}, wait: time.Minute, want: []string{"The connection “crm” is not working."}},
			{name: "goes on", raise: kinds{down}, wait: 48 * time.Hour},
			{name: "turns into a refusal", raise: kinds{revoked}, wait: time.Minute, want: []string{"The connection “crm” needs reconnecting."}},
			{name: "and ends once", resolve: kinds{down, revoked}, want: []string{"The connection “crm” works again."}},
			{name: "runs fail", raise: kinds{failed, failed}, want: []string{"Runs of “leads” have failed."}},
			{name: "another within a day", raise: kinds{failed}, wait: 23 * time.Hour},
			{name: "is repeated after it", wait: time.Hour, want: []string{"Runs of “leads” have failed."}},
			{name: "a replay that does not help", resolve: kinds{failed}, raise: kinds{failed}, wait: time.Second},
			{name: "is no news", wait: time.Minute},
			{name: "nor are quiet days", wait: 72 * time.Hour},
			{name: "one that helps", resolve: kinds{failed}, wait: time.Minute, want: []string{"No failed runs of “leads” remain."}},
			{name: "is told once", wait: time.Hour},
		} {
			var news []alert.Alert
			err := s.DB.Write(t.Context(), func(tx *db.Tx) (err error) {
				for _, kind := range step.resolve {
					err = errors.Join(err, alert.Resolve(tx, kind, subjects[kind], now))
				}
				for _, kind := range step.raise {
					err = errors.Join(err, alert.Raise(tx, alert.Alert{WorkspaceID: f.WorkspaceID, Kind: kind, SubjectID: subjects[kind]}, now))
				}
				if err == nil {
					news, err = alert.TakeNews(tx, now.Add(step.wait))
				}
				return err
			})
			now = now.Add(step.wait)
			var got []string
			for _, a := range news {
				if a.Open() {
					got = append(got, a.Headline().String())
				} else {
					got = append(got, a.Ending().String())
				}
			}
			if !slices.Equal(got, step.want) || err != nil {
				t.Errorf("%s: the news is %q, %v; want %q", step.name, got, err, step.want)
			}
		}
	})
}
