package inbox

import (
	"cmp"
	"regexp"
	"slices"
	"unicode/utf8"

	"patchbay/internal/account"
	"patchbay/internal/i18n"
	"patchbay/internal/moderation"
	"patchbay/internal/typed"
	"patchbay/sdk"
)

// DefaultPrompt is shown to each visitor in their own language.
var DefaultPrompt = i18n.Mark("Send me an anonymous message!")

const (
	maxMutedWords = 200
	maxMutedWord  = 60
)

// Settings are what a recipient chooses.
type Settings struct {
	IsAcceptingMessage bool                 `json:"isAcceptingMessage"`
	DisplayName        string               `json:"displayName"`
	AmaPrompt          string               `json:"amaPrompt"`
	ShowAmaBanner      bool                 `json:"showAmaBanner"`
	Messages           MessagePreferences   `json:"messagePreferences"`
	Safety             SafetySettings       `json:"safetySettings"`
	Notifications      NotificationSettings `json:"notificationSettings"`
}

// MessagePreferences shape the forms for messages and answers.
type MessagePreferences struct {
	OfferSuggestions bool `json:"offerSuggestions"`
	PublishByDefault bool `json:"publishByDefault"`
}

// SafetySettings say what is held or blurred.
type SafetySettings struct {
	QuarantineEnabled bool                   `json:"quarantineEnabled"`
	Sensitivity       moderation.Sensitivity `json:"sensitivity" enum:"relaxed,balanced,strict"`
	BlurSpicy         bool                   `json:"blurSpicy"`
	// MutedWords hold a message even when the quarantine is off.
	MutedWords []string `json:"mutedWords"`
}

// EmailAlerts is how often a recipient is mailed.
type EmailAlerts string

// The choices of [EmailAlerts].
const (
	EmailInstant EmailAlerts = "instant"
	EmailDaily   EmailAlerts = "daily"
	EmailOff     EmailAlerts = "off"
)

// NotificationSettings say how a recipient hears of messages.
type NotificationSettings struct {
	EmailAlerts     EmailAlerts `json:"emailAlerts" enum:"instant,daily,off"`
	WebPushEnabled  bool        `json:"webPushEnabled"`
	HideMessageText bool        `json:"hideMessageText"`
	QuietHours      QuietHours  `json:"quietHours"`
}

// QuietHours run from Start to End, both "HH:MM", and may cross midnight.
type QuietHours struct {
	Enabled  bool   `json:"enabled"`
	Start    string `json:"start"`
	End      string `json:"end"`
	TimeZone string `json:"timeZone"`
}

// Defaults returns the settings of a user who has chosen nothing.
func Defaults() Settings {
	return Settings{
		IsAcceptingMessage: true, AmaPrompt: DefaultPrompt, ShowAmaBanner: true,
		Messages: MessagePreferences{OfferSuggestions: true},
		Safety:   SafetySettings{QuarantineEnabled: true, Sensitivity: moderation.Balanced, MutedWords: []string{}},
		Notifications: NotificationSettings{
			EmailAlerts: EmailInstant, HideMessageText: true,
			QuietHours: QuietHours{Start: "22:00", End: "08:00", TimeZone: "UTC"},
		},
	}
}

// Clean tidies what a person typed, and checks it.
func (s *Settings) Clean() error {
	s.DisplayName, s.AmaPrompt = typed.OneLine(s.DisplayName), typed.Tidy(s.AmaPrompt)
	return cmp.Or(
		typed.CheckLength("displayName", s.DisplayName, 0, MaxDisplayName), typed.CheckLength("amaPrompt", s.AmaPrompt, 1, MaxPrompt),
		s.Safety.clean(), s.Notifications.clean())
}

func (s *SafetySettings) clean() error {
	if !slices.Contains([]moderation.Sensitivity{moderation.Relaxed, moderation.Balanced, moderation.Strict}, s.Sensitivity) {
		return sdk.Invalid("sensitivity", "must be relaxed, balanced or strict")
	}
	words, seen := []string{}, map[string]bool{"": true}
	for _, word := range s.MutedWords {
		word = typed.OneLine(word)
		if key := typed.Fold(word); !seen[key] {
			words, seen[key] = append(words, word), true
		}
		if len(words) > maxMutedWords || utf8.RuneCountInString(word) > maxMutedWord {
			return sdk.Invalid("mutedWords", "takes up to %d words or phrases, each of up to %d characters", maxMutedWords, maxMutedWord)
		}
	}
	s.MutedWords = words
	return nil
}

var clockPattern = regexp.MustCompile(`^([01]\d|2[0-3]):[0-5]\d$`)

func (n *NotificationSettings) clean() error {
	q := &n.QuietHours
	q.TimeZone = typed.Tidy(q.TimeZone)
	switch {
	case !slices.Contains([]EmailAlerts{EmailInstant, EmailDaily, EmailOff}, n.EmailAlerts):
		return sdk.Invalid("emailAlerts", "must be instant, daily or off")
	case !account.IsZone(q.TimeZone):
		return sdk.Invalid("timeZone", "must be a zone such as Europe/Lisbon")
	}
	return cmp.Or(cleanClock("start", &q.Start), cleanClock("end", &q.End))
}

func cleanClock(field string, clock *string) error {
	if *clock = typed.Tidy(*clock); len(*clock) == len("8:00") {
		*clock = "0" + *clock
	}
	if !clockPattern.MatchString(*clock) {
		return sdk.Invalid(field, "must be a time of day such as 22:00")
	}
	return nil
}
