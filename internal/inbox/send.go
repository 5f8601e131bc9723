package inbox

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/fault"
	"patchbay/internal/moderation"
	"patchbay/internal/peer"
	"patchbay/internal/typed"
	"patchbay/sdk"
)

var (
	errNoInbox = fault.New(http.StatusNotFound, "NO_INBOX", "There is no inbox with this name.")
	errPaused  = fault.New(http.StatusNotFound, "INBOX_PAUSED", "This inbox is not taking messages right now.")
)

// Send takes a visitor's message. It returns nil alike for one that is
// delivered, held or blocked, so that the sender learns nothing.
func (s *Service) Send(ctx context.Context, to *Inbox, content string, from peer.Peer) error {
	err := s.send(ctx, to, content, from)
	if limit, ok := errors.AsType[*sdk.Error](err); ok && limit.Kind == sdk.KindRateLimit {
		// A visitor has tried nothing wrong, and may share the limit with others on their network.
		often := fault.New(limit.Status, limit.Code, "Too many messages have come in a short time. Send this one in %d min.", int(limit.RetryAfter/time.Minute)+1)
		often.Kind, often.RetryAfter = limit.Kind, limit.RetryAfter
		return often
	}
	return err
}

func (s *Service) send(ctx context.Context, to *Inbox, content string, from peer.Peer) error {
	if !to.IsAcceptingMessage {
		return errPaused
	}
	content = typed.Tidy(content)
	if err := typed.CheckLength("content", content, MinContent, MaxContent); err != nil {
		return err
	}
	who, err := s.identify(ctx, from, to)
	if err != nil {
		return err
	}
	// A blocked sender waits for the verdict too, or a quick answer would tell them.
	verdict, err := s.judge(ctx, content, who)
	if err != nil {
		return err
	}
	blocked, err := isBlocked(s.DB.Read(ctx), to.UserID, who.hashes)
	if err != nil {
		return err
	}
	// The address may be that of a public proxy, which other visitors share.
	if perhapsShared := from.Forwarded && !from.Vouched; blocked && !perhapsShared {
		return s.Limiter.Do(ctx, nil, who.counters...)
	}
	m := &Message{UserID: to.UserID, Content: content, SentimentTag: verdict.Tag, SenderHash: cmp.Or(who.hashes...)}
	if safety := to.Safety; safety.QuarantineEnabled && verdict.Held(safety.Sensitivity) || moderation.Muted(content, safety.MutedWords) {
		m.IsQuarantined, m.QuarantineReason = true, cmp.Or(verdict.Reason, moderation.ReasonHurtful)
	} else if blocked {
		m.IsQuarantined, m.QuarantineReason = true, moderation.ReasonSpam
	}
	// The limit is counted in the commit that stores the message.
	return s.Limiter.Do(ctx, func(tx *db.Tx) error { return s.store(tx, to, m) }, who.counters...)
}

// judge spends no second opinion on a message that the limit is about to refuse.
func (s *Service) judge(ctx context.Context, content string, who sender) (moderation.Verdict, error) {
	verdict := moderation.Judge(content)
	if s.SecondOpinion == nil {
		return verdict, nil
	}
	for _, counter := range who.counters {
		if full, err := s.Limiter.Full(ctx, counter); err != nil || full {
			return verdict, err
		}
	}
	return s.SecondOpinion(ctx, content, verdict), nil
}

// arrival is a message that is stored at the end of its transaction.
type arrival struct {
	to *Inbox
	m  *Message
}

type arrivalsKey int64

// store leaves most messages until the commit, where an inbox's share their round trips.
// The first that its listeners hear of is stored at once, so that a listener which
// fails for this inbox fails only its senders, and not every write of the commit.
func (s *Service) store(tx *db.Tx, to *Inbox, m *Message) (err error) {
	m.CreatedAt = db.At(s.Now())
	m.UpdatedAt = m.CreatedAt
	if m.ID, err = tx.NextID(); err != nil {
		return err
	}
	if arrivals := []arrival{{to, m}}; !m.IsQuarantined && s.heard.first(tx, to.UserID) {
		err = s.deliver(tx, arrivals)
	} else {
		db.Gather(tx, arrivalsKey(to.UserID), arrivals, s.deliver)
	}
	if err == nil && m.SenderHash == "" {
		return s.noteProxy(tx)
	}
	return err
}

// heard is the inboxes whose listeners have heard of an arrival in the latest
// transaction. It is touched only inside writes, which run one after another.
type heard struct {
	tx    *db.Tx
	users map[int64]bool
}

func (h *heard) first(tx *db.Tx, userID int64) bool {
	if h.tx != tx {
		*h = heard{tx, map[int64]bool{}}
	}
	first := !h.users[userID]
	h.users[userID] = true
	return first
}

// deliver stores one inbox's arrivals. If its account has just been deleted, they go with it.
func (s *Service) deliver(tx *db.Tx, arrivals []arrival) error {
	to := arrivals[len(arrivals)-1].to
	messages := make([]*Message, len(arrivals))
	for i, a := range arrivals {
		messages[i] = a.m
	}
	if err := insert(tx, to.UserID, messages...); errors.Is(err, db.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	tx.AfterCommit(func() { s.watchers.wake(to.UserID) })
	if messages = slices.DeleteFunc(messages, func(m *Message) bool { return m.IsQuarantined }); len(messages) == 0 {
		return nil
	}
	return s.tell(tx, to, delivered, messages...)
}
