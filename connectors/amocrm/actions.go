package amocrm

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"patchbay/sdk"
	"patchbay/sdk/crm"
)

// ownTag marks the deals that Patchbay makes.
const ownTag = "Patchbay"

// The names of a step's checkpoints.
const (
	contactMade = "contact"
	dealSent    = "created_at"
	dealMade    = "deal"
)

const sampleLink = "https://example.amocrm.ru/leads/detail/4107"

type dealInput struct {
	crm.Inquiry
	crm.Pipeline
	crm.Filing
}

var createDeal = sdk.ActionSpec[settings, dealInput, crm.Saved]{
	Key: "create_deal", Name: "Create a deal", Description: "Adds a deal, and links it to the customer's contact without duplicating that.",
	Sample:    crm.Saved{ID: "4107", ContactID: "275", URL: sampleLink},
	Requests:  6, // The custom fields, two searches, the contact, the deal and its note.
	Check:     checkDeal,
	Recipient: dealInput.Recipient,
	Run:       create,
	Lookup:    lookup,
	Options: map[string]sdk.OptionsFunc[settings, dealInput]{
		"pipeline": listPipelines[dealInput],
		"assignee": listPeople,
		"stage": func(ctx context.Context, c *conn, in dealInput) ([]sdk.Option, error) {
			return stages(ctx, c, in.PipelineID)
		},
		"fields": func(ctx context.Context, c *conn, _ dealInput) ([]sdk.Option, error) {
			fields, _, err := customFields(ctx, c)
			return crm.Options(fields), err
		},
	},
}

func checkDeal(in dealInput) error {
	for _, field := range [][2]string{{"pipeline", in.PipelineID}, {"stage", in.Stage}, {"assignee", in.Assignee}} {
		if id, err := strconv.ParseUint(field[1], 10, 63); field[1] != "" && (err != nil || strconv.FormatUint(id, 10) != field[1]) {
			return sdk.Invalid(field[0], "must be chosen from the list, or given by its id")
		}
	}
	return in.Check()
}

func create(ctx context.Context, c *conn, in dealInput) (saved crm.Saved, err error) {
	in.Inquiry = in.Usable()
	fields, err := fieldsOf(ctx, c, in.Filing)
	if err != nil {
		return saved, err
	}
	if in.Label() != "" {
		saved.ContactID, err = crm.Once(ctx, c.Env, contactMade, func() (string, error) { return ensureContact(ctx, c, in.Contact, in.Assignee) })
		if err != nil {
			return saved, err
		}
	}
	saved.ID, err = crm.Once(ctx, c.Env, dealMade, func() (string, error) { return addDeal(ctx, c, in, saved.ContactID, fields) })
	if saved.URL = c.Settings.link(saved.ID); err != nil || in.Text == "" {
		return saved, err
	}
	return saved, note(ctx, c, crm.Note{ID: saved.ID, Text: in.Text}) // A deal has no field for a comment.
}

func addDeal(ctx context.Context, c *conn, in dealInput, contactID string, fields []fieldValues) (string, error) {
	created, err := stamp(ctx, c, contactID)
	if err != nil {
		return "", err
	}
	links := object{"tags": []object{{"name": ownTag}}}
	thing := object{"name": in.Heading(), "created_at": json.Number(created), "_embedded": links}
	setID(thing, "pipeline_id", in.PipelineID)
	setID(thing, "status_id", in.Stage)
	setID(thing, "responsible_user_id", in.Assignee)
	if amount, err := in.Amount.Float64(); err == nil {
		thing["price"] = amount
	}
	if contactID != "" {
		links["contacts"] = []object{{"id": json.Number(contactID)}}
	}
	if fields != nil {
		thing["custom_fields_values"] = fields
	}
	return save(ctx, c, http.MethodPost, "leads", thing)
}

// stamp chooses and records a deal's time of creation. The API keeps no outside
// id, so a look-up goes by this time, and no two deals of one contact get the
// same second. Contacts share a hundred counters, which bounds what is kept.
func stamp(ctx context.Context, c *conn, contactID string) (string, error) {
	counter := dealSent + "/" + contactID[max(0, len(contactID)-2):]
	kept, err := c.Memory.Get(ctx, counter)
	if err != nil {
		return "", err
	}
	last, _ := strconv.ParseInt(kept, 10, 64) // There is none at first.
	next := strconv.FormatInt(max(c.Now().Unix(), last+1), 10)
	if err := c.Memory.Set(ctx, counter, next); err != nil {
		return "", err
	}
	return next, c.Checkpoints.Set(ctx, dealSent, next)
}

// lookup reports a deal whose note is missing as not applied. The next attempt
// then resumes at the note.
func lookup(ctx context.Context, c *conn, in dealInput) (saved crm.Saved, err error) {
	if saved.ContactID, err = c.Checkpoints.Get(ctx, contactMade); err != nil {
		return saved, err
	}
	saved.ID, err = crm.Once(ctx, c.Env, dealMade, func() (string, error) { return findDeal(ctx, c, in.Heading(), saved.ContactID) })
	if saved.URL = c.Settings.link(saved.ID); err != nil || in.Text == "" {
		return saved, err
	}
	type entry struct{ Params struct{ Text string } }
	notes, err := list[entry](ctx, c, "leads/"+saved.ID+"/notes", url.Values{"filter[note_type]": {"common"}})
	if err == nil && !slices.ContainsFunc(notes, func(n entry) bool { return sdk.Fold(n.Params.Text) == sdk.Fold(in.Text) }) {
		err = sdk.ErrNotApplied
	}
	return saved, err
}

func findDeal(ctx context.Context, c *conn, title, contactID string) (string, error) {
	created, err := c.Checkpoints.Get(ctx, dealSent)
	if err != nil {
		return "", err
	}
	// With no stamp nothing was sent, and the call only shows that the account answers.
	second, _ := strconv.ParseInt(created, 10, 64)
	second = max(second, 2)
	found, err := list[deal](ctx, c, "leads", url.Values{
		"with":                     {"contacts"},
		"filter[created_at][from]": {strconv.FormatInt(second-1, 10)}, "filter[created_at][to]": {strconv.FormatInt(second+1, 10)},
	})
	if err != nil {
		return "", err
	}
	for _, d := range found {
		// The account's own automation may have renamed a deal that has a contact.
		if d.Created == second && d.own() && d.contactID() == contactID && (contactID != "" || strings.EqualFold(d.Name, title)) {
			return d.ID.String(), nil
		}
	}
	return "", sdk.ErrNotApplied
}

var addNote = sdk.ActionSpec[settings, crm.Note, crm.Saved]{
	Key: "add_note", Name: "Add a note", Description: "Adds a note to a deal.",
	Sample: crm.Saved{ID: "4107", URL: sampleLink},
	Run: func(ctx context.Context, c *conn, in crm.Note) (crm.Saved, error) {
		return crm.Saved{ID: in.ID, URL: c.Settings.link(in.ID)}, note(ctx, c, in)
	},
}

func note(ctx context.Context, c *conn, n crm.Note) error {
	_, err := save(ctx, c, http.MethodPost, "leads/notes", object{"entity_id": json.Number(n.ID), "note_type": "common", "params": object{"text": n.Text}})
	return err
}
