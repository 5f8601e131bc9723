package regionpage_test

import (
	"net/http"
	"testing"

	webhook "patchbay/connectors/webhook/fake"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/run"
	"patchbay/internal/web/browsertest"
)

func TestFlowsFollowTheRegion(t *testing.T) {
	sink := &webhook.Receiver{}
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{Hosts: map[string]http.Handler{"sink.example": sink}})
	owner := s.Owner()
	b := browsertest.As(t, s, owner)
	b.Go(owner.Base)
	b.Click("Region")
	b.Fill("Country", "Russia")
	b.Fill("Time zone", "Europe/Moscow")
	b.Fill("Language", "Русский")
	b.Click("Save the region")
	b.See(`"Country" must be a country's two letters`)
	b.Fill("Country", " ru")
	b.Click("Save the region")
	b.See("1 234,50")
	b.Audit("region")

	s.Apply(`
connections: [{name: sink, connector: webhook, settings: {url: "https://sink.example/"}}]
flows:
  - name: lead
    trigger: {use: webhook.received}
    filter: trigger.sum > 1000 and date(trigger.day) == "2027-02-01"
    steps: [{name: s, use: webhook.send, connection: sink, input: {body: "{{ phone(trigger.phone) }} {{ formatDateTime(trigger.at) }}"}}]`)
	s.WaitRun(s.Send("lead", `{"sum":"1 234,50","day":"01/02/2027","phone":"8 900 000-00-00","at":"2027-01-31T22:00:00Z"}`), run.Succeeded)
	if got, want := sink.Deliveries.All()[0].Body, `"+79000000000 01.02.2027 01:00"`; got != want {
		t.Errorf("the sink got %s, want %s", got, want)
	}
}
