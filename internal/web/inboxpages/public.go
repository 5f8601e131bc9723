package inboxpages

import (
	"patchbay/internal/fault"
	"patchbay/internal/inbox"
	"patchbay/internal/web/ui"
)

var publicPage = newPage("public")

type publicView struct {
	owner

	Suggestions []string
	Answers     []inbox.Answer
	// Assisted says that an outside service reads messages.
	Assisted bool
}

func (p *Pages) publicView(r *ui.Request, o owner) (publicView, error) {
	answers, err := p.Inbox.Answers(r.Context(), o.UserID)
	return publicView{o, p.Inbox.Suggestions(o.Inbox, r.Locale), answers, p.Inbox.SecondOpinion != nil}, err
}

func (p *Pages) visit(r *ui.Request, o owner) error {
	view, err := p.publicView(r, o)
	if err != nil {
		return err
	}
	return r.Render(publicPage, view)
}

func (p *Pages) send(r *ui.Request, o owner) error {
	refusal := p.Inbox.Send(r.Context(), o.Inbox, r.PostFormValue("content"), r.Peer)
	if refusal == nil {
		return r.Redirect(o.Path()+"?sent=1", "")
	}
	view, err := p.publicView(r, o)
	if err != nil {
		return err
	}
	return r.Reject(publicPage, view, refusal)
}

func (p *Pages) avatar(r *ui.Request, o owner) error {
	avatar, err := p.Inbox.Avatar(r.Context(), o.UserID)
	if err != nil {
		return err
	} else if avatar.Image == nil {
		return fault.ErrNotFound
	}
	r.W.Header().Set("Content-Type", avatar.MediaType)
	_, _ = r.W.Write(avatar.Image)
	return nil
}
