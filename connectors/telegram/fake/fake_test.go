package fake_test

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"patchbay/connectors/telegram/fake"
)

type params = map[string]any

type answer struct {
	Status      int
	Description string
	Parameters  struct {
		RetryAfter int `json:"retry_after"`
	}
}

func post(t *testing.T, s *fake.Server, path string, p params) answer {
	t.Helper()
	body, err := json.Marshal(p)
	if err != nil {
		t.Fatal(err)
	}
	req := httptest.NewRequestWithContext(t.Context(), http.MethodPost, path, strings.NewReader(string(body)))
	req.Header.Set("Content-Type", "application/json")
	w := httptest.NewRecorder()
	s.ServeHTTP(w, req)
	a := answer{Status: w.Code}
	if err := json.Unmarshal(w.Body.Bytes(), &a); err != nil {
		t.Fatal(err)
	}
	return a
}

const sendPath = "/bot" + fake.Token + "/sendMessage"

func TestRefusesText(t *testing.T) {
	for _, tc := range []struct{ name, text, want string }{
		{"stray bracket", "1 < 2", `unsupported start tag ""`},
		{"line break tag", "a<br>b", `unsupported start tag "br"`},
		{"address in brackets", "<ann@example.com>", "unsupported start tag"},
		{"never closed", "<b>a", "can't find end tag"},
		{"never opened", "a</b>", "unexpected end tag"},
		{"mis-nested", "<b><i>a</b></i>", "unmatched end tag"},
		{"cut in a start tag", `a<a href="x`, "unclosed start tag"},
		{"cut in an end tag", "<b>a</b", "unclosed end tag"},
		{"bare span", "<span>a</span>", "must have class"},
		{"emoji without an id", "<tg-emoji>a</tg-emoji>", "custom emoji"},
		{"blank", "<b> \n\u200b</b>", "message text is empty"},
		{"too many units", strings.Repeat("😀", 2048) + "a", "message is too long"},
		{"too many bytes", strings.Repeat("<b></b>", 5000) + "a", "text is too long"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			s := fake.New()
			got := post(t, s, sendPath, params{"chat_id": fake.Group, "text": tc.text, "parse_mode": "HTML"})
			if got.Status != http.StatusBadRequest || !strings.Contains(got.Description, tc.want) || s.Messages.Len() > 0 {
				t.Errorf("got %+v and %d messages, want a 400 with %q and none", got, s.Messages.Len(), tc.want)
			}
		})
	}
}

func TestRefusesRequest(t *testing.T) {
	for _, tc := range []struct {
		name, path string
		params     params
		want       string
	}{
		{"malformed token", "/botbot" + fake.Token + "/getMe", nil, "Not Found"},
		{"wrong token", "/bot1:other/getMe", nil, "Unauthorized"},
		{"unknown method", "/bot" + fake.Token + "/sendFax", nil, "Not Found"},
		{"no chat", sendPath, params{"text": "a"}, "Bad Request: chat_id is empty"},
		{"unknown mode", sendPath, params{"chat_id": fake.Group, "text": "a", "parse_mode": "plain"}, "Bad Request: unsupported parse_mode"},
		{"general topic", sendPath, params{"chat_id": fake.Forum, "text": "a", "message_thread_id": 1}, "Bad Request: message thread not found"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := post(t, fake.New(), tc.path, tc.params); got.Description != tc.want {
				t.Errorf("got %+v, want %q", got, tc.want)
			}
		})
	}
}

func TestRecordsWhatReadersSee(t *testing.T) {
	s := fake.New()
	post(t, s, sendPath, params{
		"chat_id": fake.ChannelName, "parse_mode": "html",
		"text": `😀<B>a<a href='https://example.com/?a=1&amp;b=2'>&lt;&#39;&#x41;</a></B>&nbsp;`,
	})
	want := []fake.Message{{ID: 1, ChatID: fake.Channel, Text: "😀a<'A&nbsp;", Entities: []fake.Entity{
		{Type: "bold", Offset: 2, Length: 4},
		{Type: "text_link", Offset: 3, Length: 3, URL: "https://example.com/?a=1&b=2"},
	}}}
	if diff := cmp.Diff(want, s.Messages.All()); diff != "" {
		t.Errorf("messages (-want +got):\n%s", diff)
	}
}

func TestRevokeAndRestore(t *testing.T) {
	s := fake.New()
	s.Revoke()
	revoked := post(t, s, "/bot"+fake.Token+"/getMe", nil)
	s.Restore()
	restored := post(t, s, "/bot"+fake.Token+"/getMe", nil)
	if revoked.Status != http.StatusUnauthorized || restored.Status != http.StatusOK {
		t.Errorf("got %d and then %d, want 401 and then 200", revoked.Status, restored.Status)
	}
}

func TestEnforceLimits(t *testing.T) {
	for _, tc := range []struct {
		name           string
		chat           func(n int64) int64
		gap            time.Duration
		accepted, wait int
	}{
		{"one chat", func(int64) int64 { return 1 }, 0, 1, 1},
		{"one group, a second apart", func(int64) int64 { return -1 }, time.Second, 20, 40},
		{"many chats", func(n int64) int64 { return n + 1 }, 0, 30, 1},
	} {
		t.Run(tc.name, func(t *testing.T) {
			s, now := fake.New(), time.Unix(1798761600, 0)
			s.EnforceLimits(func() time.Time { return now })
			var last answer
			for n := range int64(tc.accepted + 1) {
				s.SetChat(fake.Chat{ID: tc.chat(n)})
				last = post(t, s, sendPath, params{"chat_id": tc.chat(n), "text": "a"})
				now = now.Add(tc.gap)
			}
			if s.Messages.Len() != tc.accepted || last.Parameters.RetryAfter != tc.wait {
				t.Errorf("got %d messages and %+v, want %d and a wait of %d s", s.Messages.Len(), last, tc.accepted, tc.wait)
			}
		})
	}
}
