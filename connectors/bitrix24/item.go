package bitrix24

import (
	"context"
	"encoding/json"
	"strings"
	"time"
)

// originator marks the records that Patchbay makes.
const originator = "patchbay"

// entity is a kind of record.
type entity struct {
	typeID int
	name   string
}

var (
	leads    = entity{1, "lead"}
	deals    = entity{2, "deal"}
	contacts = entity{3, "contact"}
)

// item is a record of any kind.
type item struct {
	ID         json.Number `json:"id"`
	Title      string      `json:"title"`
	Name       string      `json:"name"`
	LastName   string      `json:"lastName"`
	Channels   []channel   `json:"fm"`
	Amount     json.Number `json:"opportunity"`
	Currency   string      `json:"currencyId"`
	Pipeline   json.Number `json:"categoryId"`
	Stage      string      `json:"stageId"`
	Assignee   json.Number `json:"assignedById"`
	Contact    json.Number `json:"contactId"`
	Originator string      `json:"originatorId"`
	Created    time.Time   `json:"createdTime"`
}

// channel is a phone number or an e-mail address.
type channel struct {
	Type  string `json:"typeId"`
	Kind  string `json:"valueType"`
	Value string `json:"value"`
}

func (it item) fullName() string { return strings.TrimSpace(it.Name + " " + it.LastName) }

func (it item) contactID() string { return strings.TrimLeft(it.Contact.String(), "0") }

func (it item) channel(channelType string) string {
	for _, ch := range it.Channels {
		if ch.Type == channelType {
			return ch.Value
		}
	}
	return ""
}

func (e entity) link(c *conn, id string) string {
	return c.Settings.origin() + "/crm/" + e.name + "/details/" + id + "/"
}

// list returns the first page of the records that match, ordered by id.
func (e entity) list(ctx context.Context, c *conn, filter params, order string) ([]item, error) {
	// Phones come only with "*", and a start of -1 spares the portal a count.
	page, err := read[struct{ Items []item }](ctx, c, "crm.item.list", params{
		"entityTypeId": e.typeID, "select": []string{"*"}, "filter": filter, "order": params{"id": order}, "start": -1,
	})
	return page.Items, err
}

// byID returns those of at most a page of records that still exist.
func (e entity) byID(ctx context.Context, c *conn, ids []string) (map[string]item, error) {
	found := map[string]item{}
	if len(ids) == 0 {
		return found, nil
	}
	items, err := e.list(ctx, c, params{"@id": ids}, "ASC")
	for _, it := range items {
		found[it.ID.String()] = it
	}
	return found, err
}

// add makes a record that [entity.added] can find again.
func (e entity) add(ctx context.Context, c *conn, fields params) (string, error) {
	fields["originatorId"], fields["originId"] = originator, c.IdempotencyKey
	made, err := write[struct{ Item struct{ ID json.Number } }](ctx, c, "crm.item.add", params{"entityTypeId": e.typeID, "fields": fields})
	if err == nil && made.Item.ID == "" {
		return "", c.BadReply(true)
	}
	return made.Item.ID.String(), err
}

// added returns what earlier attempts at this step made.
func (e entity) added(ctx context.Context, c *conn) ([]item, error) {
	return e.list(ctx, c, params{"=originatorId": originator, "=originId": c.IdempotencyKey}, "ASC")
}
