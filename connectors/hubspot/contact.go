package hubspot

import (
	"context"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"patchbay/sdk"
	"patchbay/sdk/crm"
)

var existingID = regexp.MustCompile(`Existing ID: (\d+)`)

// Extras is properties beyond those of a form.
type Extras struct {
	Fields any `json:"fields" label:"Custom fields" help:"By their internal names in HubSpot."`
}

// with joins the extras and a form's own properties. It leaves out blanks,
// which would erase what HubSpot holds.
func (e Extras) with(own sdk.Values) (map[string]string, error) {
	extra, err := sdk.Object("fields", e.Fields)
	properties := map[string]string{}
	for _, values := range []sdk.Values{extra, own} {
		for name, value := range values {
			if text, ok := sdk.Scalar(value); !ok && value != nil {
				return nil, sdk.Invalid(name, "takes a single value, not a list or an object")
			} else if !sdk.Blank(text) {
				properties[strings.ToLower(strings.TrimSpace(name))] = text
			}
		}
	}
	return properties, err
}

type contactInput struct {
	Email   string `json:"email" field:"required,type=email,semantic=email" label:"E-mail"`
	Name    string `json:"name"  field:"semantic=name"`
	Phone   string `json:"phone" field:"type=phone,semantic=phone"`
	Company string `json:"company"`
	Extras
}

var upsertContact = sdk.ActionSpec[settings, contactInput, crm.Saved]{
	Key: "upsert_contact", Name: "Create or update a contact", Description: "Saves a contact by its e-mail. An empty value leaves the old one as it is.",
	Sample:   crm.Saved{ID: "275", URL: "https://app.hubspot.com/contacts/1/record/0-1/275"},
	Requests: 4, Idempotent: true,
	Recipient: func(in contactInput) sdk.Recipient { return crm.Contact{Email: in.Email}.Recipient() },
	Run: func(ctx context.Context, c *conn, in contactInput) (crm.Saved, error) {
		p, err := portalOf(ctx, c)
		if err != nil {
			return crm.Saved{}, err
		}
		id, _, err := in.save(ctx, c, amend)
		return crm.Saved{ID: id, URL: p.link(contactType, id)}, err
	},
}

// visit is what is done with a contact that exists.
type visit func(ctx context.Context, c *conn, contact string, properties map[string]string) (id string, status int, err error)

// save makes the contact, or visits it. It never searches, since HubSpot's index lags behind its writes.
func (in contactInput) save(ctx context.Context, c *conn, existing visit) (id string, made bool, err error) {
	email := strings.ToLower(in.Email)
	first, last, _ := strings.Cut(in.Name, " ")
	properties, err := in.with(sdk.Values{
		"email": email, "firstname": first, "lastname": strings.TrimSpace(last), "phone": in.Phone, "company": in.Company,
	})
	if err != nil {
		return "", false, err
	}
	id, status, err := existing(ctx, c, url.QueryEscape(email)+"?idProperty=email", properties)
	if status != http.StatusNotFound {
		return id, false, err
	}
	id, status, err = record(ctx, c, http.MethodPost, contactsPath, sdk.Values{"properties": properties, "associations": []any{}})
	if status != http.StatusConflict {
		return id, err == nil, err
	}
	// Someone else has just made it, and only the message gives its id.
	if other := existingID.FindStringSubmatch(err.Error()); other != nil {
		id, _, err = existing(ctx, c, other[1], properties)
	}
	return id, false, err
}

func show(ctx context.Context, c *conn, contact string, _ map[string]string) (id string, status int, err error) {
	return record(ctx, c, http.MethodGet, contactsPath+"/"+contact, nil)
}

// amend leaves a contact's address alone: the one by which it was found may be its
// second, and would replace the first. HubSpot refuses a change that names nothing.
func amend(ctx context.Context, c *conn, contact string, properties map[string]string) (id string, status int, err error) {
	others := maps.Clone(properties)
	if delete(others, "email"); len(others) == 0 {
		return show(ctx, c, contact, nil)
	}
	return record(ctx, c, http.MethodPatch, contactsPath+"/"+contact, sdk.Values{"properties": others})
}
