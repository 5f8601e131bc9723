package amocrm

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"patchbay/sdk/crm"
)

// The codes of the custom fields in which every account keeps phones and e-mail addresses.
const (
	phoneCode = "PHONE"
	emailCode = "EMAIL"
)

type contact struct {
	ID     json.Number
	Name   string
	Fields []fieldValues `json:"custom_fields_values"`
}

type fieldValues struct {
	ID     json.Number  `json:"field_id,omitempty"`
	Code   string       `json:"field_code,omitempty"`
	Values []fieldValue `json:"values"`
}

type fieldValue struct {
	Value    any         `json:"value,omitempty"`
	EnumID   json.Number `json:"enum_id,omitempty"`
	EnumCode string      `json:"enum_code,omitempty"`
}

func (ct contact) values(code string) []fieldValue {
	if i := slices.IndexFunc(ct.Fields, func(f fieldValues) bool { return f.Code == code }); i >= 0 {
		return ct.Fields[i].Values
	}
	return nil
}

func (ct contact) first(code string) string {
	if values := ct.values(code); len(values) > 0 {
		return crm.Text(values[0].Value)
	}
	return ""
}

// channel is a phone or an e-mail address, with the way to search for it.
type channel struct {
	code, value, query string
	same               func(held, value string) bool
}

func channelsOf(who crm.Contact) (channels []channel) {
	if spellings := crm.Spellings(who.Phone); spellings != nil {
		channels = append(channels, channel{phoneCode, who.Phone, spellings[len(spellings)-1], crm.SamePhone})
	}
	if who.Email != "" {
		channels = append(channels, channel{emailCode, who.Email, who.Email, strings.EqualFold})
	}
	return channels
}

func (ch channel) heldBy(ct contact) bool {
	return slices.ContainsFunc(ct.values(ch.code), func(v fieldValue) bool { return ch.same(crm.Text(v.Value), ch.value) })
}

// ensureContact returns the customer's contact, which it finds by phone or
// else by e-mail, or makes. One that is found gains whichever of the two it lacks.
func ensureContact(ctx context.Context, c *conn, who crm.Contact, assignee string) (string, error) {
	channels := channelsOf(who)
	found, err := findContact(ctx, c, who, channels)
	if err != nil {
		return "", err
	}
	var fields []fieldValues
	for _, ch := range slices.DeleteFunc(channels, func(ch channel) bool { return ch.heldBy(found) }) {
		// A write replaces all of a field's values.
		fields = append(fields, fieldValues{Code: ch.code, Values: append(found.values(ch.code), fieldValue{Value: ch.value, EnumCode: "WORK"})})
	}
	change := object{}
	if fields != nil {
		change["custom_fields_values"] = fields
	}
	switch {
	case found.ID == "":
		change["name"] = who.Label()
		setID(change, "responsible_user_id", assignee)
		return save(ctx, c, http.MethodPost, "contacts", change)
	case fields != nil:
		change["id"] = found.ID
		return save(ctx, c, http.MethodPatch, "contacts", change)
	}
	return found.ID.String(), nil
}

// findContact returns the zero contact if there is none. With only a name to go
// by, it takes a namesake of whom nothing else is known.
func findContact(ctx context.Context, c *conn, who crm.Contact, channels []channel) (contact, error) {
	if len(channels) == 0 {
		return search(ctx, c, who.Label(), func(ct contact) bool { return ct.Name == who.Label() && len(ct.Fields) == 0 })
	}
	for _, ch := range channels {
		if found, err := search(ctx, c, ch.query, ch.heldBy); err != nil || found.ID != "" {
			return found, err
		}
	}
	return contact{}, nil
}

// search checks each result, since a query matches any part of any field.
func search(ctx context.Context, c *conn, query string, matches func(contact) bool) (contact, error) {
	page, err := get[collection[contact]](ctx, c, "contacts", url.Values{"query": {query}, "limit": {"250"}, "order[id]": {"asc"}})
	if i := slices.IndexFunc(page.items(), matches); i >= 0 {
		return page.items()[i], err
	}
	return contact{}, err
}

func setID(thing object, key, id string) {
	if id != "" {
		thing[key] = json.Number(id)
	}
}
