// Package connectionpages serves the pages of connections.
package connectionpages

import (
	"embed"
	"fmt"
	"io"
	"net/url"
	"strconv"

	"patchbay/internal/catalog"
	"patchbay/internal/connect"
	"patchbay/internal/fault"
	"patchbay/internal/instance"
	"patchbay/internal/web/gate"
	"patchbay/internal/web/ui"
)

//go:embed *.html
var templates embed.FS

var (
	listPage   = ui.NewPage(templates, "list.html", "parts.html")
	choosePage = ui.NewPage(templates, "choose.html")
	leavePage  = ui.NewPage(templates, "leave.html")
	newPage    = ui.NewPage(templates, "new.html", "parts.html")
	showPage   = ui.NewPage(templates, "show.html", "parts.html")
)

// Pages holds what the handlers need.
type Pages struct {
	Connect *connect.Service
	Catalog *catalog.Catalog
}

// Route adds the pages to a site.
func (p *Pages) Route(site *ui.Site) {
	const base = " /w/{workspace}/connections"
	site.Handle("GET /icons/{connector}", gate.Public, p.icon)
	site.Handle("GET "+instance.OAuthCallbackPath, gate.SignedIn, p.callback)
	site.Handle("GET"+base, gate.Viewer, p.list)
	site.Handle("GET"+base+"/new", gate.Editor, p.blank)
	site.Handle("POST"+base+"/new", gate.Editor, p.create)
	site.Handle("GET"+base+"/{id}", gate.Viewer, p.show)
	site.Handle("POST"+base+"/{id}", gate.Editor, p.update)
	site.Handle("POST"+base+"/{id}/check", gate.Editor, p.check)
	site.Handle("POST"+base+"/{id}/delete", gate.Editor, p.delete)
}

func path(r *ui.Request, id int64) string { return fmt.Sprint(r.Base(), "/connections/", id) }

func (p *Pages) icon(r *ui.Request) error {
	connector, err := p.Catalog.Connector(r.PathValue("connector"))
	if err != nil {
		return fault.ErrNotFound
	}
	r.W.Header().Set("Content-Type", "image/svg+xml")
	r.W.Header().Set("Cache-Control", "public, max-age=86400")
	_, _ = io.WriteString(r.W, connector.Icon)
	return nil
}

func (p *Pages) list(r *ui.Request) error {
	all, err := p.Connect.List(r.Context(), r.Access)
	if err != nil {
		return err
	}
	return r.Render(listPage, all)
}

func (p *Pages) blank(r *ui.Request) error {
	if r.FormValue("connector") == "" {
		return r.Render(choosePage, p.Catalog.All())
	}
	f, err := p.newForm(r)
	if err != nil {
		return err
	}
	return r.Render(newPage, f)
}

func (p *Pages) create(r *ui.Request) error {
	f, err := p.newForm(r)
	if err != nil {
		return err
	}
	if f.Auth.OAuth2 != nil {
		return p.leave(r, f)
	}
	id, err := p.Connect.Create(r.Context(), r.Access, f.edit(r))
	if err != nil {
		return f.reject(r, err)
	}
	return p.connected(r, id)
}

// connected returns to the page that asked for a connection, if one did.
func (p *Pages) connected(r *ui.Request, id int64) error {
	status, err := p.Connect.Get(r.Context(), r.Access, id)
	if err != nil {
		return err
	}
	notice := r.T("The connection is saved.")
	if name := status.Account.V.Name; name != "" {
		notice = r.T("Connected as %s.", name)
	}
	next, err := url.Parse(r.Next(""))
	if err != nil || next.Path == "" {
		return r.Redirect(path(r, id), notice)
	}
	query := next.Query()
	query.Set("connection", strconv.FormatInt(id, 10))
	next.RawQuery = query.Encode()
	return r.Redirect(next.String(), notice)
}

func (p *Pages) show(r *ui.Request) error {
	f, err := p.editForm(r, r.ID("id"))
	if err != nil {
		return err
	}
	r.Prefill(f.stored())
	return r.Render(showPage, f)
}

func (p *Pages) update(r *ui.Request) error {
	f, err := p.editForm(r, r.ID("id"))
	if err != nil {
		return err
	}
	if f.Auth.OAuth2 != nil && (r.Form.Has("consent") || r.Form.Has("other_account") || f.needsConsent(r)) {
		return p.leave(r, f)
	}
	if err := p.Connect.Update(r.Context(), r.Access, f.Status.ID, f.edit(r)); err != nil {
		return f.reject(r, err)
	}
	return r.Redirect(path(r, f.Status.ID), r.T("The connection is saved."))
}

func (p *Pages) check(r *ui.Request) error {
	problem, err := p.Connect.Check(r.Context(), r.Access, r.ID("id"))
	if err != nil {
		return err
	} else if problem != nil {
		return r.Redirect(path(r, r.ID("id")), "") // The page says what is wrong.
	}
	return r.Redirect(path(r, r.ID("id")), r.T("The connection works."))
}

func (p *Pages) delete(r *ui.Request) error {
	f, err := p.editForm(r, r.ID("id"))
	if err != nil {
		return err
	}
	if err := p.Connect.Delete(r.Context(), r.Access, f.Status.ID); err != nil {
		r.Prefill(f.stored())
		return r.Reject(showPage, f, err)
	}
	return r.Redirect(r.Base()+"/connections", r.T("The connection is deleted."))
}
