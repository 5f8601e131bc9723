// Package catalogpages shows the services and bundles that flows are made from.
package catalogpages

import (
	"embed"
	"html/template"
	"slices"
	"strings"

	"patchbay/internal/bundle"
	"patchbay/internal/fault"
	"patchbay/internal/studio"
	"patchbay/internal/web/gate"
	"patchbay/internal/web/ui"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

//go:embed templates/*.html
var templates embed.FS

var (
	indexPage   = ui.NewPage(templates, "templates/index.html", "templates/cards.html")
	servicePage = ui.NewPage(templates, "templates/service.html", "templates/cards.html")
	bundlePage  = ui.NewPage(templates, "templates/bundle.html")
)

type pages struct{ *studio.Service }

// Route adds the catalogue's pages to a site.
func Route(site *ui.Site, s *studio.Service) {
	p := pages{s}
	site.Handle("GET /w/{workspace}/catalog", gate.Viewer, p.index)
	site.Handle("GET /w/{workspace}/catalog/services/{key}", gate.Viewer, p.service)
	site.Handle("GET /w/{workspace}/catalog/bundles/{key}", gate.Viewer, p.bundle)
}

// shelf is the data of a page that lists bundles.
type shelf struct {
	Bundles  []*bundle.Bundle
	Services []*sdk.Connector
	Service  *sdk.Connector
}

// Category names a service's shelf.
func (shelf) Category(c *sdk.Connector) string { return studio.Categories[c.Category] }

func (p pages) index(r *ui.Request) (err error) {
	query := r.FormValue("q")
	found := shelf{Services: p.FindServices(r.Locale, query)}
	if found.Bundles, err = p.FindBundles(r.Locale, query); err != nil {
		return err
	}
	if r.Partial() {
		return r.RenderBlock(indexPage, "results", found)
	}
	return r.Render(indexPage, found)
}

func (p pages) service(r *ui.Request) error {
	connector, err := p.Catalog.Connector(r.PathValue("key"))
	if err != nil {
		return fault.ErrNotFound
	}
	all, err := p.FindBundles(r.Locale, "")
	if err != nil {
		return err
	}
	own := slices.DeleteFunc(all, func(b *bundle.Bundle) bool { return !slices.Contains(b.Connectors(), connector.Key) })
	return r.Render(servicePage, shelf{Service: connector, Bundles: own})
}

// stage is a bundle's trigger or one of its steps.
type stage struct {
	Service           *sdk.Connector
	Name, Description string
	// Text is an example of the message that the step starts out with.
	Text template.HTML
}

// account is a service that a bundle uses.
type account struct {
	*sdk.Connector

	Needed, Connected bool
}

type bundleView struct {
	*bundle.Bundle

	Stages   []stage
	Accounts []*account
}

func (p pages) bundle(r *ui.Request) error {
	b, err := p.Bundles.Get(r.PathValue("key"))
	if err != nil {
		return err
	}
	source, trigger, err := p.Catalog.Trigger(b.Trigger.Use)
	if err != nil {
		return err
	}
	v := bundleView{Bundle: b, Stages: []stage{{Service: source, Name: trigger.Name, Description: trigger.Description}}}
	if err := p.addAccount(r, &v, source, trigger.Needs, !trigger.Anonymous); err != nil {
		return err
	}
	home, err := workspace.RegionOf(p.DB.Read(r.Context()), r.Access.ID)
	if err != nil {
		return err
	}
	for _, step := range b.Definition(r.Locale.Language).Steps {
		connector, action, err := p.Catalog.Action(step.Use)
		if err != nil {
			return err
		}
		example := studio.Example(r.Locale, home, trigger, action, step.Input)
		v.Stages = append(v.Stages, stage{connector, action.Name, action.Description, message(action, example)})
		if err := p.addAccount(r, &v, connector, action.Needs, true); err != nil {
			return err
		}
	}
	return r.Render(bundlePage, v)
}

// addAccount lists a service once, as its last use needs it.
func (p pages) addAccount(r *ui.Request, v *bundleView, connector *sdk.Connector, needs []string, needed bool) error {
	usable, err := p.Usable(r.Context(), r.Access.ID, connector, needs)
	v.Accounts = slices.DeleteFunc(v.Accounts, func(a *account) bool { return a.Connector == connector })
	v.Accounts = append(v.Accounts, &account{connector, needed, len(usable) > 0})
	return err
}

func message(action *sdk.Action, input sdk.Values) template.HTML {
	for _, field := range action.InputSchema {
		if text, _ := input[field.Key].(string); field.Semantic == sdk.SemanticMessage {
			return ui.Message(field.MarkupIn(input), strings.TrimSpace(text))
		}
	}
	return ""
}
