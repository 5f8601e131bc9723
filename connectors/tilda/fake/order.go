package fake

import (
	"cmp"
	"fmt"
	"strconv"
)

// Order is a cart's contents. Money is in whole major units, and the totals
// are worked out.
type Order struct {
	ID       string
	Products []Product

	Delivery, DeliveryAddress string
	DeliveryPrice             int
	Promocode                 string
	Discount                  int
	// PaymentSystem and PaymentID are empty for a cart that takes no payment.
	PaymentSystem, PaymentID string
}

// Product is one line of a cart. Quantity is 1 by default.
type Product struct {
	Name, SKU       string
	Quantity, Price int
	Options         []Option
}

// Option is a choice made for a product, such as its color.
type Option struct{ Name, Variant string }

// payment returns the value of the field payment, in the site's shape for it.
func (s Site) payment(o *Order) any {
	var (
		subtotal int
		lines    []string
		products []object
	)
	for _, p := range o.Products {
		p.Quantity = cmp.Or(p.Quantity, 1)
		subtotal += p.amount()
		lines, products = append(lines, p.line()), append(products, p.object())
	}
	payment := object{
		"sys": cmp.Or(o.PaymentSystem, "none"), "systranid": cmp.Or(o.PaymentID, "0"), "orderid": o.ID,
		"products": products, "amount": strconv.Itoa(subtotal - o.Discount + o.DeliveryPrice),
	}
	if o.Promocode != "" {
		payment["promocode"], payment["discount"], payment["subtotal"] = o.Promocode, strconv.Itoa(o.Discount), strconv.Itoa(subtotal)
	}
	if o.Delivery != "" {
		payment["delivery"], payment["delivery_price"] = o.Delivery, o.DeliveryPrice
		payment.setGiven("delivery_address", o.DeliveryAddress)
	}
	if s.JSON || s.ProductsAsArray {
		return payment
	}
	payment["products"] = lines
	return string(payment.json())
}

func (p Product) amount() int { return p.Quantity * p.Price }

// object mixes numbers and text as Tilda does.
func (p Product) object() object {
	product := object{"name": p.Name, "quantity": p.Quantity, "amount": p.amount(), "price": strconv.Itoa(p.Price)}
	product.setGiven("sku", p.SKU)
	var options []object
	for _, option := range p.Options {
		options = append(options, object{"option": option.Name, "variant": option.Variant})
	}
	if options != nil {
		product["options"] = options
	}
	return product
}

// line is as in "Mug=700" or "Mug (MUG-1, Color: Blue) x 2 ≡ 1400".
func (p Product) line() string {
	details := p.SKU
	for _, option := range p.Options {
		if details != "" {
			details += ", "
		}
		details += option.Name + ": " + option.Variant
	}
	if details != "" {
		p.Name += " (" + details + ")"
	}
	if p.Quantity == 1 {
		return fmt.Sprintf("%s=%d", p.Name, p.Price)
	}
	return fmt.Sprintf("%s x %d ≡ %d", p.Name, p.Quantity, p.amount())
}
