// Package apidocs shows the OpenAPI document as a page that needs no script and
// loads nothing from elsewhere.
package apidocs

import (
	"cmp"
	"embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/danielgtaylor/huma/v2"

	"patchbay/internal/api"
	"patchbay/internal/web/gate"
	"patchbay/internal/web/ui"
)

//go:embed docs.html
var templates embed.FS

var page = ui.NewPage(templates, "docs.html")

type (
	reference struct {
		Groups map[string][]operation
		Types  map[string][]member
	}
	operation struct {
		*huma.Operation

		Need       gate.Need
		Parameters []member
		// Takes and Gives are its bodies, named by media type and by status.
		Takes, Gives []member
	}
	// member is a parameter, a body, or a property of a type.
	member struct {
		Name, Type, Description string
		// Link names the type that Type is, or is a list of.
		Link     string
		Required bool
	}
)

// Route adds the page to a site.
func Route(site *ui.Site, spec *huma.OpenAPI) {
	build := sync.OnceValue(func() reference { return read(spec) })
	site.Handle("GET /api/docs", gate.Public, func(r *ui.Request) error { return r.Render(page, build()) })
}

func read(spec *huma.OpenAPI) reference {
	ref := reference{Groups: map[string][]operation{}, Types: map[string][]member{}}
	for _, op := range api.Operations(spec) {
		entry := operation{Operation: op, Need: api.NeedOf(op)}
		for _, p := range op.Parameters {
			m := describe(p.Name, p.Schema, p.Required)
			m.Description = cmp.Or(m.Description, p.Description)
			entry.Parameters = append(entry.Parameters, m)
		}
		if op.RequestBody != nil {
			entry.Takes = bodies("", op.RequestBody.Content)
		}
		for _, status := range slices.Sorted(maps.Keys(op.Responses)) {
			if content := op.Responses[status].Content; len(content) == 0 {
				entry.Gives = append(entry.Gives, member{Name: status})
			} else {
				entry.Gives = append(entry.Gives, bodies(status, content)...)
			}
		}
		ref.Groups[op.Tags[0]] = append(ref.Groups[op.Tags[0]], entry)
	}
	for name, schema := range spec.Components.Schemas.Map() {
		for _, key := range slices.Sorted(maps.Keys(schema.Properties)) {
			ref.Types[name] = append(ref.Types[name], describe(key, schema.Properties[key], slices.Contains(schema.Required, key)))
		}
	}
	return ref
}

func bodies(status string, content map[string]*huma.MediaType) (members []member) {
	for _, media := range slices.Sorted(maps.Keys(content)) {
		members = append(members, describe(cmp.Or(status, media), content[media].Schema, false))
	}
	return members
}

func describe(name string, schema *huma.Schema, required bool) member {
	m := member{Name: name, Required: required}
	if schema == nil {
		return m
	}
	m.Description = schema.Description
	for ; schema.Items != nil; schema = schema.Items {
		m.Type += "list of "
	}
	m.Link = schema.Ref[strings.LastIndex(schema.Ref, "/")+1:]
	m.Type += cmp.Or(m.Link, schema.Format, schema.Type, "any")
	if schema.Enum != nil {
		m.Type += fmt.Sprint(" ", schema.Enum)
	}
	return m
}
