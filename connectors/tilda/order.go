package tilda

import (
	"cmp"
	"math/big"
	"regexp"
	"strings"

	"patchbay/sdk"
	"patchbay/sdk/form"
)

// Amounts are decimal text in major units. Tilda names no currency.
type order struct {
	OrderID         string    `json:"order_id" label:"Order ID"`
	Amount          string    `json:"amount" field:"semantic=amount"`
	Products        []product `json:"products"`
	Delivery        string    `json:"delivery"`
	DeliveryPrice   string    `json:"delivery_price"`
	DeliveryAddress string    `json:"delivery_address"`
	Promocode       string    `json:"promocode" label:"Promo code"`
	Discount        string    `json:"discount"`
	PaymentSystem   string    `json:"payment_system"`
	PaymentID       string    `json:"payment_id" label:"Payment ID"`
}

type product struct {
	Name     string   `json:"name"`
	Quantity string   `json:"quantity"`
	Price    string   `json:"price"`
	Amount   string   `json:"amount"`
	SKU      string   `json:"sku"`
	Options  []option `json:"options"`
}

type option struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// findCart returns the object in the field payment, which Tilda sends nested or
// as JSON text. A form may have a field of its own by that name, such as
// payment=cash; that alone gives nil and no error.
func findCart(payment any) (sdk.Values, error) {
	for _, value := range form.List(payment) {
		if embedded := form.Text(value); strings.HasPrefix(embedded, "{") {
			var err error
			if value, err = sdk.ParseJSON([]byte(embedded)); err != nil {
				return nil, err
			}
		}
		if cart, _ := value.(sdk.Values); len(cart) > 0 {
			return cart, nil
		}
	}
	return nil, nil
}

func readOrder(cart sdk.Values) *order {
	o := &order{
		OrderID:         form.Text(cart["orderid"]),
		Amount:          decimal(cart["amount"]),
		Products:        []product{},
		Delivery:        form.Text(cart["delivery"]),
		DeliveryPrice:   decimal(cart["delivery_price"]),
		DeliveryAddress: form.Text(cart["delivery_address"]),
		Promocode:       form.Text(cart["promocode"]),
		Discount:        decimal(cart["discount"]),
	}
	// A cart with no payment system has these stand-ins.
	if system := form.Text(cart["sys"]); system != "none" {
		o.PaymentSystem = system
	}
	if id := form.Text(cart["systranid"]); id != "0" {
		o.PaymentID = id
	}
	for _, item := range form.List(cart["products"]) {
		if fields, ok := item.(sdk.Values); ok {
			o.Products = append(o.Products, readProduct(fields))
		} else if line := form.Text(item); line != "" {
			o.Products = append(o.Products, parseProduct(line))
		}
	}
	return o
}

func readProduct(fields sdk.Values) product {
	p := product{
		Name:     form.Text(fields["name"]),
		Quantity: cmp.Or(decimal(fields["quantity"]), "1"),
		Price:    decimal(fields["price"]),
		Amount:   decimal(fields["amount"]),
		SKU:      form.Text(fields["sku"]),
		Options:  []option{},
	}
	for _, item := range form.List(fields["options"]) {
		if chosen, ok := item.(sdk.Values); ok {
			p.Options = append(p.Options, option{Name: form.Text(chosen["option"]), Value: form.Text(chosen["variant"])})
		}
	}
	return p
}

const number = `(\d{1,12}(?:\.\d{1,6})?)`

// productLine matches "Mug=700" and "Mug x 2 ≡ 1400". Only the second form has
// a quantity, so "Poster 30 x 40=700" is one poster.
var productLine = regexp.MustCompile(`(?s)^(.+?)\s*(?:=|x ` + number + ` ≡)\s*` + number + `$`)

// parseProduct reads a product that was sent as one line. Its SKU and options
// stay in its name, where nothing tells them from the name's own brackets.
func parseProduct(line string) product {
	match := productLine.FindStringSubmatch(line)
	if match == nil {
		return product{Name: line, Options: []option{}}
	}
	p := product{Name: match[1], Quantity: cmp.Or(match[2], "1"), Amount: match[3], Options: []option{}}
	p.Price = unitPrice(p.Amount, p.Quantity)
	return p
}

// unitPrice divides two matches of [number], and returns "" unless the result
// is an exact decimal.
func unitPrice(amount, quantity string) string {
	if quantity == "1" {
		return amount
	}
	total, _ := new(big.Rat).SetString(amount)
	count, _ := new(big.Rat).SetString(quantity)
	if count.Sign() == 0 {
		return ""
	}
	return exactDecimal(total.Quo(total, count))
}

// exactDecimal returns "" for a number whose digits never end.
func exactDecimal(n *big.Rat) string {
	if places, exact := n.FloatPrec(); exact {
		return n.FloatString(places)
	}
	return ""
}

var (
	// Before three digits a comma may group thousands, so that is not matched.
	localNumber    = regexp.MustCompile(`^\d+([.,]\d{1,2})?$`)
	exponentNumber = regexp.MustCompile(`^\d{1,20}(\.\d{1,20})?[eE][-+]?\d{1,2}$`)
)

// decimal turns "1 490,5" or 1.4905e3 into "1490.5". Anything less plain is
// left as it came, for the step that needs a number to refuse.
func decimal(value any) string {
	written := form.Text(value)
	switch compact := strings.Join(strings.Fields(written), ""); {
	case localNumber.MatchString(compact):
		return strings.Replace(compact, ",", ".", 1)
	case exponentNumber.MatchString(compact):
		n, _ := new(big.Rat).SetString(compact)
		return exactDecimal(n)
	}
	return written
}
