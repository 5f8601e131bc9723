package hubspot

import (
	"context"
	"net/http"
	"slices"
	"strings"

	"patchbay/sdk"
	"patchbay/sdk/crm"
)

// dealToContact is HubSpot's number for that kind of association.
const dealToContact = 3

type dealInput struct {
	crm.Inquiry
	crm.Pipeline
	Stage string `json:"stage" field:"type=select" help:"By default, the first stage."`
	Extras
}

var createDeal = sdk.ActionSpec[settings, dealInput, crm.Saved]{
	Key: "create_deal", Name: "Create a deal", Description: "Adds a deal, and links it to the customer's contact without duplicating that.",
	Sample:    crm.Saved{ID: "4107", ContactID: "275", URL: "https://app.hubspot.com/contacts/1/record/0-3/4107"},
	Requests:  6, // The account, the pipelines, up to three for the contact, and the deal.
	Check:     dealInput.Check,
	Recipient: func(in dealInput) sdk.Recipient { return crm.Contact{Email: in.Email}.Recipient() },
	Run:       create,
	Options: map[string]sdk.OptionsFunc[settings, dealInput]{
		"pipeline": func(ctx context.Context, c *conn, _ dealInput) ([]sdk.Option, error) {
			all, err := pipelines(ctx, c)
			return all.options(), err
		},
		"stage": func(ctx context.Context, c *conn, in dealInput) ([]sdk.Option, error) {
			chosen, err := in.pipeline(ctx, c)
			return chosen.Stages.options(), err
		},
	},
}

// step is a pipeline, or one of its stages.
type step struct {
	ID, Label    string
	DisplayOrder int
	Archived     bool
	Stages       steps
}

type steps []step

func (s steps) options() (options []sdk.Option) {
	for _, one := range slices.SortedStableFunc(slices.Values(s), func(a, b step) int { return a.DisplayOrder - b.DisplayOrder }) {
		if !one.Archived {
			options = append(options, sdk.Option{Value: one.ID, Label: one.Label})
		}
	}
	return options
}

// choose goes by id or by name, and for "" takes the first.
func (s steps) choose(field, text string) (step, error) {
	options := s.options()
	if text == "" && len(options) > 0 {
		text = options[0].Value
	}
	id, err := crm.Choose(field, options, text)
	if err != nil {
		return step{}, err
	}
	return s[slices.IndexFunc(s, func(one step) bool { return one.ID == id })], nil
}

func pipelines(ctx context.Context, c *conn) (steps, error) {
	var reply struct{ Results steps }
	_, err := call(ctx, c, http.MethodGet, "/crm/pipelines/"+version+"/deals", nil, &reply)
	return reply.Results, err
}

func (in dealInput) pipeline(ctx context.Context, c *conn) (step, error) {
	all, err := pipelines(ctx, c)
	if err != nil {
		return step{}, err
	}
	return all.choose("pipeline", in.PipelineID)
}

// properties always names a stage, since HubSpot shows a deal without one on no board.
func (in dealInput) properties(ctx context.Context, c *conn) (map[string]string, error) {
	pipeline, err := in.pipeline(ctx, c)
	if err != nil {
		return nil, err
	}
	stage, err := pipeline.Stages.choose("stage", in.Stage)
	if err != nil {
		return nil, err
	}
	return in.with(sdk.Values{"dealname": in.Heading(), "amount": in.Amount, "description": in.Text, "pipeline": pipeline.ID, "dealstage": stage.ID})
}

func create(ctx context.Context, c *conn, in dealInput) (saved crm.Saved, err error) {
	in.Inquiry = in.Usable()
	properties, err := in.properties(ctx, c)
	if err != nil {
		return saved, err
	}
	p, err := portalOf(ctx, c)
	if err != nil {
		return saved, err
	}
	associations := []sdk.Values{}
	var made bool
	if in.Email != "" {
		// Anyone can type a customer's address into a form, so a contact that exists is not changed.
		who := contactInput{Email: in.Email, Name: in.Name, Phone: in.Phone}
		if saved.ContactID, made, err = who.save(ctx, c, show); err != nil {
			failure := sdk.AsError(err)
			failure.MayHaveActed = false // The contact is safe to save again, and the deal was not sent.
			return saved, failure
		}
		associations = append(associations, sdk.Values{
			"to":    sdk.Values{"id": saved.ContactID},
			"types": []sdk.Values{{"associationCategory": "HUBSPOT_DEFINED", "associationTypeId": dealToContact}},
		})
	}
	if who := strings.TrimSpace(in.Name + " " + in.Phone); who != "" && !made {
		properties["description"] = strings.TrimSpace(who + "\n" + properties["description"])
	}
	saved.ID, _, err = record(ctx, c, http.MethodPost, dealsPath, sdk.Values{"properties": properties, "associations": associations})
	saved.URL = p.link(dealType, saved.ID)
	return saved, err
}
