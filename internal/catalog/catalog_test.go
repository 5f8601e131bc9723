package catalog_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"patchbay/connectors/webhook"
	"patchbay/internal/catalog"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

func TestNewRefusesAFaultyList(t *testing.T) {
	if _, err := catalog.New(webhook.New(), webhook.New()); err == nil || !strings.Contains(err.Error(), "listed twice") {
		t.Errorf("a repeated connector: %v", err)
	}
	broken := webhook.New()
	broken.Version = "latest"
	if _, err := catalog.New(broken); err == nil {
		t.Error("an invalid manifest was accepted")
	}
}

func TestRecordKeepsEachVersionOnce(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		d := dbtest.Open(t, cfg)
		for _, version := range []string{"1.0.0", "1.1.0", "1.0.0"} {
			connector := webhook.New()
			connector.Version = version
			c, err := catalog.New(connector)
			if err == nil {
				err = c.Record(t.Context(), d, time.Now())
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		var got []string
		err := d.Read(t.Context()).Select(&got, `SELECT version FROM service_versions ORDER BY version`)
		if want := []string{"1.0.0", "1.1.0"}; err != nil || !slices.Equal(got, want) {
			t.Errorf("versions = %q, %v; want %q", got, err, want)
		}
	})
}
