// Package inbox takes anonymous messages for a user, and lets them read, answer
// and publish them. Of a sender it keeps only a hash that differs for each
// recipient.
package inbox

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/i18n"
	"patchbay/internal/instance"
	"patchbay/internal/moderation"
	"patchbay/internal/throttle"
	"patchbay/internal/vault"
)

// Service is every user's inbox.
type Service struct {
	DB       *db.DB
	Vault    *vault.Vault
	Instance *instance.Settings
	Limiter  *throttle.Limiter
	Log      *slog.Logger
	Now      func() time.Time

	Listeners []Listener

	// SecondOpinion, if set, may revise the built-in verdict. It has to limit its
	// own time, and to return that verdict when it fails.
	SecondOpinion func(ctx context.Context, text string, builtIn moderation.Verdict) moderation.Verdict
	// Suggester, if set, is asked for questions to offer visitors. It has to be
	// quick. When it returns none, the written list is used.
	Suggester func(lang i18n.Language) []string
	// Drafter, if set, writes an answer for the recipient to edit.
	Drafter func(ctx context.Context, m *Message, lang i18n.Language) (string, error)

	watchers watchers
	heard    heard
	// proxyNoted is when this node last recorded an untrusted proxy, in Unix seconds.
	proxyNoted atomic.Int64
}

// Hook hears of one or more of an inbox's messages.
type Hook func(tx *db.Tx, to *Inbox, messages []*Message) error

// Listener is told of changes inside the transaction that makes them, so its
// functions follow the rules of [db.DB.Write]. Any may be nil. Imports call none.
type Listener struct {
	// Delivered is never called for a message that was held or blocked.
	Delivered Hook
	// Released is called when a held message is let in.
	Released Hook
	// Published is called when an answer becomes public, not when a public one is edited.
	Published Hook
	// Deleted is called for each batch of messages, however they are deleted.
	Deleted func(tx *db.Tx, userID int64, ids []int64) error
	// Hidden is called outside any transaction, once all of a user's messages up to
	// an id count as deleted. Deleted follows for them, perhaps much later.
	Hidden func(ctx context.Context, userID, through int64) error
}

// Register keeps the search index up to date, finishes deletions, and ends the live streams when the server stops.
func (s *Service) Register(jobs *db.Jobs) {
	index.Register(jobs, s.DB, s.Log)
	db.InParts(jobs, s.DB, s.sweep)
	jobs.OnStop = append(jobs.OnStop, s.watchers.stop)
}

// tell calls the function that pick chooses of each listener.
func (s *Service) tell(tx *db.Tx, to *Inbox, pick func(Listener) Hook, messages ...*Message) error {
	for _, listener := range s.Listeners {
		if fn := pick(listener); fn != nil {
			if err := fn(tx, to, messages); err != nil {
				return err
			}
		}
	}
	return nil
}

func delivered(l Listener) Hook { return l.Delivered }
func released(l Listener) Hook  { return l.Released }
func published(l Listener) Hook { return l.Published }
