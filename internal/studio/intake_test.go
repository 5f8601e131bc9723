package studio_test

import (
	"net/http"
	"testing"

	amocrm "patchbay/connectors/amocrm/fake"
	"patchbay/internal/app"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db/dbtest"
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
