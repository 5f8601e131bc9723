// Package regionpage serves the page of a workspace's country, zone and language.
package regionpage

import (
	"embed"
	"net/url"

	"github.com/shopspring/decimal"

	"patchbay/internal/i18n"
	"patchbay/internal/region"
	"patchbay/internal/web/gate"
	"patchbay/internal/web/ui"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

//go:embed region.html
var templates embed.FS

var page = ui.NewPage(templates, "region.html")

type view struct {
	Languages []sdk.Option
	// Now and Amount show the stored settings at work.
	Now, Amount string
}

// Route adds the page to a site.
func Route(site *ui.Site, regions workspace.Regions) {
	show := func(r *ui.Request, problem error) error {
		stored, err := regions.Get(r.Context(), r.Access)
		if err != nil {
			return err
		}
		v := view{Now: stored.FormatDateTime(site.Now()), Amount: stored.FormatMoney(decimal.New(123450, -2), "")}
		for _, lang := range i18n.Languages {
			v.Languages = append(v.Languages, sdk.Option{Value: string(lang), Label: lang.Name()})
		}
		r.Prefill(url.Values{"country": {stored.Country}, "time_zone": {stored.TimeZone}, "language": {string(stored.Language)}})
		return r.Respond(page, v, problem)
	}
	site.Handle("GET /w/{workspace}/region", gate.Editor, func(r *ui.Request) error { return show(r, nil) })
	site.Handle("POST /w/{workspace}/region", gate.Editor, func(r *ui.Request) error {
		to := region.Region{Country: r.FormValue("country"), TimeZone: r.FormValue("time_zone"), Language: i18n.Language(r.FormValue("language"))}
		if err := regions.Set(r.Context(), r.Access, to); err != nil {
			return show(r, err)
		}
		return r.Redirect(r.Base()+"/region", r.T("The region is saved."))
	})
}
