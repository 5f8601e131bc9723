package bitrix24

import (
	"context"
	"encoding/json"
	"maps"
	"regexp"
	"strings"

	"patchbay/sdk"
	"patchbay/sdk/crm"
)

type leadInput struct {
	crm.Inquiry
	Currency string `json:"currency" pattern:"[A-Za-z]{3}" placeholder:"RUB"`
	crm.Filing
}

type dealInput struct {
	crm.Inquiry
	Currency string `json:"currency" pattern:"[A-Za-z]{3}" placeholder:"RUB"`
	crm.Pipeline
	crm.Filing
}

func (in leadInput) asDeal() dealInput {
	return dealInput{Inquiry: in.Inquiry, Currency: in.Currency, Filing: in.Filing}
}

func (in dealInput) asDeal() dealInput { return in }

var (
	createLead = creating[leadInput](leads, "Create a lead", "Adds a lead, and links it to the customer's contact without duplicating that.")
	createDeal = creating[dealInput](deals, "Create a deal", "Adds a deal, and links it to the customer's contact without duplicating that.")
)

func creating[In interface{ asDeal() dealInput }](e entity, name, description string) sdk.ActionSpec[settings, In, crm.Saved] {
	spec := sdk.ActionSpec[settings, In, crm.Saved]{
		Key: "create_" + e.name, Name: name, Description: description,
		Sample:    crm.Saved{ID: "4107", ContactID: "275", URL: e.sampleLink()},
		Requests:  5, // The custom fields, two searches, the contact and the record.
		Check:     func(in In) error { return in.asDeal().Check() },
		Recipient: func(in In) sdk.Recipient { return in.asDeal().Recipient() },
		Run:       func(ctx context.Context, c *conn, in In) (crm.Saved, error) { return e.create(ctx, c, in.asDeal()) },
		Lookup:    func(ctx context.Context, c *conn, _ In) (crm.Saved, error) { return e.lookup(ctx, c) },
		Options: map[string]sdk.OptionsFunc[settings, In]{
			"assignee": listPeople[In],
			"stage": func(ctx context.Context, c *conn, in In) ([]sdk.Option, error) {
				return e.stages(ctx, c, in.asDeal().PipelineID)
			},
			"fields": func(ctx context.Context, c *conn, _ In) ([]sdk.Option, error) {
				fields, err := e.customFields(ctx, c)
				return crm.Options(fields), err
			},
		},
	}
	if e == deals {
		spec.Options["pipeline"] = listPipelines[In]
	}
	return spec
}

func (e entity) sampleLink() string {
	return "https://example.bitrix24.ru/crm/" + e.name + "/details/4107/"
}

func (e entity) create(ctx context.Context, c *conn, in dealInput) (saved crm.Saved, err error) {
	in.Inquiry = in.Usable()
	// Bitrix24 drops an unknown field in silence, so they are checked first.
	custom, err := crm.Fill(in.Fields, func() ([]crm.Field, error) { return e.customFields(ctx, c) })
	if err != nil {
		return saved, err
	}
	fields := filled(params{
		"title": in.Heading(), "comments": literal(in.Text), "opportunity": in.Amount.String(), "currencyId": strings.ToUpper(in.Currency),
		"categoryId": in.PipelineID, "stageId": in.Stage, "assignedById": in.Assignee,
	})
	for name, value := range in.UTM() {
		fields["utm"+name] = value
	}
	for _, field := range custom {
		if fields[field.Value] = field.Values[0]; field.Multiple {
			fields[field.Value] = field.Values
		}
	}
	if in.Label() != "" {
		saved.ContactID, err = crm.Once(ctx, c.Env, "contact", func() (string, error) { return ensureContact(ctx, c, in.Contact, in.Assignee) })
		if err != nil {
			return saved, err
		}
		if fields["contactIds"] = []json.Number{json.Number(saved.ContactID)}; e == leads {
			fields["name"], fields["fm"] = in.Name, channelsOf(in.Contact)
		}
	}
	saved.ID, err = e.add(ctx, c, fields)
	saved.URL = e.link(c, saved.ID)
	return saved, err
}

func (e entity) lookup(ctx context.Context, c *conn) (crm.Saved, error) {
	made, err := e.added(ctx, c)
	if err != nil {
		return crm.Saved{}, err
	} else if len(made) == 0 {
		return crm.Saved{}, sdk.ErrNotApplied
	}
	id := made[0].ID.String()
	return crm.Saved{ID: id, ContactID: made[0].contactID(), URL: e.link(c, id)}, nil
}

// filled drops empty texts, so that the portal's defaults apply.
func filled(fields params) params {
	maps.DeleteFunc(fields, func(_ string, value any) bool { return sdk.Blank(value) })
	return fields
}

type noteInput struct {
	Entity string `json:"entity" label:"Kind of record" options:"deal=Deal,lead=Lead,contact=Contact" default:"deal"`
	crm.Note
}

var addNote = sdk.ActionSpec[settings, noteInput, crm.Saved]{
	Key: "add_note", Name: "Add a note", Description: "Adds a comment to the timeline of a lead, a deal or a contact.",
	Sample: crm.Saved{ID: "4107", URL: deals.sampleLink()},
	Run: func(ctx context.Context, c *conn, in noteInput) (crm.Saved, error) {
		_, err := write[json.Number](ctx, c, "crm.timeline.comment.add", params{
			"fields": params{"ENTITY_ID": json.Number(in.ID), "ENTITY_TYPE": in.Entity, "COMMENT": literal(in.Text)},
		})
		return crm.Saved{ID: in.ID, URL: entity{name: in.Entity}.link(c, in.ID)}, err
	},
}

var bbTag = regexp.MustCompile(`\[(/?[A-Za-z*]+[\]= ])`)

// literal keeps a comment's tags, such as a [url=…] that would disguise a link, from
// being read as BBCode. That has no escape, so a zero-width space breaks each tag.
func literal(text string) string { return bbTag.ReplaceAllString(text, "[\u200b$1") }
