// Package ui is the frame that every page stands in: routing with access
// checks, rendering, forms, the layout and the static files.
package ui

import (
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"time"

	"patchbay/internal/account"
	"patchbay/internal/fault"
	"patchbay/internal/i18n"
	"patchbay/internal/instance"
	"patchbay/internal/peer"
	"patchbay/internal/spool"
	"patchbay/internal/web/gate"
)

// maxForm bounds a form, an uploaded file included, unless its route says otherwise.
const maxForm = 2 << 20

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; " +
	"connect-src 'self'; worker-src 'self'; manifest-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// Site routes requests to pages.
type Site struct {
	Gate     *gate.Gate
	Settings *instance.Settings
	Catalog  *i18n.Catalog
	Proxies  peer.Proxies
	Log      *slog.Logger
	Now      func() time.Time
	// Banners are asked, for each full page of a signed-in user, what to show above it.
	Banners []func(*Request) ([]Banner, error)
	// ExtraNav is added to the navigation.
	ExtraNav []NavItem

	routes []Route
}

// Route is one address and who may use it.
type Route struct {
	// Pattern is as for [http.ServeMux], with a method. If the route needs a
	// role, it starts with /w/{workspace}.
	Pattern string
	Need    gate.Need
	Handler Handler
	// MaxBody, if set, replaces the usual limits on size and time, and leaves the body unread.
	MaxBody int64
	// Anonymous treats everyone as a visitor, without looking at their session.
	Anonymous bool
}

// Handler answers a request, or returns an error for the error page to show.
// A GET must change nothing, since other sites can cause one.
type Handler func(r *Request) error

// Handle adds a route.
func (s *Site) Handle(pattern string, need gate.Need, handler Handler) {
	s.Add(Route{Pattern: pattern, Need: need, Handler: handler})
}

// Add is [Site.Handle] for a route with options.
func (s *Site) Add(route Route) { s.routes = append(s.routes, route) }

// Routes returns every route, so that tests can walk them all.
func (s *Site) Routes() []Route { return s.routes }

// Mount puts the routes, the static files and the page for a wrong address on a mux.
func (s *Site) Mount(mux *http.ServeMux) {
	mux.HandleFunc("GET /static/{name}", serveAsset)
	mux.Handle("/", s.serve(Route{Handler: func(*Request) error { return fault.ErrNotFound }}))
	for _, route := range s.routes {
		mux.Handle(route.Pattern, s.serve(route))
	}
}

var (
	crossOrigin    = http.NewCrossOriginProtection()
	errCrossOrigin = fault.New(http.StatusForbidden, "CROSS_ORIGIN", "This form was sent from another site, so nothing was done.")
	errBadForm     = fault.New(http.StatusBadRequest, "BAD_FORM", "The form could not be read; it may be too large.")
)

func (s *Site) serve(route Route) http.HandlerFunc {
	return func(w http.ResponseWriter, httpReq *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentSecurityPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		r := &Request{Request: httpReq, W: w, Peer: s.Proxies.Of(httpReq), site: s}
		err := s.admit(r, route)
		if err == nil {
			err = route.Handler(r)
		}
		if r.MultipartForm != nil {
			_ = r.MultipartForm.RemoveAll()
		}
		if err != nil && r.Context().Err() == nil {
			s.fail(r, route, err)
		}
	}
}

func (s *Site) admit(r *Request, route Route) (err error) {
	if !route.Anonymous {
		r.Caller, err = s.Gate.Admit(r.Context(), route.Need, account.Session, r.CookieValue(SessionCookie), r.PathValue("workspace"))
	}
	r.Locale = s.locale(r)
	switch {
	case err != nil:
		return err
	case crossOrigin.Check(r.Request) != nil:
		return errCrossOrigin
	case route.MaxBody > 0:
		upload := spool.Unhurried(r.Body, http.NewResponseController(r.W).SetReadDeadline)
		r.Body = http.MaxBytesReader(r.W, io.NopCloser(upload), route.MaxBody)
		return nil
	}
	r.Body = http.MaxBytesReader(r.W, r.Body, maxForm)
	if err := r.ParseForm(); err != nil {
		return errBadForm
	}
	if err := r.ParseMultipartForm(maxForm); err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return errBadForm
	}
	if !gate.Storable(r.Form) {
		return errBadForm
	}
	return nil
}

// locale is the user's, or else what the visitor has chosen or their browser asks for.
func (s *Site) locale(r *Request) i18n.Locale {
	if r.User != nil {
		return s.Catalog.Locale(r.User.Language, r.User.Zone())
	}
	preference := r.CookieValue(languageCookie)
	if chosen := r.URL.Query().Get("lang"); chosen != "" {
		preference = string(i18n.Match(chosen))
		r.SetCookie(languageCookie, preference, 365*24*time.Hour)
	} else if preference == "" {
		preference = r.Header.Get("Accept-Language")
	}
	return s.Catalog.Locale(i18n.Match(preference), nil)
}

var errorPage = NewPage(templates, "templates/error.html")

func (s *Site) fail(r *Request, route Route, err error) {
	if errors.Is(err, fault.ErrSignedOut) {
		next := ""
		if r.Method == http.MethodGet && !r.Partial() && r.URL.Path != "/" {
			next = "?next=" + url.QueryEscape(r.URL.RequestURI())
		}
		_ = r.Redirect("/sign-in"+next, "")
		return
	}
	problem := fault.Of(err)
	if problem.Status == http.StatusInternalServerError {
		// The pattern, unlike the path, holds no token.
		s.Log.ErrorContext(r.Context(), "cannot serve a page", "route", route.Pattern, "error", err)
	}
	if r.Partial() {
		r.W.Header().Set("HX-Retarget", "#toasts")
		r.W.Header().Set("HX-Reswap", "innerHTML")
		err = r.render(problem.Status, errorPage, "toast-error", problem, nil)
	} else {
		err = r.render(problem.Status, errorPage, layout, problem, nil)
	}
	if err != nil {
		http.Error(r.W, r.Locale.Problem(problem), problem.Status)
	}
}
