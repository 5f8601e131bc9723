package amocrm

import (
	"context"
	"encoding/json"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"patchbay/sdk"
	"patchbay/sdk/crm"
)

type pipeline struct {
	reference

	Embedded struct {
		Statuses []struct {
			reference

			// Type is 1 for "Incoming leads", where the API puts no deal.
			Type int
		}
	} `json:"_embedded"`
}

func pipelines(ctx context.Context, c *conn) ([]pipeline, error) {
	page, err := get[collection[pipeline]](ctx, c, "leads/pipelines", nil)
	return page.items(), err
}

func listPipelines[In any](ctx context.Context, c *conn, _ In) (options []sdk.Option, err error) {
	all, err := pipelines(ctx, c)
	for _, p := range all {
		options = append(options, p.option())
	}
	return options, err
}

// stages lists those of a pipeline, or for "" of the main one.
func stages(ctx context.Context, c *conn, pipelineID string) (options []sdk.Option, err error) {
	all, err := pipelines(ctx, c)
	if i := slices.IndexFunc(all, func(p pipeline) bool { return p.ID.String() == pipelineID || pipelineID == "" && p.IsMain }); i >= 0 {
		for _, stage := range all[i].Embedded.Statuses {
			if stage.Type == 0 {
				options = append(options, stage.option())
			}
		}
	}
	return options, err
}

func listPeople(ctx context.Context, c *conn, _ dealInput) (options []sdk.Option, err error) {
	users, err := list[reference](ctx, c, "users", url.Values{})
	for _, user := range users {
		options = append(options, user.option())
	}
	return options, err
}

// customFields also returns the ids of those that have a code, such as UTM_SOURCE.
func customFields(ctx context.Context, c *conn) (fields []crm.Field, coded map[string]json.Number, err error) {
	described, err := list[struct {
		reference

		Type, Code string
		Enums      []struct {
			ID    json.Number
			Value string
		}
	}](ctx, c, "leads/custom_fields", url.Values{})
	coded = map[string]json.Number{}
	for _, f := range described {
		field := crm.Field{Option: f.option(), Type: f.Type, Multiple: f.Type == "multiselect"}
		for _, choice := range f.Enums {
			field.Choices = append(field.Choices, sdk.Option{Value: choice.ID.String(), Label: choice.Value})
		}
		fields, coded[f.Code] = append(fields, field), f.ID
	}
	return fields, coded, err
}

// fieldsOf returns a deal's custom fields. A UTM tag goes in if the account has a field for it.
func fieldsOf(ctx context.Context, c *conn, filing crm.Filing) (values []fieldValues, err error) {
	if filing.Fields == nil && len(filing.UTM()) == 0 {
		return nil, nil
	}
	known, coded, err := customFields(ctx, c)
	filled, fillErr := crm.Fill(filing.Fields, func() ([]crm.Field, error) { return known, nil })
	if err != nil {
		return nil, err
	}
	for _, field := range filled {
		entry := fieldValues{ID: json.Number(field.Value)}
		for _, text := range field.Values {
			entry.Values = append(entry.Values, valueOf(field.Field, text))
		}
		values = append(values, entry)
	}
	for name, tag := range filing.UTM() {
		if id := coded["UTM_"+strings.ToUpper(name)]; id != "" {
			values = append(values, fieldValues{ID: id, Values: []fieldValue{{Value: tag}}})
		}
	}
	return values, fillErr
}

// valueOf leaves text that it cannot read for the CRM to judge.
func valueOf(field crm.Field, text string) fieldValue {
	if len(field.Choices) > 0 {
		return fieldValue{EnumID: json.Number(text)}
	}
	switch field.Type {
	case "checkbox":
		if ticked, err := (&sdk.Field{Type: sdk.TypeBoolean}).Clean(text); err == nil {
			return fieldValue{Value: ticked}
		}
	case "date", "date_time", "birthday":
		// Noon UTC is the same day in nearly every account's zone.
		for _, moment := range []string{text, text + "T12:00:00Z"} {
			if at, err := time.Parse(time.RFC3339, moment); err == nil {
				return fieldValue{Value: json.Number(strconv.FormatInt(at.Unix(), 10))}
			}
		}
	}
	return fieldValue{Value: text}
}
