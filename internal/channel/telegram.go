package channel

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"github.com/riverqueue/river"

	"patchbay/internal/connection"
	"patchbay/internal/db"
	"patchbay/internal/notify"
	"patchbay/sdk"
)

const (
	sendAction = "telegram.send_message"
	chatField  = "chat_id"
	// listTimeout keeps a form from hanging with the service.
	listTimeout = 5 * time.Second
)

// Bots returns the workspace's Telegram connections.
func (s *Service) Bots(ctx context.Context, workspaceID int64) ([]*connection.Connection, error) {
	all, err := s.Connections.List(s.DB.Read(ctx), workspaceID)
	return slices.DeleteFunc(all, func(c *connection.Connection) bool { return c.Connector.Key != string(Telegram) }), err
}

func (s *Service) bot(ctx context.Context, workspaceID, id int64) (*connection.Connection, *sdk.Action, error) {
	connector, action, err := s.Connections.Catalog.Action(sendAction)
	if err != nil {
		return nil, nil, err
	}
	bot, err := s.Connections.Get(s.DB.Read(ctx), workspaceID, id)
	if errors.Is(err, db.ErrNotFound) || err == nil && bot.Connector != connector {
		err = sdk.Invalid("connectionId", "must be one of this workspace's Telegram connections")
	}
	return bot, action, err
}

// Chats returns the chats that a bot has heard from, if its connector lists them.
func (s *Service) Chats(ctx context.Context, workspaceID, connectionID int64) (chats []sdk.Option, err error) {
	bot, action, err := s.bot(ctx, workspaceID, connectionID)
	if err != nil || action.Options[chatField] == nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	err = s.Connections.Call(ctx, bot, sdk.NewID(), func(env *sdk.Env) (err error) {
		chats, err = action.Options[chatField](ctx, env, json.RawMessage(`{}`))
		return err
	})
	return chats, err
}

// post calls Telegram directly, since the connection's lane may be what is stuck.
func (s *Service) post(ctx context.Context, c Channel, text string) error {
	bot, action, err := s.bot(ctx, c.WorkspaceID, c.ConnectionID)
	if err != nil {
		return err
	}
	input, err := action.Clean(sdk.Values{chatField: c.Address, "text": text, "parse_mode": string(sdk.MarkupPlain)})
	if err != nil {
		return err
	}
	err = s.Connections.Call(ctx, bot, sdk.NewID(), func(env *sdk.Env) error {
		_, err := action.Run(ctx, env, input)
		return err
	})
	if problem := sdk.AsError(err); problem != nil || c.Problem.V != nil {
		return errors.Join(err, s.DB.Write(context.WithoutCancel(ctx), func(tx *db.Tx) error {
			return tx.Exec(`UPDATE alert_channels SET problem = $2 WHERE id = $1`, c.ID, db.Doc(problem))
		}))
	}
	return nil
}

// chatJob sends one alert to one chat.
type chatJob struct {
	WorkspaceID int64  `json:"workspace_id"`
	ChannelID   int64  `json:"channel_id"`
	Text        string `json:"text"`
}

func (chatJob) Kind() string { return "alert_chat" }

func (chatJob) InsertOpts() river.InsertOpts {
	return river.InsertOpts{MaxAttempts: notify.MaxAttempts}
}

// work repeats a call that may have acted, since an alert is better heard twice
// than not at all. River keeps and logs a job's error, so that is only a code.
func (s *Service) work(ctx context.Context, job *river.Job[chatJob]) error {
	c, err := get(s.DB.Read(ctx), job.Args.WorkspaceID, job.Args.ChannelID)
	if errors.Is(err, db.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	switch problem := sdk.AsError(s.post(ctx, c, job.Args.Text)); {
	case problem == nil:
		return nil
	case problem.RetryAfter > 0:
		return river.JobSnooze(problem.RetryAfter)
	case problem.Kind == sdk.KindValidation, problem.Kind == sdk.KindAuth:
		return river.JobCancel(errors.New(problem.Code))
	default:
		return errors.New(problem.Code)
	}
}
