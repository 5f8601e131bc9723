package bitrix24

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"

	"patchbay/sdk/crm"
)

func channelsOf(who crm.Contact) []channel {
	return slices.DeleteFunc([]channel{{"PHONE", "WORK", who.Phone}, {"EMAIL", "WORK", who.Email}},
		func(ch channel) bool { return ch.Value == "" })
}

// ensureContact returns the customer's contact, which it finds by phone or
// else by e-mail, or makes. One that is found gains whichever of the two it lacks.
func ensureContact(ctx context.Context, c *conn, who crm.Contact, assignee string) (id string, err error) {
	channels, lacking := channelsOf(who), params{}
	for i, ch := range channels {
		holders, err := holdersOf(ctx, c, ch)
		if err != nil {
			return "", err
		}
		if len(holders) == 0 {
			lacking["n"+strconv.Itoa(i)] = ch
		} else if id == "" {
			id = strconv.FormatInt(slices.Min(holders), 10)
		}
	}
	if id != "" {
		if len(lacking) > 0 {
			_, err = write[json.RawMessage](ctx, c, "crm.item.update", params{"entityTypeId": contacts.typeID, "id": id, "fields": params{"fm": lacking}})
		}
		return id, err
	}
	if len(channels) == 0 { // Only its origin can show that an earlier attempt made it.
		if made, err := contacts.added(ctx, c); err != nil {
			return "", err
		} else if len(made) > 0 {
			return made[0].ID.String(), nil
		}
	}
	return contacts.add(ctx, c, filled(params{"name": who.Label(), "fm": channels, "assignedById": assignee}))
}

func holdersOf(ctx context.Context, c *conn, ch channel) ([]int64, error) {
	values := []string{ch.Value}
	if spellings := crm.Spellings(ch.Value); ch.Type == "PHONE" && spellings != nil {
		values = spellings
	}
	found, err := read[duplicates](ctx, c, "crm.duplicate.findbycomm", params{"entity_type": "CONTACT", "type": ch.Type, "values": values})
	return found["CONTACT"], err
}

// duplicates is ids by kind of record. With none, Bitrix24 sends an empty list.
type duplicates map[string][]int64

func (d *duplicates) UnmarshalJSON(raw []byte) error {
	if raw[0] == '[' {
		return nil
	}
	return json.Unmarshal(raw, (*map[string][]int64)(d))
}
