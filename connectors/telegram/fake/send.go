package fake

import (
	"encoding/json"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"

	"patchbay/sdk/sdkfake"
)

// Message is a post as its readers see it.
type Message struct {
	// ID is unique only within the chat.
	ID, ChatID, ThreadID int64
	// Text has no markup. White space at its ends is kept, although Telegram
	// would not show it, so that the parts of a long text can be joined.
	Text     string
	Entities []Entity
	Silent   bool
}

func (m Message) String() string { return m.Text }

type sendRequest struct {
	ChatID              json.RawMessage `json:"chat_id"` // A number or a string.
	Text                string          `json:"text"`
	ParseMode           string          `json:"parse_mode"`
	MessageThreadID     int64           `json:"message_thread_id"`
	DisableNotification bool            `json:"disable_notification"`
}

type sendResult struct {
	MessageID int64 `json:"message_id"`
	From      user  `json:"from"`
	Chat      struct {
		ID   int64  `json:"id"`
		Type string `json:"type"`
	} `json:"chat"`
	Date     int64    `json:"date"`
	Text     string   `json:"text"`
	Entities []Entity `json:"entities,omitempty"`
}

func (s *Server) sendMessage(r *http.Request) reply {
	var req sendRequest
	// Telegram finds no parameters in a JSON body that is not labelled as one.
	if strings.HasPrefix(r.Header.Get("Content-Type"), "application/json") {
		if err := json.NewDecoder(r.Body).Decode(&req); err != nil {
			return refuse(http.StatusBadRequest, "can't parse JSON object")
		}
	}
	message, err := req.message()
	if err != nil {
		return refuse(http.StatusBadRequest, err.Error())
	}
	chatID := strings.Trim(string(req.ChatID), `"`)
	if chatID == "" {
		return refuse(http.StatusBadRequest, "chat_id is empty")
	}
	return s.post(chatID, message)
}

func (req sendRequest) message() (m Message, err error) {
	m = Message{Text: req.Text, ThreadID: req.MessageThreadID, Silent: req.DisableNotification}
	if len(req.Text) > 32768 {
		return m, errors.New("text is too long")
	}
	switch strings.ToLower(req.ParseMode) {
	case "":
	case "html":
		if m.Text, m.Entities, err = parseHTML(req.Text); err != nil {
			return m, err
		}
	default:
		return m, errors.New("unsupported parse_mode")
	}
	if strings.TrimFunc(m.Text, isBlank) == "" {
		return m, errors.New("message text is empty")
	}
	// Of the ways in which Telegram may count, this is the strictest.
	if len(utf16.Encode([]rune(m.Text))) > 4096 {
		return m, errors.New("message is too long")
	}
	return m, nil
}

func isBlank(r rune) bool {
	return r < ' ' || unicode.IsSpace(r) || strings.ContainsRune("\u180e\u200b\u200c\u200d\u200e\u200f\u2800\ufeff\ufffc", r)
}

func (s *Server) post(chatID string, m Message) reply {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := s.find(chatID)
	switch {
	case c == nil:
		return refuse(http.StatusBadRequest, "chat not found")
	case c.MigratedTo != 0:
		moved := refuse(http.StatusBadRequest, "group chat was upgraded to a supergroup chat")
		moved.Parameters.MigrateToChatID = c.MigratedTo
		return moved
	case c.Forbidden != "":
		return refuse(http.StatusForbidden, c.Forbidden)
	case m.ThreadID != 0 && !slices.Contains(c.Topics, m.ThreadID):
		return refuse(http.StatusBadRequest, "message thread not found")
	}
	if wait := s.admit(c); wait > 0 {
		return retryAfter(sdkfake.Refusal{Status: http.StatusTooManyRequests, RetryAfter: wait})
	}
	c.lastMessageID++
	m.ID, m.ChatID = c.lastMessageID, c.ID
	s.Messages.Add(m)

	result := sendResult{MessageID: m.ID, From: bot, Date: time.Now().Unix(), Text: m.Text, Entities: m.Entities}
	result.Chat.ID, result.Chat.Type = c.ID, c.kind()
	return reply{OK: true, Result: result}
}
