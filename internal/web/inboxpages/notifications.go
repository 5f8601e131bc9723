package inboxpages

import (
	"net/url"
	"strconv"

	"patchbay/internal/inbox"
	"patchbay/internal/inbox/alerts"
	"patchbay/internal/inbox/forward"
	"patchbay/internal/inbox/webpush"
	"patchbay/internal/web/ui"
)

var notificationsPage = newPage("notifications")

type notificationsView struct {
	inbox.NotificationSettings

	CanMail bool
	PushKey string
	Devices []alerts.Device
	Links   []forward.Link
}

func (p *Pages) notifications(r *ui.Request, o owner) error { return p.showNotifications(r, o, nil) }

func (p *Pages) showNotifications(r *ui.Request, o owner, refusal error) (err error) {
	v := notificationsView{NotificationSettings: o.Notifications, CanMail: p.Alerts.Mailer.Enabled()}
	if v.PushKey, err = p.Alerts.Push.PublicKey(r.Context()); err != nil {
		return err
	}
	if v.Devices, err = p.Alerts.Devices(r.Context(), o.UserID); err != nil {
		return err
	}
	if v.Links, err = p.Flows.Links(r.Context(), o.UserID); err != nil {
		return err
	}
	quiet := v.QuietHours
	if quiet == inbox.Defaults().Notifications.QuietHours {
		quiet.TimeZone = r.User.TimeZone
	}
	if !r.PostForm.Has("start") { // A box that was unticked sends nothing.
		r.Prefill(url.Values{"quiet": {strconv.FormatBool(quiet.Enabled)}, "start": {quiet.Start}, "end": {quiet.End}, "timeZone": {quiet.TimeZone}})
	}
	return r.Respond(notificationsPage, v, refusal)
}

// settle ends a change that was made on the notifications page.
func (p *Pages) settle(r *ui.Request, o owner, notice string, err error) error {
	if err != nil {
		return p.showNotifications(r, o, err)
	}
	return r.Redirect(alerts.SettingsPath, notice)
}

// saveNotification changes only what the form has.
func (p *Pages) saveNotification(r *ui.Request, o owner) error {
	form := r.PostForm
	_, err := p.Inbox.Update(r.Context(), o.UserID, func(s *inbox.Settings) {
		n := &s.Notifications
		flip(form, map[string]*bool{"webPushEnabled": &n.WebPushEnabled, "hideMessageText": &n.HideMessageText})
		if form.Has("emailAlerts") {
			n.EmailAlerts = inbox.EmailAlerts(form.Get("emailAlerts"))
		}
		if form.Has("start") {
			n.QuietHours = inbox.QuietHours{Enabled: form.Has("quiet"), Start: form.Get("start"), End: form.Get("end"), TimeZone: form.Get("timeZone")}
		}
	})
	return p.settle(r, o, r.T("Saved."), err)
}

func (p *Pages) subscribe(r *ui.Request, o owner) error {
	return p.settle(r, o, r.T("Saved."), p.Alerts.Subscribe(r.Context(), o.UserID, webpush.Subscription{
		Endpoint: r.PostFormValue("endpoint"), Keys: webpush.Keys{P256dh: r.PostFormValue("p256dh"), Auth: r.PostFormValue("auth")},
	}))
}

func (p *Pages) unsubscribe(r *ui.Request, o owner) error {
	return p.settle(r, o, r.T("Saved."), p.Alerts.Unsubscribe(r.Context(), o.UserID, r.PostFormValue("hash")))
}

func (p *Pages) tryAlerts(r *ui.Request, o owner) error {
	return p.settle(r, o, r.T("A test alert is on its way."), p.Alerts.Try(r.Context(), o.UserID))
}

func (p *Pages) link(r *ui.Request, o owner) error {
	return p.settle(r, o, r.T("Saved."), p.Flows.SetLinked(r.Context(), o.UserID, r.ID("id"), r.PostFormValue("linked") == "true"))
}
