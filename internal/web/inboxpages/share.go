package inboxpages

import (
	"net/http"

	"patchbay/internal/inbox"
	"patchbay/internal/inbox/card"
	"patchbay/internal/web/ui"
)

var sharePage = newPage("share")

func (p *Pages) share(r *ui.Request, o owner) error { return r.Render(sharePage, o) }

func (p *Pages) qr(r *ui.Request, o owner) error {
	r.W.Header().Set("Content-Type", "image/png")
	return card.WriteQR(r.W, o.Link)
}

func (p *Pages) previewCard(r *ui.Request, o owner) error {
	title := r.T(inbox.DefaultPrompt)
	if o.ShowAmaBanner {
		title = o.Prompt(r.Locale)
	}
	r.W.Header().Set("Content-Type", "image/png")
	return card.Card{Heading: o.Name(), Title: title, Footer: o.shortLink()}.WritePNG(r.W)
}

func (p *Pages) answerCard(r *ui.Request, o owner) error {
	m, err := p.Inbox.Message(r.Context(), o.UserID, r.ID("id"))
	if err != nil {
		return err
	}
	r.W.Header().Set("Content-Type", "image/png")
	return card.Card{Heading: o.Name(), Title: m.Content, Body: m.Reply, Footer: o.shortLink()}.WritePNG(r.W)
}

func (p *Pages) export(r *ui.Request, o owner) error {
	format := inbox.Format(r.FormValue("format"))
	mediaType, err := format.MediaType()
	if err != nil {
		return err
	}
	r.Download("messages."+string(format), mediaType)
	if p.Inbox.Export(r.Context(), o.UserID, format, r.W) != nil {
		panic(http.ErrAbortHandler) // A part must not pass for the whole.
	}
	return nil
}
