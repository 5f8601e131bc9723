package vk

import (
	"cmp"
	"context"
	"encoding/json"
	"net/url"

	"patchbay/sdk"
	"patchbay/sdk/chat"
)

const sessionKey = "long_poll"

// session is a place at VK's long-poll server. It is kept until it expires,
// because there is a daily quota on asking for one.
type session struct {
	Server string      `json:"server"`
	Key    string      `json:"key"`
	TS     json.Number `json:"ts"`
	Group  string      `json:"group"`
	// Owner stands for the access key that opened it.
	Owner string `json:"owner"`
}

// place is a poll's cursor. Its JSON is a stored format.
type place struct {
	Group string      `json:"group"`
	TS    json.Number `json:"ts"`
	// Heard is the time of the newest message, or else of the first poll.
	Heard int64 `json:"heard"`
}

func (p place) String() string {
	raw, _ := json.Marshal(p) // Its number was decoded from JSON.
	return string(raw)
}

func poll(ctx context.Context, c *conn, _ sdk.None, cursor string) (page sdk.Page[chat.Message], err error) {
	saved, err := c.Memory.Get(ctx, sessionKey)
	if err != nil {
		return page, err
	}
	var s session
	if cursor == "" || json.Unmarshal([]byte(saved), &s) != nil || s.Owner != callbackSecret(c) {
		if s, err = openSession(ctx, c); err != nil {
			return page, err
		}
	}
	var at place
	if json.Unmarshal([]byte(cursor), &at) != nil || at.Group != s.Group {
		page.Cursor = place{s.Group, s.TS, c.Now().Unix()}.String()
		return page, nil //nolint:nilerr // A cursor that is empty or of another group is a first poll.
	}

	var reply struct {
		TS      json.Number `json:"ts"`
		Failed  int         `json:"failed"`
		Updates []update    `json:"updates"`
	}
	query := url.Values{"act": {"a_check"}, "key": {s.Key}, "ts": {at.TS.String()}, "wait": {"25"}}
	if err := c.DoJSON(ctx, sdk.Request{URL: s.Server + "?" + query.Encode()}, &reply); err != nil {
		return page, err
	}
	// Failure 1 comes with a new position, 2 wants a new key, and 3 needs both.
	switch {
	case reply.Failed > 1:
		if s, err = openSession(ctx, c); reply.Failed > 2 {
			reply.TS = s.TS
		}
	case reply.TS == "":
		err = c.BadReply(false)
	}
	if err == nil && reply.Failed != 0 && reply.TS != "" { // What came before that position is lost.
		page.Events, err = missed(ctx, c, at.Heard)
	}
	if err != nil {
		return page, err
	}
	for _, u := range reply.Updates {
		page.Events = append(page.Events, u.events()...)
	}
	for _, e := range page.Events {
		at.Heard = max(at.Heard, e.Data.SentAt.Unix())
	}
	at.TS = cmp.Or(reply.TS, at.TS)
	page.Cursor = at.String()
	page.Events, err = named(ctx, c, page.Events)
	return page, err
}

// openSession switches long polling on. If it is on already, its version stays,
// since another program may be reading it too.
func openSession(ctx context.Context, c *conn) (session, error) {
	account, err := community(ctx, c)
	if err != nil {
		return session{}, err
	}
	current, err := call[struct {
		Enabled bool           `json:"is_enabled"`
		Events  map[string]int `json:"events"`
	}](ctx, c, "groups.getLongPollSettings", params{"group_id": account.ID})
	wanted := params{"group_id": account.ID, "enabled": "1", "message_new": "1"}
	if !current.Enabled {
		wanted["api_version"] = version
	}
	if err == nil && (!current.Enabled || current.Events["message_new"] == 0) {
		_, err = call[int](ctx, c, "groups.setLongPollSettings", wanted)
	}
	if err != nil {
		return session{}, err
	}
	s, err := call[session](ctx, c, "groups.getLongPollServer", params{"group_id": account.ID})
	if err != nil {
		return s, err
	}
	s.Group, s.Owner = account.ID, callbackSecret(c)
	raw, _ := json.Marshal(s) // It was just decoded.
	return s, c.Memory.Set(ctx, sessionKey, string(raw))
}
