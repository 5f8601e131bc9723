package ui

import (
	"mime"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"patchbay/internal/i18n"
	"patchbay/internal/peer"
	"patchbay/internal/web/gate"
)

// SessionCookie holds a signed-in browser's secret.
const SessionCookie = "patchbay_session"

const (
	languageCookie = "patchbay_language"
	flashCookie    = "patchbay_flash"
)

// Request is a request that has been admitted, with its form parsed.
type Request struct {
	*http.Request
	gate.Caller

	W      http.ResponseWriter
	Locale i18n.Locale
	Peer   peer.Peer

	site *Site
}

// T translates a text for the reader.
func (r *Request) T(key string, args ...any) string { return r.Locale.T(key, args...) }

// Base is the path of the caller's workspace, under which its pages are.
func (r *Request) Base() string { return WorkspacePath(r.Access.ID) }

// WorkspacePath is the path of a workspace's home page.
func WorkspacePath(id int64) string { return "/w/" + strconv.FormatInt(id, 10) }

// BaseURL is the public address of the server.
func (r *Request) BaseURL() (string, error) { return r.site.Settings.BaseURL(r.Context()) }

// ID reads an id from the path. One that is malformed is -1, which nothing has.
func (r *Request) ID(name string) int64 {
	id, err := strconv.ParseInt(r.PathValue(name), 10, 64)
	if err != nil || id <= 0 {
		return -1
	}
	return id
}

// Int reads a number from the form or the query, and is 0 if there is none.
func (r *Request) Int(name string) int64 {
	n, _ := strconv.ParseInt(r.FormValue(name), 10, 64)
	return n
}

// Partial reports whether htmx is asking for a part of a page.
func (r *Request) Partial() bool { return r.Header.Get("HX-Request") != "" }

// Redirect sends the browser to a path, where it is shown the notice, if any.
// The notice is already translated.
func (r *Request) Redirect(path, notice string) error {
	if notice != "" {
		r.SetCookie(flashCookie, url.QueryEscape(notice), time.Minute)
	}
	if r.Partial() {
		r.W.Header().Set("HX-Redirect", path)
	} else {
		http.Redirect(r.W, r.Request, path, http.StatusSeeOther)
	}
	return nil
}

// Download makes the reply a file to save.
func (r *Request) Download(name, contentType string) {
	r.W.Header().Set("Content-Type", contentType)
	r.W.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
}

// CookieValue returns "" for a cookie that is not set.
func (r *Request) CookieValue(name string) string {
	if cookie, err := r.Cookie(name); err == nil {
		return cookie.Value
	}
	return ""
}

// SetCookie sets a cookie that scripts cannot read, or with a negative life
// deletes it. It is Secure only over HTTPS, where a browser would keep it.
func (r *Request) SetCookie(name, value string, life time.Duration) {
	http.SetCookie(r.W, &http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: int(life / time.Second), HttpOnly: true, SameSite: http.SameSiteLaxMode,
		Secure: r.Secure(),
	})
}

// Secure reports whether the browser is using HTTPS. Its Origin header tells
// even when the proxy in between is not a trusted one.
func (r *Request) Secure() bool {
	origin, _ := url.Parse(r.Header.Get("Origin"))
	return r.Peer.Secure || origin != nil && origin.Scheme == "https"
}

func (r *Request) takeNotice() string {
	notice, _ := url.QueryUnescape(r.CookieValue(flashCookie))
	if notice != "" {
		r.SetCookie(flashCookie, "", -time.Second)
	}
	return notice
}

// Next is [LocalPath] for the form's or the query's "next".
func (r *Request) Next(fallback string) string { return LocalPath(r.FormValue("next"), fallback) }

// LocalPath returns next if it leads to this site, and otherwise the fallback.
// Browsers read a backslash as a slash, and skip the control characters that
// [url.Parse] refuses in all but a fragment.
func LocalPath(next, fallback string) string {
	if _, err := url.Parse(next); err != nil || !strings.HasPrefix(next, "/") || strings.HasPrefix(next, "//") || strings.Contains(next, `\`) {
		return fallback
	}
	return next
}
