package inboxpages

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"

	"patchbay/internal/i18n"
	"patchbay/internal/inbox"
	"patchbay/internal/web/live"
	"patchbay/internal/web/ui"
)

var listPage = newPage("list")

type filter struct {
	Status inbox.Status
	Label  string
}

var filters = []filter{
	{inbox.All, i18n.Mark("All messages")},
	{inbox.Unread, i18n.Mark("Unread")},
	{inbox.Starred, i18n.Mark("Starred")},
	{inbox.Answered, i18n.Mark("Answered")},
	{inbox.Archived, i18n.Mark("Archived")},
	{inbox.Quarantined, i18n.Mark("Quarantine")},
}

type listView struct {
	owner
	inbox.Query

	Page    inbox.Page
	Filters []filter
	Counts  inbox.Counts
	// Latest is where the live stream takes over.
	Latest int64
}

// Href is the address of a page of the same search.
func (v listView) Href(status inbox.Status, cursor string) string {
	query := url.Values{"status": {string(status)}}
	if v.Search != "" {
		query.Set("q", v.Search)
	}
	if cursor != "" {
		query.Set("cursor", cursor)
	}
	return "/inbox?" + query.Encode()
}

func queryOf(r *ui.Request) inbox.Query {
	return inbox.Query{Status: cmp.Or(inbox.Status(r.FormValue("status")), inbox.All), Search: r.FormValue("q"), Cursor: r.FormValue("cursor")}
}

func (p *Pages) list(r *ui.Request, o owner) (err error) {
	v := listView{owner: o, Query: queryOf(r), Filters: filters}
	if v.Latest, err = p.Inbox.Latest(r.Context()); err != nil {
		return err
	}
	if v.Page, err = p.Inbox.List(r.Context(), o.UserID, v.Query); err != nil {
		return err
	}
	if v.Counts, err = p.Inbox.Counts(r.Context(), o.UserID); err != nil {
		return err
	}
	if r.Partial() {
		return r.RenderBlock(listPage, "board", v)
	}
	return r.Render(listPage, v)
}

// act takes "action" for the ticked messages, or "action:id" for one.
func (p *Pages) act(r *ui.Request, o owner) error {
	action, one, _ := strings.Cut(r.PostFormValue("act"), ":")
	chosen := r.PostForm["id"]
	if one != "" {
		chosen = []string{one}
	}
	ids := make([]int64, len(chosen))
	for i, text := range chosen {
		ids[i], _ = strconv.ParseInt(text, 10, 64)
	}
	if _, err := p.Inbox.Bulk(r.Context(), o.UserID, inbox.Action(action), ids); err != nil {
		return err
	} else if r.Partial() {
		return p.list(r, o)
	}
	v := listView{Query: queryOf(r)}
	return r.Redirect(r.Next(v.Href(v.Status, v.Cursor)), "")
}

// stream sends only ids, since the page then asks for its list again.
func (p *Pages) stream(r *ui.Request, o owner) error {
	return live.Serve(r.W, r.Request, p.Inbox, o.UserID, func(m *inbox.Message) int64 { return m.ID })
}

func (p *Pages) deleteAll(r *ui.Request, o owner) error {
	n, err := p.Inbox.DeleteAll(r.Context(), o.UserID, r.Int("through"))
	if err != nil {
		return err
	}
	return r.Redirect("/inbox", r.T("Messages deleted: %d.", n))
}
