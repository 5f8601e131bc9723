package tilda_test

import (
	"fmt"
	"testing"

	"patchbay/connectors/tilda/fake"
	"patchbay/sdk"
)

var cart = fake.Order{
	ID: "1400000081",
	Products: []fake.Product{
		{Name: "Mug", SKU: "M-1", Quantity: 2, Price: 700, Options: []fake.Option{{Name: "Color", Variant: "Blue"}}},
		{Name: "Чай", Price: 250},
	},
	Delivery: "Courier", DeliveryAddress: "1 Main St", DeliveryPrice: 300,
	Promocode: "TEA", Discount: 100, PaymentSystem: "stripe", PaymentID: "pi_1",
}

func TestOrderInEachShape(t *testing.T) {
	const (
		mug     = `{"name":"Mug","quantity":"2","price":"700","amount":"1400","sku":"M-1","options":[{"name":"Color","value":"Blue"}]}`
		mugLine = `{"name":"Mug (M-1, Color: Blue)","quantity":"2","price":"700","amount":"1400","sku":"","options":[]}`
	)
	for _, tc := range []struct {
		name string
		site fake.Site
		mug  string
	}{
		{"JSON in a field", fake.Site{}, mugLine},
		{"brackets", fake.Site{ProductsAsArray: true}, mug},
		{"JSON body", fake.Site{JSON: true}, mug},
	} {
		t.Run(tc.name, func(t *testing.T) {
			data := eventOf(t, "order_placed", tc.site.Webhook(fake.Submission{Order: &cart})).Data
			checkData(t, data, `{
				"form_name": "Cart", "order_id": "1400000081", "amount": "1850",
				"products": [`+tc.mug+`, {"name":"Чай","quantity":"1","price":"250","amount":"250","sku":"","options":[]}],
				"delivery": "Courier", "delivery_address": "1 Main St", "delivery_price": "300",
				"promocode": "TEA", "discount": "100", "payment_system": "stripe", "payment_id": "pi_1"
			}`)
			payment, _ := data["payment"].(sdk.Values)
			checkData(t, payment, `{"subtotal":"1650"}`)
		})
	}
}

func TestOrderValues(t *testing.T) {
	line := func(name, quantity, price, amount string) string {
		return fmt.Sprintf(`{"products":[{"name":%q,"quantity":%q,"price":%q,"amount":%q,"sku":"","options":[]}]}`, name, quantity, price, amount)
	}
	for _, tc := range []struct{ name, payment, want string }{
		{"no payment system", `{"sys":"none","systranid":"0"}`, `{"payment_system":"","payment_id":"","products":[]}`},
		{"amount as a number", `{"amount":22.40}`, `{"amount":"22.40"}`},
		{"amount with an exponent", `{"amount":1.4905E+3}`, `{"amount":"1490.5"}`},
		{"free", `{"amount":0}`, `{"amount":"0"}`},
		{"amount as people write it", `{"amount":"1\u00a0490,50"}`, `{"amount":"1490.50"}`},
		{"ambiguous comma", `{"amount":"1,490"}`, `{"amount":"1,490"}`},
		{"equals sign in a name", `{"products":["E=mc2 shirt=19.90"]}`, line("E=mc2 shirt", "1", "19.90", "19.90")},
		{"size in a name", `{"products":["Poster 30 x 40=700"]}`, line("Poster 30 x 40", "1", "700", "700")},
		{"part of a unit", `{"products":["Tea x 0.5 ≡ 100.25"]}`, line("Tea", "0.5", "200.5", "100.25")},
		{"no exact price", `{"products":["Tea x 3 ≡ 100"]}`, line("Tea", "3", "", "100")},
		{"none of it", `{"products":["Tea x 0 ≡ 0"]}`, line("Tea", "0", "", "0")},
		{"line of another form", `{"products":["Gift"]}`, line("Gift", "", "", "")},
	} {
		t.Run(tc.name, func(t *testing.T) {
			checkData(t, eventOf(t, "order_placed", request(`{"payment":`+tc.payment+`}`)).Data, tc.want)
		})
	}
}
