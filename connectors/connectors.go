// Package connectors lists the connectors that are built into Patchbay.
package connectors

import (
	"patchbay/connectors/telegram"
	"patchbay/connectors/tilda"
	"patchbay/connectors/webhook"
	"patchbay/sdk"
)

// All returns every connector, in the catalogue's order.
func All() []*sdk.Connector {
	return []*sdk.Connector{
		tilda.New(),
		telegram.New(),
		webhook.New(),
	}
}
