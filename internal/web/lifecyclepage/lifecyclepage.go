// Package lifecyclepage serves the admin's page of connector versions.
package lifecyclepage

import (
	"embed"

	"patchbay/internal/lifecycle"
	"patchbay/internal/web/gate"
	"patchbay/internal/web/ui"
)

//go:embed versions.html
var templates embed.FS

var page = ui.NewPage(templates, "versions.html")

// Route adds the page to a site.
func Route(site *ui.Site, s *lifecycle.Service) {
	site.Handle("GET /server/connectors", gate.Admin, func(r *ui.Request) error {
		all, err := s.List(r.Context())
		if err != nil {
			return err
		}
		return r.Render(page, all)
	})
}
