package bitrix24

import (
	"cmp"
	"context"
	"encoding/json"
	"time"

	"patchbay/sdk"
	"patchbay/sdk/crm"
)

// change is something that happened to a record.
type change struct {
	crm.Record

	// position grows with each change of its feed.
	position string
	// own says that Patchbay made the record.
	own bool
}

// feed is one sort of change to one kind of record. Its changes have only an
// id, a stage, a pipeline and a time until they are completed.
type feed interface {
	kind() entity
	// verb ends the name of the webhook's event.
	verb() string
	// noticed returns the changes that a webhook may be about.
	noticed(ctx context.Context, c *conn, notice crm.Record) ([]change, error)
	// after returns a page of changes, oldest first. With no position, it
	// returns the latest, newest first.
	after(ctx context.Context, c *conn, position string) ([]change, error)
}

func (e entity) kind() entity { return e }

func span(field, position string) (filter params, order string) {
	if position == "" {
		return params{}, "DESC"
	}
	return params{">" + field: position}, "ASC"
}

// creations is the feed of new records.
type creations struct{ entity }

func (creations) verb() string { return "ADD" }

func (creations) noticed(_ context.Context, _ *conn, notice crm.Record) ([]change, error) {
	return []change{{Record: crm.Record{ID: notice.ID}, position: notice.ID}}, nil
}

func (f creations) after(ctx context.Context, c *conn, position string) (changes []change, err error) {
	filter, order := span("id", position)
	items, err := f.list(ctx, c, filter, order)
	for _, it := range items {
		changes = append(changes, change{Record: crm.Record{ID: it.ID.String()}, position: it.ID.String()})
	}
	return changes, err
}

// moves is the feed of changes of stage. A webhook does not say what was
// edited, so they come from the portal's history of stages.
type moves struct{ entity }

const (
	historyMethod = "crm.stagehistory.list"
	// createdEntry is the type of the entry that a new record starts with.
	createdEntry = 1
	// noticeDelay is how long after a move its webhook is taken to be about it.
	// A move whose webhook comes later is left to the poll.
	noticeDelay = time.Minute
)

func (moves) verb() string { return "UPDATE" }

func (f moves) noticed(ctx context.Context, c *conn, notice crm.Record) (changes []change, err error) {
	since := notice.At.Add(-noticeDelay).Format("2006-01-02T15:04:05-07:00")
	pages, err := readAll[history](ctx, c, historyMethod, f.query(params{"OWNER_ID": notice.ID, ">=CREATED_TIME": since}, "ASC"))
	for _, page := range pages {
		changes = append(changes, page.changes()...)
	}
	return changes, err
}

func (f moves) after(ctx context.Context, c *conn, position string) ([]change, error) {
	page, err := read[history](ctx, c, historyMethod, f.query(span("ID", position)))
	return page.changes(), err
}

func (f moves) query(filter params, order string) params {
	filter[">TYPE_ID"] = createdEntry
	return params{"entityTypeId": f.typeID, "filter": filter, "order": params{"ID": order}}
}

// history is a page of the portal's history of stages.
type history struct {
	Items []struct {
		ID       json.Number `json:"ID"`
		Owner    json.Number `json:"OWNER_ID"`
		Pipeline json.Number `json:"CATEGORY_ID"`
		Stage    string      `json:"STAGE_ID"`
		Status   string      `json:"STATUS_ID"`
		At       time.Time   `json:"CREATED_TIME"`
	}
}

func (h history) changes() (changes []change) {
	for _, entry := range h.Items {
		changes = append(changes, change{position: entry.ID.String(), Record: crm.Record{
			ID: entry.Owner.String(), PipelineID: entry.Pipeline.String(), StageID: cmp.Or(entry.Stage, entry.Status), At: entry.At.UTC(),
		}})
	}
	return changes
}

// complete fills in a page of changes, and drops those whose record is gone.
func (e entity) complete(ctx context.Context, c *conn, changes []change) (whole []change, err error) {
	var ids, contactIDs []string
	for _, ch := range changes {
		ids = append(ids, ch.ID)
	}
	items, err := e.byID(ctx, c, ids)
	if err != nil {
		return nil, err
	}
	for _, it := range items {
		if id := it.contactID(); id != "" {
			contactIDs = append(contactIDs, id)
		}
	}
	people, err := contacts.byID(ctx, c, contactIDs)
	if err != nil {
		return nil, err
	}
	stages := map[string][]sdk.Option{}
	for _, ch := range changes {
		it, exists := items[ch.ID]
		if !exists {
			continue
		}
		ch.fill(it, people[it.contactID()])
		if stages[ch.PipelineID] == nil {
			if stages[ch.PipelineID], err = e.stages(ctx, c, ch.PipelineID); err != nil {
				return nil, err
			}
		}
		ch.NameStage(stages[ch.PipelineID])
		ch.URL = e.link(c, ch.ID)
		whole = append(whole, ch)
	}
	return whole, nil
}

// fill keeps the stage of a move, since the record may have gone on since.
func (ch *change) fill(it, person item) {
	if ch.StageID == "" {
		ch.StageID, ch.PipelineID, ch.At = it.Stage, it.Pipeline.String(), it.Created.UTC()
	}
	ch.Title, ch.Amount, ch.Currency = it.Title, it.Amount, it.Currency
	ch.AssigneeID, ch.ContactID, ch.own = it.Assignee.String(), it.contactID(), it.Originator == originator
	ch.Name = cmp.Or(person.fullName(), it.fullName())
	ch.Phone = cmp.Or(person.channel("PHONE"), it.channel("PHONE"))
	ch.Email = cmp.Or(person.channel("EMAIL"), it.channel("EMAIL"))
}
