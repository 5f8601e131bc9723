package inboxpages

import (
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"patchbay/internal/inbox"
	"patchbay/internal/web/ui"
)

var messagePage = newPage("message")

type messageView struct {
	owner

	Message           *inbox.Message
	Blocked, CanDraft bool
}

func messagePath(r *ui.Request) string { return "/inbox/messages/" + strconv.FormatInt(r.ID("id"), 10) }

func (p *Pages) message(r *ui.Request, o owner) error { return p.showMessage(r, o, nil) }

// showMessage shows the page, with what was typed and the refusal if there is one.
func (p *Pages) showMessage(r *ui.Request, o owner, refusal error) error {
	m, err := p.Inbox.Message(r.Context(), o.UserID, r.ID("id"))
	if err != nil {
		return err
	}
	blocks, err := p.Inbox.Blocked(r.Context(), o.UserID)
	if err != nil {
		return err
	}
	blocked := slices.ContainsFunc(blocks, func(b inbox.BlockedSender) bool { return b.Hash == m.SenderHash })
	view := messageView{o, m, blocked, p.Inbox.Drafter != nil}
	if refusal != nil {
		return r.Reject(messagePage, view, refusal)
	} else if r.Method != http.MethodPost {
		r.Prefill(url.Values{"text": {m.Reply}, "isPublished": {strconv.FormatBool(m.PublishesByDefault(o.Inbox))}})
	}
	return r.Render(messagePage, view)
}

func (p *Pages) markRead(r *ui.Request, o owner) error {
	_, err := p.Inbox.Mark(r.Context(), o.UserID, r.ID("id"), inbox.Marks{IsRead: new(true)})
	if err == nil {
		r.W.WriteHeader(http.StatusNoContent)
	}
	return err
}

func (p *Pages) reply(r *ui.Request, o owner) error {
	m, err := p.Inbox.Reply(r.Context(), o.UserID, r.ID("id"), r.PostFormValue("text"), new(r.PostForm.Has("isPublished")))
	if err != nil {
		return p.showMessage(r, o, err)
	} else if m.IsPublished() {
		return r.Redirect(messagePath(r), r.T("The answer is on your public page."))
	}
	return r.Redirect(messagePath(r), r.T("The answer is saved. Only you can see it."))
}

// draft adds to what has been typed.
func (p *Pages) draft(r *ui.Request, o owner) error {
	text, err := p.Inbox.Draft(r.Context(), o.UserID, r.ID("id"), r.Locale.Language)
	if err == nil {
		r.Form.Set("text", strings.TrimSpace(r.PostFormValue("text")+"\n\n"+text))
	}
	return p.showMessage(r, o, err)
}

func (p *Pages) removeReply(r *ui.Request, o owner) error {
	if _, err := p.Inbox.RemoveReply(r.Context(), o.UserID, r.ID("id")); err != nil {
		return err
	}
	return r.Redirect(messagePath(r), "")
}

func (p *Pages) block(r *ui.Request, o owner) error {
	m, err := p.Inbox.Message(r.Context(), o.UserID, r.ID("id"))
	if err != nil {
		return err
	}
	if err := p.Inbox.Block(r.Context(), o.UserID, m.SenderHash); err != nil {
		return err
	}
	return r.Redirect(messagePath(r), "")
}
