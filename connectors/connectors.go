// Package connectors lists the connectors that are built into Patchbay.
package connectors

import (
	"patchbay/connectors/cloudpayments"
	"patchbay/connectors/robokassa"
	"patchbay/connectors/schedule"
	"patchbay/connectors/stripe"
	"patchbay/connectors/telegram"
	"patchbay/connectors/tilda"
	"patchbay/connectors/webhook"
	"patchbay/connectors/yookassa"
	"patchbay/sdk"
)

// All returns every connector, in the catalogue's order.
func All() []*sdk.Connector {
	return []*sdk.Connector{
		tilda.New(),
		telegram.New(),
		yookassa.New(),
		cloudpayments.New(),
		robokassa.New(),
		stripe.New(),
		schedule.New(),
		webhook.New(),
	}
}
