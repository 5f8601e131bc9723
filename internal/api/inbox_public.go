package api

import (
	"context"

	"patchbay/internal/inbox"
)

// NewMessage is what a visitor sends.
type NewMessage struct {
	Username string `json:"username"`
	Content  string `json:"content" doc:"10 to 300 characters after trimming."`
}

// Receipt is the same for a message that is delivered, held or blocked.
type Receipt struct {
	Success bool `json:"success"`
}

// PublicProfile is what anyone may know of a recipient.
type PublicProfile struct {
	Username      string  `json:"username"`
	DisplayName   string  `json:"displayName" doc:"If it is empty, show the username."`
	AvatarURL     *string `json:"avatarUrl" doc:"A data URL, or null."`
	AmaPrompt     string  `json:"amaPrompt"`
	ShowAmaBanner bool    `json:"showAmaBanner"`
}

func publicProfile(ctx context.Context, s *inbox.Service, in *inbox.Inbox) (PublicProfile, error) {
	profile := PublicProfile{Username: in.Username, DisplayName: in.DisplayName, AmaPrompt: in.AmaPrompt, ShowAmaBanner: in.ShowAmaBanner}
	avatar, err := s.Avatar(ctx, in.UserID)
	if url := avatar.URL(); url != "" {
		profile.AvatarURL = &url
	}
	return profile, err
}

// PublicAnswer is a message whose answer was published.
type PublicAnswer struct {
	ID      ID          `json:"id"`
	Content string      `json:"content"`
	Reply   inbox.Reply `json:"reply"`
}

// PublicInbox is a recipient's public page.
type PublicInbox struct {
	PublicProfile

	IsAcceptingMessages bool           `json:"isAcceptingMessages"`
	Answers             []PublicAnswer `json:"answers" doc:"The 50 that were published last."`
}

// ByUsername is the input of an operation whose path names a recipient.
type ByUsername struct {
	Username string `path:"username"`
}

func (a *API) inboxPublic(s *inbox.Service) {
	handle(a, operation{Route: "POST /api/send-message", Tag: inboxTag, Summary: "Send an anonymous message", MaxBody: 64 << 10},
		func(ctx context.Context, c *call, in *struct{ Body NewMessage }) (*reply[Receipt], error) {
			to, err := s.Find(ctx, in.Body.Username)
			if err != nil {
				return nil, err
			}
			return &reply[Receipt]{Receipt{true}}, s.Send(ctx, to, in.Body.Content, c.Peer)
		})
	handle(a, operation{Route: "GET /api/public/{username}/answers", Tag: inboxTag, Summary: "Get a public profile and its answers"},
		func(ctx context.Context, _ *call, in *ByUsername) (*reply[PublicInbox], error) {
			to, err := s.Find(ctx, in.Username)
			if err != nil {
				return nil, err
			}
			profile, err := publicProfile(ctx, s, to)
			if err != nil {
				return nil, err
			}
			answers, err := s.Answers(ctx, to.UserID)
			list := wholeList(answers, func(a inbox.Answer) PublicAnswer {
				return PublicAnswer{idOf(a.ID), a.Content, inbox.Reply{Text: a.Reply, IsPublished: true, PublishedAt: a.PublishedAt.UTC()}}
			})
			return &reply[PublicInbox]{PublicInbox{profile, to.IsAcceptingMessage, list.Body.Items}}, err
		})
	handle(a, operation{Route: "GET /api/public/{username}/suggestions", Tag: inboxTag, Summary: "Suggest questions"},
		func(ctx context.Context, c *call, in *ByUsername) (*reply[List[string]], error) {
			to, err := s.Find(ctx, in.Username)
			if err != nil {
				return nil, err
			}
			return ok(List[string]{Items: s.Suggestions(to, c.Locale)})
		})
}
