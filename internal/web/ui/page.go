package ui

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"net/url"
	"strconv"
	"sync"
	"time"

	"patchbay/internal/fault"
	"patchbay/internal/i18n"
	"patchbay/internal/workspace"
)

//go:embed templates/*.html
var templates embed.FS

const layout = "layout"

// Page is a template that defines "title" and "content", and may define "head",
// "frame" and blocks of its own for htmx to fetch.
type Page struct {
	files    fs.FS
	patterns []string
	parsed   sync.Map // language and zone → *template.Template
}

// NewPage names a page's files. They are parsed when it is first shown.
func NewPage(files fs.FS, patterns ...string) *Page { return &Page{files: files, patterns: patterns} }

// template has the locale built into its functions, so that no partial needs to
// be handed it.
func (p *Page) template(l i18n.Locale) (*template.Template, error) {
	key := string(l.Language) + l.Zone.String()
	if t, ok := p.parsed.Load(key); ok {
		return t.(*template.Template), nil
	}
	t, err := template.New("").Funcs(functions(l)).ParseFS(templates, "templates/layout.html", "templates/parts.html")
	if err == nil {
		t, err = t.ParseFS(p.files, p.patterns...)
	}
	if err != nil {
		return nil, err
	}
	p.parsed.Store(key, t)
	return t, nil
}

// View is what a template is given.
type View struct {
	*Request

	// Data is the page's own.
	Data any
	// Form holds what was typed, and what was wrong with it.
	Form    *Form
	Notice  string
	Banners []Banner
	Nav     []NavItem
}

// CanEdit reports whether the caller is at least an editor of the workspace.
func (v View) CanEdit() bool { return v.Access.Role.Includes(workspace.Editor) }

// IsOwner reports whether the caller owns the workspace.
func (v View) IsOwner() bool { return v.Access.Role == workspace.Owner }

// Banner is a message above every page. Its texts are already translated.
type Banner struct {
	// Tone is info, success, warning or danger.
	Tone         string
	Text         string
	Link, Action string
}

// Render shows a page. Its form holds the request's values.
func (r *Request) Render(page *Page, data any) error {
	return r.render(http.StatusOK, page, layout, data, nil)
}

// RenderStatus is [Request.Render] with a status of the caller's choice.
func (r *Request) RenderStatus(status int, page *Page, data any) error {
	return r.render(status, page, layout, data, nil)
}

// RenderBlock shows one of a page's blocks.
func (r *Request) RenderBlock(page *Page, block string, data any) error {
	return r.render(http.StatusOK, page, block, data, nil)
}

// Prefill gives the form values for the fields that the request did not send.
func (r *Request) Prefill(values url.Values) {
	for name, value := range values {
		if !r.Form.Has(name) {
			r.Form[name] = value
		}
	}
}

// Reject shows a page again with what was typed and with err, beside its field
// if it names one. An error that is not the user's to mend is returned as it is.
func (r *Request) Reject(page *Page, data any, err error) error {
	return r.RejectBlock(page, layout, data, err)
}

// Respond is [Request.Reject] if there is a problem, and otherwise [Request.Render].
func (r *Request) Respond(page *Page, data any, problem error) error {
	if problem != nil {
		return r.Reject(page, data, problem)
	}
	return r.Render(page, data)
}

// RejectBlock is [Request.Reject] for one block.
func (r *Request) RejectBlock(page *Page, block string, data any, err error) error {
	problem := fault.Of(err)
	if problem.Status == http.StatusInternalServerError || problem == fault.ErrNotFound || problem == fault.ErrForbidden {
		return err
	}
	if problem.Status == http.StatusTooManyRequests {
		r.W.Header().Set("Retry-After", strconv.Itoa(int(problem.RetryAfter/time.Second)+1))
	}
	return r.render(problem.Status, page, block, data, &Form{Problem: problem})
}

func (r *Request) render(status int, page *Page, block string, data any, form *Form) error {
	if form == nil {
		form = &Form{}
	}
	form.Values, form.locale = r.Form, r.Locale
	view := View{Request: r, Data: data, Form: form}
	if block == layout {
		if err := view.frame(); err != nil {
			return err
		}
	}
	t, err := page.template(r.Locale)
	if err != nil {
		return fmt.Errorf("parse a page: %w", err)
	}
	var html bytes.Buffer
	if err := t.ExecuteTemplate(&html, block, view); err != nil {
		return fmt.Errorf("render a page: %w", err)
	}
	r.W.Header().Set("Content-Type", "text/html; charset=utf-8")
	r.W.WriteHeader(status)
	_, _ = r.W.Write(html.Bytes())
	return nil
}

func (v *View) frame() error {
	v.Notice = v.takeNotice()
	if v.User == nil {
		return nil
	}
	v.Nav = v.navigation()
	for _, banners := range v.site.Banners {
		more, err := banners(v.Request)
		if err != nil {
			return err
		}
		v.Banners = append(v.Banners, more...)
	}
	return nil
}

// LanguageLink returns the address of this page in another language.
func (v View) LanguageLink(lang i18n.Language) string {
	query := v.URL.Query()
	query.Set("lang", string(lang))
	return "?" + query.Encode()
}
