package api

import (
	"context"
	"encoding/json"

	"github.com/danielgtaylor/huma/v2"

	"patchbay/internal/inbox"
	"patchbay/internal/moderation"
)

// Acceptance says whether an inbox takes messages.
type Acceptance struct {
	IsAcceptingMessage bool `json:"isAcceptingMessage"`
}

// Profile is a recipient's profile as they see it.
type Profile struct {
	PublicProfile

	Email string `json:"email"`
}

// ProfileEdit changes the fields that it has.
type ProfileEdit struct {
	DisplayName   *string    `json:"displayName,omitempty" doc:"Up to 40 characters."`
	AvatarURL     avatarEdit `json:"avatarUrl,omitzero" required:"false" doc:"A PNG, JPEG or WebP data URL of up to 350,000 characters. Null removes it."`
	AmaPrompt     *string    `json:"amaPrompt,omitempty" doc:"1 to 120 characters."`
	ShowAmaBanner *bool      `json:"showAmaBanner,omitempty"`
}

// avatarEdit tells null from a field that was left out.
type avatarEdit struct {
	given bool
	url   *string
}

func (e *avatarEdit) UnmarshalJSON(raw []byte) error {
	e.given = true
	return json.Unmarshal(raw, &e.url)
}

func (avatarEdit) Schema(huma.Registry) *huma.Schema {
	return &huma.Schema{Type: huma.TypeString, Nullable: true}
}

func (e avatarEdit) parse() (avatar *inbox.Avatar, err error) {
	if e.given {
		avatar = new(inbox.Avatar)
	}
	if e.url != nil {
		*avatar, err = inbox.ParseAvatar(*e.url)
	}
	return avatar, err
}

// Preferences are a recipient's choices on messages and safety.
type Preferences struct {
	MessagePreferences inbox.MessagePreferences `json:"messagePreferences"`
	SafetySettings     inbox.SafetySettings     `json:"safetySettings"`
}

// PreferencesEdit changes the fields that it has.
type PreferencesEdit struct {
	MessagePreferences struct {
		OfferSuggestions *bool `json:"offerSuggestions,omitempty"`
		PublishByDefault *bool `json:"publishByDefault,omitempty"`
	} `json:"messagePreferences" required:"false"`
	SafetySettings struct {
		QuarantineEnabled *bool                   `json:"quarantineEnabled,omitempty"`
		Sensitivity       *moderation.Sensitivity `json:"sensitivity,omitempty" enum:"relaxed,balanced,strict"`
		BlurSpicy         *bool                   `json:"blurSpicy,omitempty"`
		MutedWords        *[]string               `json:"mutedWords,omitempty"`
	} `json:"safetySettings" required:"false"`
}

func (e *PreferencesEdit) apply(s *inbox.Settings) {
	assign(&s.Messages.OfferSuggestions, e.MessagePreferences.OfferSuggestions)
	assign(&s.Messages.PublishByDefault, e.MessagePreferences.PublishByDefault)
	assign(&s.Safety.QuarantineEnabled, e.SafetySettings.QuarantineEnabled)
	assign(&s.Safety.Sensitivity, e.SafetySettings.Sensitivity)
	assign(&s.Safety.BlurSpicy, e.SafetySettings.BlurSpicy)
	assign(&s.Safety.MutedWords, e.SafetySettings.MutedWords)
}

// Notifications say how a recipient hears of messages.
type Notifications struct {
	Acceptance

	NotificationSettings inbox.NotificationSettings `json:"notificationSettings"`
}

// NotificationFields changes the fields that it has.
type NotificationFields struct {
	EmailAlerts     *inbox.EmailAlerts `json:"emailAlerts,omitempty" enum:"instant,daily,off"`
	WebPushEnabled  *bool              `json:"webPushEnabled,omitempty"`
	HideMessageText *bool              `json:"hideMessageText,omitempty"`
	QuietHours      QuietHoursEdit     `json:"quietHours" required:"false"`
}

