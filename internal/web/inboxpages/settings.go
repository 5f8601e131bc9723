package inboxpages

import (
	"encoding/base64"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"patchbay/internal/inbox"
	"patchbay/internal/moderation"
	"patchbay/internal/web/ui"
)

var (
	settingsPage = newPage("settings")
	profilePage  = newPage("profile")
)

type settingsView struct {
	owner

	Blocked []inbox.BlockedSender
	Counts  inbox.Counts
	Latest  int64
}

func (p *Pages) settings(r *ui.Request, o owner) error { return p.showSettings(r, o, nil) }

func (p *Pages) showSettings(r *ui.Request, o owner, refusal error) (err error) {
	v := settingsView{owner: o}
	if v.Blocked, err = p.Inbox.Blocked(r.Context(), o.UserID); err != nil {
		return err
	}
	if v.Latest, err = p.Inbox.Latest(r.Context()); err != nil {
		return err
	}
	if v.Counts, err = p.Inbox.Counts(r.Context(), o.UserID); err != nil {
		return err
	}
	r.Prefill(url.Values{"mutedWords": {strings.Join(o.Safety.MutedWords, "\n")}})
	return r.Respond(settingsPage, v, refusal)
}

// saveSetting changes only what the form has, and each setting has a form of its own.
func (p *Pages) saveSetting(r *ui.Request, o owner) error {
	form := r.PostForm
	_, err := p.Inbox.Update(r.Context(), o.UserID, func(s *inbox.Settings) {
		flip(form, map[string]*bool{
			"isAcceptingMessage": &s.IsAcceptingMessage,
			"offerSuggestions":   &s.Messages.OfferSuggestions,
			"publishByDefault":   &s.Messages.PublishByDefault,
			"quarantineEnabled":  &s.Safety.QuarantineEnabled,
			"blurSpicy":          &s.Safety.BlurSpicy,
		})
		if form.Has("sensitivity") {
			s.Safety.Sensitivity = moderation.Sensitivity(form.Get("sensitivity"))
		}
		if form.Has("mutedWords") {
			s.Safety.MutedWords = strings.FieldsFunc(form.Get("mutedWords"), func(r rune) bool { return strings.ContainsRune("\n,;", r) })
		}
	})
	if err != nil {
		return p.showSettings(r, o, err)
	}
	return r.Redirect(r.Next("/inbox/settings"), r.T("Saved."))
}

// flip sets those of the switches that a form names.
func flip(form url.Values, switches map[string]*bool) {
	for name, setting := range switches {
		if form.Has(name) {
			*setting = form.Get(name) == "true"
		}
	}
}

func (p *Pages) unblock(r *ui.Request, o owner) error {
	if err := p.Inbox.Unblock(r.Context(), o.UserID, r.PostFormValue("senderHash")); err != nil {
		return err
	}
	return r.Redirect(r.Next("/inbox/settings"), r.T("Saved."))
}

func (p *Pages) profile(r *ui.Request, o owner) error {
	r.Prefill(url.Values{
		"displayName": {o.DisplayName}, "amaPrompt": {o.Prompt(r.Locale)}, "showAmaBanner": {strconv.FormatBool(o.ShowAmaBanner)},
	})
	return r.Render(profilePage, o)
}

func (p *Pages) saveProfile(r *ui.Request, o owner) error {
	avatar, err := chosenAvatar(r)
	if err == nil {
		_, err = p.Inbox.UpdateProfile(r.Context(), o.UserID, func(s *inbox.Settings) {
			s.DisplayName, s.ShowAmaBanner = r.PostFormValue("displayName"), r.PostForm.Has("showAmaBanner")
			if prompt := r.PostFormValue("amaPrompt"); prompt != o.Prompt(r.Locale) {
				s.AmaPrompt = prompt
			}
		}, avatar)
	}
	if err != nil {
		return r.Reject(profilePage, o, err)
	}
	return r.Redirect("/inbox/profile", r.T("Saved."))
}

// chosenAvatar returns the picture that a script has resized, or else the file as
// it was uploaded. It is nil if the avatar is to stay as it is.
func chosenAvatar(r *ui.Request) (*inbox.Avatar, error) {
	dataURL := r.PostFormValue("avatarUrl")
	if file, _, err := r.FormFile("picture"); err == nil {
		defer file.Close()
		raw, err := io.ReadAll(file)
		if err != nil {
			return nil, err
		}
		dataURL = "data:" + http.DetectContentType(raw) + ";base64," + base64.StdEncoding.EncodeToString(raw)
	}
	if dataURL != "" {
		avatar, err := inbox.ParseAvatar(dataURL)
		if err != nil {
			r.Form.Del("avatarUrl")
		}
		return &avatar, err
	} else if r.PostForm.Has("removeAvatar") {
		return new(inbox.Avatar), nil
	}
	return nil, nil
}
