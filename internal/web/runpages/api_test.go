package runpages_test

import (
	"net/http"
	"strconv"
	"testing"

	"patchbay/internal/account"
	"patchbay/internal/api"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/run"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

func (r *rig) call(route string, in, out any, status int) {
	r.t.Helper()
	if got := r.owner.Call(route, in, out); got.Status != status {
		r.t.Fatalf("%s answered %d, want %d: %s", route, got.Status, status, got.Body)
	}
}

func TestTheAPIFindsAndRepairsRuns(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		r := start(t, database, nil)
		r.apply("good-key", "contact")
		for n, name := range []string{"João", "Анна", "Anna", "Anna"} {
			r.lead(n, name, "call me")
		}
		r.await(4, run.Failed)

		var first, second api.List[api.Run]
		r.call("GET /api/runs?q=ANNA&status=failed&limit=2", nil, &first, http.StatusOK)
		r.call("GET /api/runs?q=ANNA&status=failed&limit=2&cursor="+*first.NextCursor, nil, &second, http.StatusOK)
		if len(first.Items) != 2 || len(second.Items) != 1 || second.Items[0].Lead != "Анна · +7 (900) 555-01-01" || second.NextCursor != nil {
			t.Fatalf("the pages are %+v and %+v", first, second)
		}
		one := "/api/runs/" + string(second.Items[0].ID)
		var got api.Run
		r.call("GET "+one, nil, &got, http.StatusOK)
		contains(t, got.Steps[1].Attempts[0].Problem.Cause, "is not")
		stranger := r.Member(account.User{Username: "stranger"}, "other", workspace.Owner)
		for _, route := range []string{"GET " + one, "POST " + one + "/replay", "POST " + one + "/discard"} {
			if got := stranger.Call(route, nil, nil); got.Status != http.StatusNotFound {
				t.Errorf("%s answered a stranger %d", route, got.Status)
			}
		}

		var days api.List[api.RunDay]
		r.call("GET /api/runs/daily?days=2", nil, &days, http.StatusOK)
		var open api.List[api.OpenAlert]
		r.call("GET /api/alerts/open", nil, &open, http.StatusOK)
		if days.Items[0].Stopped+days.Items[1].Stopped != 4 || len(open.Items) != 1 || open.Items[0].Count != 4 {
			t.Errorf("the days are %+v and the alerts %+v, want 4 failures in each", days, open)
		}

		r.apply("good-key", "phone")
		r.call("POST "+one+"/replay", sdk.Values{"mapping": "original"}, nil, http.StatusOK)
		r.await(4, run.Failed)
		r.call("POST "+one+"/settle", sdk.Values{"answer": "delivered", "output": sdk.Values{"id": 1}}, nil, http.StatusUnprocessableEntity)
		r.call("POST "+one+"/discard", nil, nil, http.StatusOK)
		r.call("POST /api/runs/bulk", sdk.Values{"action": "replay"}, nil, http.StatusUnprocessableEntity)
		var result api.BulkResult
		r.call("POST /api/runs/bulk", sdk.Values{"action": "replay", "status": "failed", "q": "anna"}, &result, http.StatusOK)
		r.await(3, run.Succeeded)
		var left api.RunCount
		r.call("GET /api/runs/count?status=failed&q=joao", nil, &left, http.StatusOK)
		if result.Repaired != 2 || left.Count != 1 || r.crm.Deliveries.Len() != 2 {
			t.Errorf("%+v, with %d left and %d deals; want 2 repaired, 1 and 2", result, left.Count, r.crm.Deliveries.Len())
		}
	})
}

func TestTheAPIKeepsChannels(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		r := start(t, database, nil)
		r.apply("good-key", "phone")
		steps := r.Flow("Site leads").Definition.V.Steps
		chat := func(step int) sdk.Values {
			return sdk.Values{"kind": "telegram", "address": " 5550001111 ", "connectionId": strconv.FormatInt(steps[step].ConnectionID, 10), "language": "pt"}
		}
		var added api.AlertChannel
		r.call("POST /api/alerts/channels", chat(0), &added, http.StatusCreated)
		r.call("POST /api/alerts/channels", chat(0), nil, http.StatusConflict)
		r.call("POST /api/alerts/channels", chat(1), nil, http.StatusUnprocessableEntity)
		r.call("POST /api/alerts/channels", sdk.Values{"kind": "email", "address": "desk@example.com"}, nil, http.StatusConflict)

		one := "/api/alerts/channels/" + string(added.ID)
		r.call("POST "+one+"/test", nil, nil, http.StatusNoContent)
		contains(t, r.bot.Messages.All()[0].Text, "Isto é um teste")
		r.call("DELETE "+one, nil, nil, http.StatusNoContent)
		r.call("POST "+one+"/test", nil, nil, http.StatusNotFound)
	})
}
