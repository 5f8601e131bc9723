package fake

import (
	"net/http"
)

type update struct {
	ID      int64 `json:"update_id"`
	Message struct {
		Chat map[string]any `json:"chat"`
		Text string         `json:"text"`
	} `json:"message"`
}

// Hear has someone write to the bot, in a chat of the given name.
func (s *Server) Hear(chatID int64, name, text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	u := update{ID: 700_000_001 + int64(len(s.updates))}
	u.Message.Text, u.Message.Chat = text, map[string]any{"id": chatID, "type": s.ensure(chatID).kind(), "title": name}
	if chatID > 0 {
		u.Message.Chat = map[string]any{"id": chatID, "type": "private", "first_name": name}
	}
	s.updates = append(s.updates, u)
}

// SetWebhook stands for another program taking the bot's updates.
func (s *Server) SetWebhook(url string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.webhook = url
}

func (s *Server) getUpdates() reply {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.webhook != "" {
		return refuse(http.StatusConflict, "can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first")
	}
	return reply{OK: true, Result: append([]update{}, s.updates[:min(len(s.updates), 100)]...)}
}
