package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"patchbay/internal/inbox"
	"patchbay/internal/web/gate"
	"patchbay/internal/web/live"
	"patchbay/sdk"
)

const inboxTag = "Inbox"

// Message is an anonymous message as its recipient sees it.
type Message struct {
	inbox.Record

	SenderHash string `json:"senderHash" doc:"Empty if the message came through an untrusted proxy."`
}

func messageOf(m *inbox.Message) Message { return Message{m.Record(), m.SenderHash} }

func messageReply(m *inbox.Message, err error) (*reply[Message], error) {
	if err != nil {
		return nil, err
	}
	return ok(messageOf(m))
}

// MessageQuery selects messages.
type MessageQuery struct {
	Status inbox.Status `query:"status" enum:"all,unread,starred,answered,archived,quarantined" doc:"By default all, which is neither held nor archived."`
	Search string       `query:"q" doc:"Matched literally, in any letter case, against a message and its answer."`
	Limit  int          `query:"limit" default:"12" minimum:"1" doc:"More than 100 gives 100."`
	Cursor string       `query:"cursor" doc:"The nextCursor of the previous page."`
}

// MessageMarks changes the marks that it has.
type MessageMarks struct {
	IsPinned      *bool `json:"isPinned,omitempty"`
	IsRead        *bool `json:"isRead,omitempty"`
	IsArchived    *bool `json:"isArchived,omitempty"`
	IsQuarantined *bool `json:"isQuarantined,omitempty" doc:"False releases a held message."`
}

// MessageBulk is one action on several messages.
type MessageBulk struct {
	Action inbox.Action `json:"action" enum:"read,unread,star,unstar,archive,unarchive,release,delete"`
	IDs    []ID         `json:"ids"`
}

// MessagesAffected is how many messages an action reached.
type MessagesAffected struct {
	Count int `json:"count"`
}

// NewReply is an answer to a message.
type NewReply struct {
	Text        string `json:"text" doc:"Up to 1,000 characters."`
	IsPublished *bool  `json:"isPublished,omitempty" doc:"By default publishByDefault for a first answer, and unchanged for a later one."`
}

// onMessage is the input of an operation with a body on one message.
type onMessage[T any] struct {
	ByID

	Body T
}

func ownInbox(route, summary string) operation {
	return operation{Route: route, Need: gate.SignedIn, Tag: inboxTag, Summary: summary}
}

// Inbox adds the operations on anonymous messages and on the caller's inbox.
func (a *API) Inbox(s *inbox.Service) {
	a.inboxPublic(s)
	a.inboxReading(s)
	a.inboxEditing(s)
	a.inboxSettings(s)
	a.inboxBlocks(s)
}

func (a *API) inboxReading(s *inbox.Service) {
	handle(a, ownInbox("GET /api/get-messages", "List messages"),
		func(ctx context.Context, c *call, in *MessageQuery) (*reply[List[Message]], error) {
			found, err := s.List(ctx, c.User.ID, inbox.Query{Status: in.Status, Search: in.Search, Cursor: in.Cursor, Limit: in.Limit})
			list := wholeList(found.Messages, messageOf)
			if found.Next != "" {
				list.Body.NextCursor = &found.Next
			}
			return list, err
		})
	handle(a, ownInbox("GET /api/messages/counts", "Count messages"),
		func(ctx context.Context, c *call, _ *none) (*reply[inbox.Counts], error) {
			counts, err := s.Counts(ctx, c.User.ID)
			return &reply[inbox.Counts]{counts}, err
		})
	handle(a, ownInbox("GET /api/messages/{id}", "Get a message"), func(ctx context.Context, c *call, in *ByID) (*reply[Message], error) {
		return messageReply(s.Message(ctx, c.User.ID, in.ID.Int()))
	})

	stream := ownInbox("GET /api/messages/stream", "Stream new messages")
	stream.Description = "Server-sent events named new_message. A stream lasts ten minutes; reconnect with Last-Event-ID to miss nothing."
	handle(a, stream, func(_ context.Context, c *call, _ *none) (*huma.StreamResponse, error) {
		return &huma.StreamResponse{Body: func(ctx huma.Context) {
			r, w := humago.Unwrap(ctx)
			if err := live.Serve(w, r, s, c.User.ID, messageOf); err != nil {
				a.refuse(ctx, c.Locale, err)
			}
		}}, nil
	})

	type export struct {
		Format inbox.Format `query:"format" enum:"json,csv" default:"json"`
	}
	handle(a, ownInbox("GET /api/messages/export", "Export messages"), func(_ context.Context, c *call, in *export) (*huma.StreamResponse, error) {
		mediaType, err := in.Format.MediaType()
		return &huma.StreamResponse{Body: func(ctx huma.Context) {
			ctx.SetHeader("Content-Type", mediaType)
			ctx.SetHeader("Content-Disposition", "attachment; filename=messages."+string(in.Format))
			if s.Export(ctx.Context(), c.User.ID, in.Format, ctx.BodyWriter()) != nil {
				panic(http.ErrAbortHandler) // A part must not pass for the whole.
			}
		}}, err
	})
}

