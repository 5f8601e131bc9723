package api

import (
	"context"
	"net/http"

	"patchbay/internal/bundle"
	"patchbay/internal/fault"
	"patchbay/internal/instance"
	"patchbay/internal/studio"
	"patchbay/internal/web/gate"
	"patchbay/sdk"
)

const catalogTag = "Catalogue"

type catalogOps struct{ flowOps }

// Catalogue adds the operations on connectors and bundles.
func (a *API) Catalogue(s *studio.Service, settings *instance.Settings) {
	o := catalogOps{flowOps{Service: s, settings: settings}}
	handle(a, operation{Route: "GET /api/connectors", Need: gate.SignedIn, Tag: catalogTag, Summary: "List connectors"}, o.connectors)
	handle(a, operation{Route: "GET /api/connectors/{key}", Need: gate.SignedIn, Tag: catalogTag, Summary: "Get a connector"}, o.connector)
	handle(a, operation{Route: "GET /api/bundles", Need: gate.SignedIn, Tag: catalogTag, Summary: "List bundles"}, o.bundles)
	handle(a, operation{Route: "GET /api/bundles/{key}", Need: gate.SignedIn, Tag: catalogTag, Summary: "Get a bundle"}, o.bundle)
	handle(a, operation{
		Route: "POST /api/bundles/{key}/activate", Need: gate.Editor, Tag: catalogTag, Summary: "Make a flow from a bundle", Status: http.StatusCreated,
		Description: "A service with only one connection in the workspace gets that one. Unless enabled is set, the flow is a draft.",
	}, o.activate)
}

type catalogQuery struct {
	Q string `query:"q" doc:"Words to look for, in English or the caller's language."`
}

// ByCatalogKey is embedded by inputs whose path names a connector or a bundle.
type ByCatalogKey struct {
	Key string `path:"key"`
}

func (o catalogOps) connectors(_ context.Context, c *call, in *catalogQuery) (*reply[List[sdk.Manifest]], error) {
	list := List[sdk.Manifest]{Items: []sdk.Manifest{}}
	for _, connector := range o.FindServices(c.Locale, in.Q) {
		list.Items = append(list.Items, connector.Manifest)
	}
	return ok(list)
}

func (o catalogOps) connector(_ context.Context, _ *call, in *ByCatalogKey) (*reply[sdk.Manifest], error) {
	connector, err := o.Catalog.Connector(in.Key)
	if err != nil {
		return nil, fault.ErrNotFound
	}
	return ok(connector.Manifest)
}

// Bundle is a ready-made flow, in the caller's language.
type Bundle struct {
	FlowDefinition

	Key         string   `json:"key"`
	Version     string   `json:"version"`
	Name        string   `json:"name"`
	Description string   `json:"description"`
	Connectors  []string `json:"connectors"`
}

func bundleOf(c *call, b *bundle.Bundle) Bundle {
	lang := c.Locale.Language
	return Bundle{flowDefinitionOf(b.Definition(lang)), b.Key, b.Version, b.Name.In(lang), b.Description.In(lang), b.Connectors()}
}

func (o catalogOps) bundles(_ context.Context, c *call, in *catalogQuery) (*reply[List[Bundle]], error) {
	found, err := o.FindBundles(c.Locale, in.Q)
	if err != nil {
		return nil, err
	}
	list := List[Bundle]{Items: []Bundle{}}
	for _, b := range found {
		list.Items = append(list.Items, bundleOf(c, b))
	}
	return ok(list)
}

func (o catalogOps) bundle(_ context.Context, c *call, in *ByCatalogKey) (*reply[Bundle], error) {
	b, err := o.Bundles.Get(in.Key)
	if err != nil {
		return nil, err
	}
	return ok(bundleOf(c, b))
}

// BundleActivation fills in what a bundle leaves to its user.
type BundleActivation struct {
	Name        string                 `json:"name,omitempty"`
	Connections map[string]ID          `json:"connections,omitempty" doc:"A connection for each connector's key."`
	Settings    exactObject            `json:"settings,omitempty" doc:"The trigger's settings."`
	Inputs      map[string]exactObject `json:"inputs,omitempty" doc:"Values by the name of their step."`
	Enabled     bool                   `json:"enabled,omitempty"`
}

type activateInput struct {
	ByCatalogKey

	Body BundleActivation
}

func (o catalogOps) activate(ctx context.Context, c *call, in *activateInput) (*reply[Flow], error) {
	act := studio.Activation{
		Name: in.Body.Name, Connections: connectionIDs(in.Body.Connections), Settings: in.Body.Settings,
		Inputs: map[string]sdk.Values{}, Enable: in.Body.Enabled,
	}
	for step, values := range in.Body.Inputs {
		act.Inputs[step] = values
	}
	f, err := o.Activate(ctx, c.Access, c.Locale, in.Key, act)
	return o.show(ctx, c, f, err)
}
