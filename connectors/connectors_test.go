package connectors_test

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"patchbay/connectors"
	"patchbay/internal/certify"
	"patchbay/internal/i18n"
	"patchbay/sdk"
)

var update = flag.Bool("update", false, "record additions to the connectors' shapes")

func TestOnlyANewMajorBreaksFlows(t *testing.T) {
	for _, c := range connectors.All() {
		path := "testdata/" + c.Key + ".v" + sdk.Major(c.Version) + ".txt"
		raw, _ := os.ReadFile(path)
		recorded := strings.FieldsFunc(string(raw), func(r rune) bool { return r == '\n' || r == '\r' })
		switch breaks := sdk.Breaks(recorded, c.Shape()); {
		case len(breaks) > 0:
			t.Errorf("%s needs a new major for:\n%s", c.Key, strings.Join(breaks, "\n"))
		case slices.Equal(recorded, c.Shape()):
		case !*update:
			t.Errorf("%s has additions; record them with: go test ./connectors -update", c.Key)
		case os.WriteFile(path, []byte(strings.Join(c.Shape(), "\n")+"\n"), 0o644) != nil:
			t.Errorf("cannot write %s", path)
		}
	}
}

func TestEveryConnectorIsCertified(t *testing.T) {
	for _, c := range connectors.All() {
		for _, fault := range certify.Check(c, i18n.For(connectors.All())) {
			t.Errorf("%s: %s", c.Key, fault)
		}
	}
}
