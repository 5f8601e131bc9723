// Package crm holds what connectors to CRMs have in common: the fields of their
// forms and results, and the rules by which two customers are the same.
package crm

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/nyaruka/phonenumbers"

	"patchbay/sdk"
)

// Contact is a customer.
type Contact struct {
	Name  string `json:"name"  field:"semantic=name"`
	Phone string `json:"phone" field:"type=phone,semantic=phone"`
	Email string `json:"email" field:"semantic=email" label:"E-mail"`
}

// Recipient keeps two runs from both finding that a customer is new.
func (c Contact) Recipient() sdk.Recipient {
	return sdk.Recipient{Key: cmp.Or(digits(c.Phone), strings.ToLower(c.Email))}
}

// Label returns the best thing to call the customer by.
func (c Contact) Label() string { return cmp.Or(c.Name, c.Phone, c.Email) }

// Spellings returns the ways in which a CRM may hold a number, punctuation
// aside. For +79000000000 they include 89000000000 and 9000000000. The last is
// the shortest, which all the others contain.
func Spellings(phone string) []string {
	if digits(phone) == "" {
		return nil
	}
	spellings := []string{phone, digits(phone)}
	if number, err := phonenumbers.Parse(phone, ""); err == nil {
		spellings = append(spellings,
			digits(phonenumbers.Format(number, phonenumbers.NATIONAL)), phonenumbers.GetNationalSignificantNumber(number))
	}
	return slices.Compact(spellings)
}

// SamePhone reports whether a number that a CRM holds is a spelling of phone.
func SamePhone(held, phone string) bool {
	if strings.HasPrefix(strings.TrimSpace(held), "+") && strings.HasPrefix(phone, "+") {
		return digits(held) == digits(phone)
	}
	return slices.Contains(Spellings(phone), digits(held))
}

func digits(text string) string { return phonenumbers.NormalizeDigitsOnly(text) }

// Host returns the host of an account's address, however much of the address
// was pasted, or "" if there is none.
func Host(address string) string {
	if !strings.Contains(address, "://") {
		address = "https://" + address
	}
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.ToLower(u.Host)
}
