package api

import (
	"context"
	"errors"
	"net/http"

	"patchbay/internal/flowfile"
	"patchbay/internal/web/gate"
)

func (o flowOps) addFiles(a *API) {
	handle(a, operation{
		Route: "GET /api/flows/{id}/export", Need: gate.Viewer, Tag: flowsTag, Summary: "Export a flow",
		Description: "Answers with a flow file in YAML, without secrets.",
	}, o.export)
	handle(a, operation{
		Route: "POST /api/flows/import", Need: gate.Editor, Tag: flowsTag, Summary: "Import flows", Status: http.StatusCreated,
		Description: "Adds a file's flows as new ones, switched off. The file's own connections are ignored; a flow that lacks any is a draft.",
	}, o.importFile)
}

type flowFileOutput struct {
	ContentType string `header:"Content-Type"`
	Body        []byte
}

func (o flowOps) export(ctx context.Context, c *call, in *ByID) (*flowFileOutput, error) {
	_, file, err := o.files.ExportFlow(ctx, c.Access.ID, in.ID.Int())
	return &flowFileOutput{"application/yaml", file}, err
}

// FlowImport is a flow file to import.
type FlowImport struct {
	File        string        `json:"file" doc:"The text of a flow file."`
	Connections map[string]ID `json:"connections,omitempty" doc:"This workspace's connection for each name that the file uses."`
}

func (o flowOps) importFile(ctx context.Context, c *call, in *struct{ Body FlowImport }) (*reply[List[Flow]], error) {
	flows, err := o.Import(ctx, c.Access, in.Body.File, connectionIDs(in.Body.Connections))
	if mistake, found := errors.AsType[*flowfile.Error](err); found {
		return nil, mistake.In(c.Locale, "file")
	} else if err != nil {
		return nil, located(err)
	}
	var list List[Flow]
	for _, f := range flows {
		shown, err := o.show(ctx, c, f, nil)
		if err != nil {
			return nil, err
		}
		list.Items = append(list.Items, shown.Body)
	}
	return ok(list)
}
