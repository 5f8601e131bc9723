package apidocs_test

import (
	"testing"

	"patchbay/internal/app/apptest"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/web/browsertest"
)

func TestTheReferenceWorksOfflineAndSignedOut(t *testing.T) {
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{})
	b := browsertest.New(t, s.URL)
	b.Go("/api/docs")
	b.Click("Change a connection")
	b.See("New settings release the steps", "Needs: editor.", "ConnectionChange", s.URL+"/api/runs")
	b.Audit("api-reference")
}
