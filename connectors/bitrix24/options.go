package bitrix24

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"patchbay/sdk"
	"patchbay/sdk/crm"
)

func listPipelines[In any](ctx context.Context, c *conn, _ In) (options []sdk.Option, err error) {
	pages, err := readAll[struct {
		Categories []struct {
			ID   json.Number
			Name string
		}
	}](ctx, c, "crm.category.list", params{"entityTypeId": deals.typeID})
	for _, page := range pages {
		for _, pipeline := range page.Categories {
			options = append(options, sdk.Option{Value: pipeline.ID.String(), Label: pipeline.Name})
		}
	}
	return options, err
}

func (e entity) stages(ctx context.Context, c *conn, pipeline string) (options []sdk.Option, err error) {
	list := "DEAL_STAGE"
	if e == leads {
		list = "STATUS"
	} else if pipeline != "" && pipeline != "0" {
		list += "_" + pipeline
	}
	pages, err := readAll[[]struct {
		ID   string `json:"STATUS_ID"`
		Name string `json:"NAME"`
	}](ctx, c, "crm.status.list", params{"filter": params{"ENTITY_ID": list}, "order": params{"SORT": "ASC"}})
	for _, stage := range slices.Concat(pages...) {
		options = append(options, sdk.Option{Value: stage.ID, Label: stage.Name})
	}
	return options, err
}

func listPeople[In any](ctx context.Context, c *conn, _ In) (options []sdk.Option, err error) {
	pages, err := readAll[[]struct {
		ID       string `json:"ID"`
		Name     string `json:"NAME"`
		LastName string `json:"LAST_NAME"`
	}](ctx, c, "user.get", params{"FILTER": params{"ACTIVE": true, "USER_TYPE": "employee"}})
	if err != nil && sdk.AsError(err).Code == codeNoScope {
		return nil, c.Errorf(sdk.KindValidation, "NO_USERS", "To choose from a list, add Users (minimum) to the connection's permissions in Bitrix24. Or type the person's id.")
	}
	for _, user := range slices.Concat(pages...) {
		options = append(options, sdk.Option{Value: user.ID, Label: cmp.Or(strings.TrimSpace(user.Name+" "+user.LastName), user.ID)})
	}
	return options, err
}

// customFields also offers the source, which has no field on the form.
func (e entity) customFields(ctx context.Context, c *conn) (fields []crm.Field, err error) {
	described, err := read[struct {
		Fields map[string]struct {
			Type, Title            string
			IsMultiple, IsReadOnly bool
			Items                  []struct{ ID, Value string }
		}
	}](ctx, c, "crm.item.fields", params{"entityTypeId": e.typeID})
	for key, f := range described.Fields {
		if f.IsReadOnly || !strings.HasPrefix(key, "ufCrm") && !strings.HasPrefix(key, "source") {
			continue
		}
		field := crm.Field{Option: sdk.Option{Value: key, Label: cmp.Or(f.Title, key)}, Type: f.Type, Multiple: f.IsMultiple}
		for _, choice := range f.Items {
			field.Choices = append(field.Choices, sdk.Option{Value: choice.ID, Label: choice.Value})
		}
		fields = append(fields, field)
	}
	slices.SortFunc(fields, func(a, b crm.Field) int { return cmp.Or(cmp.Compare(a.Label, b.Label), cmp.Compare(a.Value, b.Value)) })
	return fields, err
}
