package certify_test

import (
	"strings"
	"testing"

	"patchbay/connectors"
	"patchbay/connectors/telegram"
	"patchbay/internal/certify"
	"patchbay/internal/i18n"
	"patchbay/sdk"
)

func TestWhatIsLackingIsNamed(t *testing.T) {
	for want, spoil := range map[string]func(*sdk.Connector){
		"is not SemVer":     func(c *sdk.Connector) { c.Version = "1" },
		"no limits":         func(c *sdk.Connector) { c.Limits = nil },
		"no guide":          func(c *sdk.Connector) { c.Guide = nil },
		"health check":      func(c *sdk.Connector) { c.Healthcheck = nil },
		"its record":        func(c *sdk.Connector) { c.Record.DocsRead = "lately" },
		"is not translated": func(c *sdk.Connector) { c.Actions[0].InputSchema[0].Help = "Something new" },
		"is beta":           func(c *sdk.Connector) { c.Status = sdk.Active },
		"60 days": func(c *sdk.Connector) {
			c.Status, c.Deprecation = sdk.Deprecated, &sdk.Deprecation{Announced: "2027-01-01", SwitchOff: "2027-02-01"}
		},
	} {
		c := telegram.New()
		spoil(c)
		if got := certify.Check(c, i18n.For(connectors.All())); len(got) != 1 || !strings.Contains(got[0], want) {
			t.Errorf("got %q, want one fault with %q", got, want)
		}
	}
}
