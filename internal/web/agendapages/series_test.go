package agendapages_test

import (
	"net/http"
	"strings"
	"testing"

	"patchbay/internal/api"
	"patchbay/internal/i18n"
	"patchbay/sdk"
)

// kept is the part of a form that the person has left as it was.
func kept(fields ...string) (form string) {
	for _, field := range append(fields, "startTime=09:00", "timeZone=UTC") {
		form += "&" + field + "&was." + field
	}
	return form
}

// Each series starts on Monday 3 March at 09:00 UTC. A drag gives a time in the reader's zone, an hour ahead.
func TestEditsOfASeriesNeitherLoseNorGainDates(t *testing.T) {
	for name, tc := range map[string]struct {
		rule  string
		posts []string
		want  string
	}{
		"the rest of a count moves": {
			"MONTHLY;COUNT=3",
			[]string{"edit?occurrence=20310403T090000Z scope=following&was.start=2031-04-03&start=2031-04-05" + kept("recurrence=monthly", "ends=count", "count=3")},
			"03-03T09 04-05T09 05-05T09",
		},
		"the rest of a count takes another weekday": {
			"WEEKLY;COUNT=4",
			[]string{"edit?occurrence=20310317T090000Z scope=following&was.days=MO&days=WE" + kept("start=2031-03-17", "recurrence=weekly", "ends=count", "count=4")},
			"03-03T09 03-10T09 03-19T09 03-26T09",
		},
		"a series with a last date moves past it": {
			"WEEKLY;UNTIL=20310317",
			[]string{"move?occurrence=20310303T090000Z scope=all&start=2031-03-04T10:00"},
			"03-04T09 03-11T09 03-18T09",
		},
		"the first half moves to an earlier hour": {
			"DAILY",
			[]string{"cancel?occurrence=20310305T090000Z scope=following", "move?occurrence=20310303T090000Z scope=all&start=2031-03-03T09:00"},
			"03-03T08 03-04T08",
		},
		"a moved date takes the series along": {
			"WEEKLY;COUNT=2",
			[]string{"move?occurrence=20310310T090000Z scope=one&start=2031-03-10T16:00", "move?occurrence=20310310T090000Z scope=all&start=2031-03-10T17:00"},
			"03-03T16 03-10T16",
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, i18n.English, "")
			page := r.add(sdk.Values{"title": "Lesson", "start": "2031-03-03 09:00", "timeZone": "UTC", "recurrence": []string{"RRULE:FREQ=" + tc.rule}})
			for _, post := range tc.posts {
				path, form, _ := strings.Cut(post, " ")
				if got := r.post(page+"/"+path, form); got.Status >= http.StatusBadRequest {
					t.Fatalf("%s: %d %s", post, got.Status, got.Body)
				}
			}
			var list api.List[api.Occurrence]
			r.me.Call("GET /api/activities?from=2031-03-01&to=2031-08-01", nil, &list)
			var starts []string
			for _, o := range list.Items {
				starts = append(starts, o.Start[len("2031-"):len("2031-03-03T09")])
			}
			if got := strings.Join(starts, " "); got != tc.want {
				t.Errorf("the dates are %s, want %s", got, tc.want)
			}
		})
	}
}
