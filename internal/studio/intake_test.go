package studio_test

import (
	"net/http"
	"strings"
	"testing"

	amocrm "patchbay/connectors/amocrm/fake"
	"patchbay/internal/api"
	"patchbay/internal/app"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/flowfile"
	"patchbay/internal/workspace"
	"patchbay/sdk/sdkfake"
)

func TestASubscriptionShowsItsAddressOnlyWhenItIsRefused(t *testing.T) {
	const public = "https://patchbay.example"
	for name, tc := range map[string]struct {
		base             string
		fault            sdkfake.Fault
		url, unreachable bool
	}{
		"made":       {base: public},
		"refused":    {base: public, fault: sdkfake.Down(http.StatusForbidden).On("/webhooks"), url: true},
		"impossible": {unreachable: true},
	} {
		t.Run(name, func(t *testing.T) {
			crm := amocrm.New()
			crm.Set(tc.fault)
			s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{
				Hosts: map[string]http.Handler{amocrm.Host: crm}, Configure: func(cfg *app.Config) { cfg.PublicURL = tc.base },
			})
			s.Apply(`
connections:
  - {name: crm, connector: amocrm, settings: {account: ` + amocrm.Host + `, token: "` + amocrm.Token + `"}}
  - {name: sink, connector: webhook, settings: {url: "https://sink.example/"}}
flows: [{name: a, trigger: {use: amocrm.deal_created, connection: crm}, steps: [{name: s, use: webhook.send, connection: sink, input: {body: x}}]}]`)
			f := s.Flow("a")
			s.Eventually("the intake to be as wanted", func() bool {
				in, err := s.Studio.IntakeOf(t.Context(), f, f.Definition.V, tc.base)
				settled := in.Unreachable || in.Problem != nil || !in.WorkedAt.IsZero()
				return err == nil && settled && in.Shared == tc.url && (in.URL != "") == tc.url && in.Unreachable == tc.unreachable
			})
		})
	}
}

func TestEveryInterfaceGivesTheOneAddressOfAnAccount(t *testing.T) {
	const file = `
connections:
  - {name: shop, connector: yookassa, settings: {shop_id: "1", secret_key: test_key}}
  - {name: sink, connector: webhook, settings: {url: "https://sink.example/"}}
flows:
  - {name: a, trigger: {use: yookassa.payment_succeeded, connection: shop}, steps: [{name: s, use: webhook.send, connection: sink, input: {body: x}}]}
  - {name: b, trigger: {use: yookassa.payment_succeeded, connection: shop}, steps: [{name: s, use: webhook.send, connection: sink, input: {body: x}}]}`
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{})
	parsed, err := flowfile.Parse(strings.NewReader(file), nil)
	if err != nil {
		t.Fatal(err)
	}
	report, err := s.Files.Apply(t.Context(), workspace.Default, parsed, false)
	if err != nil {
		t.Fatal(err)
	}
	var listed api.List[api.Flow]
	owner := s.Owner()
	owner.Call("GET /api/flows", nil, &listed)
	for i, name := range []string{"a", "b"} {
		f := s.Flow(name)
		in, err := s.Studio.IntakeOf(t.Context(), f, f.Definition.V, "")
		if err != nil || !in.Shared || report.Flows[i].WebhookPath != in.URL || listed.Items[i].WebhookPath != in.URL {
			t.Errorf("the page has %q, the file %q and the API %q: %v", in.URL, report.Flows[i].WebhookPath, listed.Items[i].WebhookPath, err)
		}
	}
	if got := owner.Call("GET /api/server/restoration", nil, nil); strings.Contains(got.Body, "/hooks/") {
		t.Errorf("a server that was never restored lists %s", got.Body)
	}
}
