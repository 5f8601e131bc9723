package tilda

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"patchbay/sdk"
	"patchbay/sdk/form"
)

// hashWindow outlasts Tilda's two retries, a minute apart, yet lets a visitor
// send the same form again later.
const hashWindow = 10 * time.Minute

type receipt = sdk.Receipt[submission]

var replyOK = sdk.Reply{ContentType: "text/plain", Body: "ok"}

var formSubmitted = sdk.TriggerSpec[settings, sdk.None, submission]{
	Key:         "form_submitted",
	Name:        "Form submitted",
	Description: "A visitor sends any form, the cart included. The form's other fields keep their own names.",
	Sample: submission{Lead: form.Lead{
		ID: "1000001:2000000081", FormID: "form300000001", FormName: "Call me back",
		Name: "Anna", Phone: "+1 (202) 555-0142", Email: "anna@example.com", Message: "Please call after six.",
		UTMSource: "newsletter", UTMMedium: "email", ReceivedAt: form.Sample.ReceivedAt,
	}},
	Dedup:     &sdk.Dedup{Strategy: sdk.DedupEventID, Field: "id"},
	Anonymous: true,
	Receive:   receiveForm,
}

var orderPlaced = sdk.TriggerSpec[settings, sdk.None, submission]{
	Key:         "order_placed",
	Name:        "Order placed",
	Description: "A visitor checks out the cart. This does not prove that the order is paid.",
	Sample: submission{
		Lead: form.Lead{
			ID: "1000001:2000000082", FormID: "form300000002", FormName: "Cart",
			Name: "Anna", Phone: "+1 (202) 555-0142", Email: "anna@example.com", ReceivedAt: form.Sample.ReceivedAt,
		},
		order: &order{
			OrderID: "1400000081", Amount: "1700", Delivery: "Courier", DeliveryPrice: "300",
			Products: []product{{
				Name: "Mug", Quantity: "2", Price: "700", Amount: "1400", SKU: "MUG-1",
				Options: []option{{Name: "Color", Value: "Blue"}},
			}},
		},
	},
	Dedup:     &sdk.Dedup{Strategy: sdk.DedupEventID, Field: "id"},
	Anonymous: true,
	Receive:   receiveOrder,
}

func receiveForm(_ context.Context, c *conn, _ sdk.None, req *sdk.Webhook) (receipt, error) {
	fields, err := req.Fields()
	if err != nil {
		return receipt{}, err
	}
	authorized := takeKey(c.Settings, req, fields)
	switch {
	case len(fields) == 1 && fields["test"] == "test":
		// Tilda sends this when the address is saved, perhaps without the key.
		return receipt{Ping: true, Reply: replyOK}, nil
	case !authorized:
		return receipt{}, c.Errorf(sdk.KindAuth, "BAD_API_KEY", "The request's API key is missing or wrong.")
	case len(fields) == 0:
		return receipt{}, sdk.Errorf(sdk.KindValidation, sdk.CodeNoFields, "The submission has no fields.")
	}

	var event sdk.Event[submission]
	event.Data, event.Extra = readSubmission(fields, c.Now())
	switch s := event.Data; {
	case s.ID != "":
		event.Key = s.ID
	case s.order != nil && s.OrderID != "":
		event.Key = "order:" + s.OrderID
	default:
		event.Key, event.Window = fmt.Sprintf("body:%x", sha256.Sum256(req.Body)), hashWindow
	}
	return receipt{Events: []sdk.Event[submission]{event}, Reply: replyOK}, nil
}

func receiveOrder(ctx context.Context, c *conn, cfg sdk.None, req *sdk.Webhook) (receipt, error) {
	r, err := receiveForm(ctx, c, cfg, req)
	if err != nil || r.Ping || r.Events[0].Data.order != nil {
		return r, err
	}
	// An order that cannot be read is refused, since "ok" would drop it unseen.
	if _, err := findCart(r.Events[0].Extra[fieldPayment]); err != nil {
		return receipt{}, c.Errorf(sdk.KindValidation, "BAD_PAYMENT", "The field payment cannot be read. %v", err)
	}
	r.Events[0].Ignored = "This form has no cart, so it is not an order."
	return r, nil
}

// takeKey reports whether the request has the connection's API key, in a field
// or a header, and removes it from the fields. With no connection none is needed.
func takeKey(s settings, req *sdk.Webhook, fields sdk.Values) bool {
	if s.APIKey == "" {
		return true
	}
	isKey := func(value any) bool { return sdk.SameSecret(form.Text(value), s.APIKey) }
	values := form.List(fields[s.APIKeyName])
	if !slices.ContainsFunc(values, isKey) {
		return isKey(req.Header.Get(s.APIKeyName))
	}
	delete(fields, s.APIKeyName)
	// The form may have a field of the same name.
	if visitors := slices.DeleteFunc(values, isKey); len(visitors) > 0 {
		fields[s.APIKeyName] = visitors
	}
	return true
}