func (a *API) inboxEditing(s *inbox.Service) {
	handle(a, ownInbox("PATCH /api/messages/{id}", "Mark a message"),
		func(ctx context.Context, c *call, in *onMessage[MessageMarks]) (*reply[Message], error) {
			held := in.Body.IsQuarantined
			if held != nil && *held {
				return nil, sdk.Invalid("isQuarantined", "can only be set to false")
			}
			return messageReply(s.Mark(ctx, c.User.ID, in.ID.Int(), inbox.Marks{
				IsPinned: in.Body.IsPinned, IsRead: in.Body.IsRead, IsArchived: in.Body.IsArchived, Release: held != nil,
			}))
		})
	handle(a, ownInbox("POST /api/messages/bulk", "Act on several messages"),
		func(ctx context.Context, c *call, in *struct{ Body MessageBulk }) (*reply[MessagesAffected], error) {
			ids := make([]int64, len(in.Body.IDs))
			for i, id := range in.Body.IDs {
				ids[i] = id.Int()
			}
			n, err := s.Bulk(ctx, c.User.ID, in.Body.Action, ids)
			return &reply[MessagesAffected]{MessagesAffected{n}}, err
		})
	handle(a, ownInbox("POST /api/messages/{id}/reply", "Answer a message"),
		func(ctx context.Context, c *call, in *onMessage[NewReply]) (*reply[Message], error) {
			return messageReply(s.Reply(ctx, c.User.ID, in.ID.Int(), in.Body.Text, in.Body.IsPublished))
		})
	handle(a, ownInbox("DELETE /api/messages/{id}/reply", "Remove an answer"),
		func(ctx context.Context, c *call, in *ByID) (*reply[Message], error) {
			return messageReply(s.RemoveReply(ctx, c.User.ID, in.ID.Int()))
		})
	handle(a, ownInbox("POST /api/messages/{id}/draft", "Draft an answer"),
		func(ctx context.Context, c *call, in *ByID) (*reply[NewReply], error) {
			text, err := s.Draft(ctx, c.User.ID, in.ID.Int(), c.Locale.Language)
			return &reply[NewReply]{NewReply{Text: text}}, err
		})
	handle(a, ownInbox("DELETE /api/delete-message/{id}", "Delete a message"), func(ctx context.Context, c *call, in *ByID) (*none, error) {
		return nil, s.Delete(ctx, c.User.ID, in.ID.Int())
	})
	handle(a, ownInbox("DELETE /api/messages", "Delete all messages"),
		func(ctx context.Context, c *call, _ *none) (*reply[MessagesAffected], error) {
			latest, err := s.Latest(ctx)
			if err != nil {
				return nil, err
			}
			n, err := s.DeleteAll(ctx, c.User.ID, latest)
			return &reply[MessagesAffected]{MessagesAffected{n}}, err
		})
}
