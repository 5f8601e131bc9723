package api

import (
	"cmp"
	"context"
	"time"

	"patchbay/internal/inbox"
)

// Sender names a sender by a message's senderHash.
type Sender struct {
	SenderHash string `json:"senderHash"`
}

// BlockedSender is a sender whose messages are dropped.
type BlockedSender struct {
	Hash      string    `json:"hash"`
	BlockedAt time.Time `json:"blockedAt,omitzero" required:"false" doc:"Absent for a block that was imported without a date."`
}

func (a *API) inboxBlocks(s *inbox.Service) {
	// list answers with the blocks as they are, unless a change to them has failed.
	list := func(ctx context.Context, c *call, err error) (*reply[List[BlockedSender]], error) {
		if err != nil {
			return nil, err
		}
		all, err := s.Blocked(ctx, c.User.ID)
		return wholeList(all, func(b inbox.BlockedSender) BlockedSender { return BlockedSender{b.Hash, b.BlockedAt.UTC()} }), err
	}
	handle(a, ownInbox("GET /api/block-sender", "List blocked senders"),
		func(ctx context.Context, c *call, _ *none) (*reply[List[BlockedSender]], error) {
			return list(ctx, c, nil)
		})
	handle(a, ownInbox("POST /api/block-sender", "Block a sender"),
		func(ctx context.Context, c *call, in *struct{ Body Sender }) (*reply[List[BlockedSender]], error) {
			return list(ctx, c, s.Block(ctx, c.User.ID, in.Body.SenderHash))
		})

	type unblocking struct {
		SenderHash string `query:"senderHash" doc:"For clients that cannot send a body with DELETE."`
		Body       *Sender
	}
	unblock := ownInbox("DELETE /api/block-sender", "Unblock a sender")
	unblock.Description = `The hash "ALL" lifts every block.`
	handle(a, unblock, func(ctx context.Context, c *call, in *unblocking) (*reply[List[BlockedSender]], error) {
		return list(ctx, c, s.Unblock(ctx, c.User.ID, cmp.Or(in.Body, &Sender{in.SenderHash}).SenderHash))
	})
}
