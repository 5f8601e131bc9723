package demo

import (
	"testing"

	"patchbay/internal/app/apptest"
	"patchbay/internal/db/dbtest"
	"patchbay/sdk"
)

func TestEverySimulatedServiceTakesItsCredentials(t *testing.T) {
	for _, p := range newWorld().providers {
		s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{Hosts: p.hosts})
		if got := s.Owner().Call("POST /api/connections", sdk.Values{"connector": p.Key, "settings": p.Credentials}, nil); got.Status != 201 {
			t.Errorf("%s answered %+v", p.Key, got)
		}
	}
}
