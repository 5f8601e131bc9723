// Package payment gives every payment connector's events one shape, so that a
// bundle or a mapping made for one provider fits the others.
package payment

import (
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/shopspring/decimal"

	"patchbay/sdk"
)

// Event is money received, or given back.
type Event struct {
	ID string `json:"id" label:"Payment ID" field:"required,semantic=id"`
	// Amount is in major units, with the currency's usual decimals.
	Amount      string    `json:"amount"      field:"required,semantic=amount"`
	Currency    string    `json:"currency"    field:"required"`
	Description string    `json:"description" label:"Purpose" field:"semantic=message"`
	OrderID     string    `json:"order_id"    label:"Order ID"`
	Name        string    `json:"name"        label:"Contact name" field:"semantic=name"`
	Email       string    `json:"email"       field:"semantic=email"`
	Phone       string    `json:"phone"       field:"type=phone,semantic=phone"`
	PaidAt      time.Time `json:"paid_at"     label:"Time of payment" field:"semantic=date"`
	// Test says that no real money moved.
	Test bool `json:"test" label:"Test payment"`
	// Metadata is what the shop attached to the payment.
	Metadata sdk.Values `json:"metadata" label:"The shop's own data"`
}

// Refund is an [Event] whose ID is the refund's own.
type Refund struct {
	Event

	PaymentID string `json:"payment_id" label:"Refunded payment"`
}

// Sample is a typical event in a currency.
func Sample(currency string) Event {
	return Event{
		ID: "1000081", Amount: "1490.00", Currency: currency, Description: "Order 81", OrderID: "81", Name: "Anna",
		Email: "anna@example.com", Phone: "+12025550101", PaidAt: time.Date(2027, 1, 31, 9, 30, 0, 0, time.UTC), Metadata: sdk.Values{},
	}
}

// Succeeded begins the declaration of the trigger for money received.
func Succeeded[S any](currency string) sdk.TriggerSpec[S, sdk.None, Event] {
	return sdk.TriggerSpec[S, sdk.None, Event]{
		Key: "payment_succeeded", Name: "Payment received", Description: "A customer has paid. Holds and failed payments start nothing.",
		Sample: Sample(currency), Dedup: &sdk.Dedup{Strategy: sdk.DedupEventID, Field: "id"},
	}
}

// Refunded begins the declaration of the trigger for money given back.
func Refunded[S any](currency string) sdk.TriggerSpec[S, sdk.None, Refund] {
	return sdk.TriggerSpec[S, sdk.None, Refund]{
		Key: "refund_succeeded", Name: "Refund made", Description: "All or part of a payment has been given back.",
		Sample: Refund{Sample(currency), "1000080"}, Dedup: &sdk.Dedup{Strategy: sdk.DedupEventID, Field: "id"},
	}
}

// Reasons for which a notice starts nothing.
const (
	NotPaid = "The payment was cancelled or declined, so no money was received."
	OnHold  = "The money is only held so far, not received."
)

// Amount restates a provider's decimal with two places.
func Amount(field, text string) (string, error) {
	const maxLength = 30
	amount, err := decimal.NewFromString(text)
	if err != nil || len(text) > maxLength || strings.ContainsAny(text, "eE") {
		return "", sdk.Invalid(field, "must be a number such as 1490.50")
	}
	return amount.StringFixed(2), nil
}

// metadataNames are what shops call the things that providers have no field for.
var metadataNames = map[string]func(*Event) *string{
	"name":    func(e *Event) *string { return &e.Name },
	"email":   func(e *Event) *string { return &e.Email },
	"phone":   func(e *Event) *string { return &e.Phone },
	"orderid": func(e *Event) *string { return &e.OrderID },
}

// WithMetadata keeps the shop's data, and fills the event's blanks from it.
func (e Event) WithMetadata(metadata sdk.Values) Event {
	e.Metadata = sdk.Values{}
	for _, key := range slices.Sorted(maps.Keys(metadata)) {
		e.Metadata[key] = metadata[key]
		name := strings.TrimPrefix(strings.NewReplacer("_", "", "-", "").Replace(strings.ToLower(key)), "customer")
		if field := metadataNames[name]; field != nil && *field(&e) == "" {
			*field(&e), _ = sdk.Scalar(metadata[key])
		}
	}
	return e
}