// QuietHoursEdit changes the fields that it has.
type QuietHoursEdit struct {
	Enabled  *bool   `json:"enabled,omitempty"`
	Start    *string `json:"start,omitempty" example:"22:00"`
	End      *string `json:"end,omitempty" example:"08:00"`
	TimeZone *string `json:"timeZone,omitempty" example:"Europe/Lisbon"`
}

// NotificationsEdit takes the fields by themselves, or nested as they are read.
type NotificationsEdit struct {
	NotificationFields

	NotificationSettings NotificationFields `json:"notificationSettings" required:"false"`
}

func (e *NotificationsEdit) apply(s *inbox.Settings) {
	n := &s.Notifications
	for _, fields := range []NotificationFields{e.NotificationFields, e.NotificationSettings} {
		assign(&n.EmailAlerts, fields.EmailAlerts)
		assign(&n.WebPushEnabled, fields.WebPushEnabled)
		assign(&n.HideMessageText, fields.HideMessageText)
		assign(&n.QuietHours.Enabled, fields.QuietHours.Enabled)
		assign(&n.QuietHours.Start, fields.QuietHours.Start)
		assign(&n.QuietHours.End, fields.QuietHours.End)
		assign(&n.QuietHours.TimeZone, fields.QuietHours.TimeZone)
	}
}

// assign sets a field if a value was given for it.
func assign[T any](field, given *T) {
	if given != nil {
		*field = *given
	}
}

// section adds the operations that read and change one part of the settings.
func section[Edit, View any](a *API, s *inbox.Service, method, path, noun string, apply func(*Edit, *inbox.Settings), view func(*inbox.Inbox) View) {
	answer := func(in *inbox.Inbox, err error) (*reply[View], error) {
		if err != nil {
			return nil, err
		}
		return ok(view(in))
	}
	handle(a, ownInbox("GET "+path, "Get "+noun), func(ctx context.Context, c *call, _ *none) (*reply[View], error) {
		return answer(s.Get(ctx, c.User.ID))
	})
	handle(a, ownInbox(method+" "+path, "Change "+noun), func(ctx context.Context, c *call, in *struct{ Body Edit }) (*reply[View], error) {
		return answer(s.Update(ctx, c.User.ID, func(settings *inbox.Settings) { apply(&in.Body, settings) }))
	})
}

func (a *API) inboxSettings(s *inbox.Service) {
	section(a, s, "POST", "/api/accept-message", "acceptance of messages",
		func(e *Acceptance, s *inbox.Settings) { s.IsAcceptingMessage = e.IsAcceptingMessage },
		func(in *inbox.Inbox) Acceptance { return Acceptance{in.IsAcceptingMessage} })
	section(a, s, "PATCH", "/api/user/preferences", "inbox preferences", (*PreferencesEdit).apply,
		func(in *inbox.Inbox) Preferences { return Preferences{in.Messages, in.Safety} })
	section(a, s, "PATCH", "/api/user/notifications", "notification settings", (*NotificationsEdit).apply,
		func(in *inbox.Inbox) Notifications {
			return Notifications{Acceptance{in.IsAcceptingMessage}, in.Notifications}
		})

	profile := func(ctx context.Context, c *call, _ *none) (*reply[Profile], error) {
		in, err := s.Get(ctx, c.User.ID)
		if err != nil {
			return nil, err
		}
		public, err := publicProfile(ctx, s, in)
		return &reply[Profile]{Profile{public, c.User.Email}}, err
	}
	handle(a, ownInbox("GET /api/user/profile", "Get the profile"), profile)
	handle(a, ownInbox("PATCH /api/user/profile", "Change the profile"),
		func(ctx context.Context, c *call, in *struct{ Body ProfileEdit }) (*reply[Profile], error) {
			avatar, err := in.Body.AvatarURL.parse()
			if err != nil {
				return nil, err
			}
			_, err = s.UpdateProfile(ctx, c.User.ID, func(s *inbox.Settings) {
				assign(&s.DisplayName, in.Body.DisplayName)
				assign(&s.AmaPrompt, in.Body.AmaPrompt)
				assign(&s.ShowAmaBanner, in.Body.ShowAmaBanner)
			}, avatar)
			if err != nil {
				return nil, err
			}
			return profile(ctx, c, nil)
		})
}
