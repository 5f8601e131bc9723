// Package inboxpages serves the anonymous inbox: its public page, and its
// recipient's pages.
package inboxpages

import (
	"embed"
	"strings"

	"patchbay/internal/inbox"
	"patchbay/internal/inbox/alerts"
	"patchbay/internal/inbox/forward"
	"patchbay/internal/web/gate"
	"patchbay/internal/web/ui"
)

//go:embed templates/*.html
var templates embed.FS

func newPage(name string) *ui.Page {
	return ui.NewPage(templates, "templates/shared.html", "templates/"+name+".html")
}

// Pages are the inbox's pages.
type Pages struct {
	Inbox  *inbox.Service
	Alerts *alerts.Service
	Flows  *forward.Service
}

// Route adds them to a site.
func (p *Pages) Route(site *ui.Site) {
	for pattern, handler := range map[string]handler{
		"GET /u/{username}":          p.visit,
		"POST /u/{username}":         p.send,
		"GET /u/{username}/avatar":   p.avatar,
		"GET /u/{username}/card.png": p.previewCard,
	} {
		site.Add(ui.Route{Pattern: pattern, Anonymous: true, Handler: func(r *ui.Request) error {
			in, err := p.Inbox.Find(r.Context(), r.PathValue("username"))
			return handler.serve(r, in, err)
		}})
	}
	for pattern, handler := range map[string]handler{
		"GET /inbox":                              p.list,
		"POST /inbox":                             p.act,
		"GET /inbox/stream":                       p.stream,
		"GET /inbox/export":                       p.export,
		"POST /inbox/delete-all":                  p.deleteAll,
		"GET /inbox/messages/{id}":                p.message,
		"POST /inbox/messages/{id}/read":          p.markRead,
		"POST /inbox/messages/{id}/reply":         p.reply,
		"POST /inbox/messages/{id}/draft":         p.draft,
		"POST /inbox/messages/{id}/remove-answer": p.removeReply,
		"POST /inbox/messages/{id}/block":         p.block,
		"GET /inbox/messages/{id}/card.png":       p.answerCard,
		"GET /inbox/share":                        p.share,
		"GET /inbox/qr.png":                       p.qr,
		"GET /inbox/profile":                      p.profile,
		"POST /inbox/profile":                     p.saveProfile,
		"GET /inbox/settings":                     p.settings,
		"POST /inbox/settings":                    p.saveSetting,
		"POST /inbox/unblock":                     p.unblock,
		"POST /inbox/links/{id}":                  p.link,
		"GET /inbox/notifications":                p.notifications,
		"POST /inbox/notifications":               p.saveNotification,
		"POST /inbox/notifications/subscribe":     p.subscribe,
		"POST /inbox/notifications/unsubscribe":   p.unsubscribe,
		"POST /inbox/notifications/test":          p.tryAlerts,
	} {
		site.Handle(pattern, gate.SignedIn, func(r *ui.Request) error {
			in, err := p.Inbox.Get(r.Context(), r.User.ID)
			return handler.serve(r, in, err)
		})
	}
	site.Banners = append(site.Banners, p.proxyBanner)
}

// owner is the inbox that a page is about.
type owner struct {
	*inbox.Inbox

	// Link is the whole address of the public page.
	Link string
}

// Initial stands in for a missing avatar.
func (o owner) Initial() string { return string([]rune(o.Name())[:1]) }

// shortLink is the link as a card shows it.
func (o owner) shortLink() string {
	_, short, _ := strings.Cut(o.Link, "://")
	return short
}

type handler func(r *ui.Request, o owner) error

func (h handler) serve(r *ui.Request, in *inbox.Inbox, err error) error {
	if err != nil {
		return err
	}
	base, err := r.BaseURL()
	if err != nil {
		return err
	}
	return h(r, owner{in, base + in.Path()})
}

func (p *Pages) proxyBanner(r *ui.Request) ([]ui.Banner, error) {
	if !r.User.Admin {
		return nil, nil
	}
	if seen, err := p.Inbox.UntrustedProxy(r.Context(), r.Peer); err != nil || !seen {
		return nil, err
	}
	return []ui.Banner{{
		Tone: "warning",
		Text: r.T("Anonymous messages are arriving through a proxy that Patchbay does not trust, so their senders cannot be blocked. Set PATCHBAY_TRUSTED_PROXIES to the proxy's address, and have it send X-Forwarded-For."),
	}}, nil
}
