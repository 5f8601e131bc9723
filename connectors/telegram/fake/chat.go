package fake

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// The chats that a new [Server] has.
const (
	PrivateChat int64 = 5550001111
	Group       int64 = -4000000001
	Forum       int64 = -1005550002222
	Channel     int64 = -1005550003333

	// Topic is in the Forum, and ChannelName is the Channel's public name.
	Topic       int64 = 7
	ChannelName       = "@patchbay_news"
)

// Reasons for which a chat is closed to the bot.
const (
	Blocked    = "bot was blocked by the user"
	NotStarted = "bot can't initiate conversation with a user"
	Kicked     = "bot was kicked from the group chat"
)

// Chat is a place where the bot may be asked to post. People have positive ids.
type Chat struct {
	ID int64
	// Username is a channel's public name, with its "@".
	Username string
	Topics   []int64
	// Forbidden is the reason, such as [Blocked], for refusing every message.
	Forbidden string
	// MigratedTo is the id of the supergroup that the group has become.
	MigratedTo int64
}

type chat struct {
	Chat

	lastMessageID int64
	recent        window
}

// SetChat adds a chat, or changes the one that has its id. It also adds the
// supergroup that the chat has migrated to.
func (s *Server) SetChat(c Chat) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ensure(c.ID).Chat = c
	if c.MigratedTo != 0 {
		s.ensure(c.MigratedTo)
	}
}

func (s *Server) ensure(id int64) *chat {
	c := s.find(strconv.FormatInt(id, 10))
	if c == nil {
		c = &chat{Chat: Chat{ID: id}}
		s.chats = append(s.chats, c)
	}
	return c
}

func (s *Server) find(idOrName string) *chat {
	for _, c := range s.chats {
		if idOrName == strconv.FormatInt(c.ID, 10) || strings.EqualFold(idOrName, c.Username) {
			return c
		}
	}
	return nil
}

func (c *chat) kind() string {
	switch {
	case c.ID > 0:
		return "private"
	case c.Username != "":
		return "channel"
	case c.ID < -1e12:
		return "supergroup"
	}
	return "group"
}

// EnforceLimits makes the server answer 429 beyond 30 messages a second, one a
// second in a chat, and 20 a minute in a group or a channel, by the given clock.
func (s *Server) EnforceLimits(now func() time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.now = now
}

// admit counts a message against the limits, or returns how long it must wait.
func (s *Server) admit(c *chat) time.Duration {
	if s.now == nil {
		return 0
	}
	now := s.now()
	wait := max(s.recent.wait(now, 30, time.Second), c.recent.wait(now, 1, time.Second))
	if c.ID < 0 {
		wait = max(wait, c.recent.wait(now, 20, time.Minute))
	}
	if wait == 0 {
		s.recent.add(now)
		c.recent.add(now)
	}
	return wait
}

// window is the times of the last minute's messages, oldest first.
type window []time.Time

func (w *window) add(now time.Time) {
	*w = append(slices.DeleteFunc(*w, func(at time.Time) bool { return now.Sub(at) > time.Minute }), now)
}

func (w *window) wait(now time.Time, count int, per time.Duration) time.Duration {
	if len(*w) < count {
		return 0
	}
	return max(0, per-now.Sub((*w)[len(*w)-count]))
}
