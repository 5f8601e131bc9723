package gcal

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"net/http"
	"net/url"
	"strings"
	"time"

	"patchbay/sdk"
	"patchbay/sdk/google"
)

const (
	api = "https://www.googleapis.com/calendar/v3/"
	// quotaPause is for Google's limit against abuse, which takes hours to lift.
	quotaPause = time.Hour
)

// client is one calendar. It serves one caller at a time.
type client struct {
	conn *google.Conn
	// events is the address of the calendar's events.
	events string
	// zone is the calendar's own once it has been seen, and the caller's until then.
	zone string
	seen bool
}

var _ sdk.Watcher = (*client)(nil)

func open(c *google.Conn, remote string, zone *time.Location) sdk.Calendar {
	return &client{conn: c, events: api + "calendars/" + url.PathEscape(calendarID(remote)) + "/events", zone: zone.String()}
}

// calendarID also reads the two links that Google's settings show beside the id.
func calendarID(remote string) string {
	remote = strings.TrimSpace(remote)
	link, err := url.Parse(remote)
	if err != nil || link.Host != "calendar.google.com" {
		return remote
	}
	shared := link.Query().Get("cid")
	if decoded, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(shared, "=")); err == nil {
		shared = string(decoded)
	}
	return cmp.Or(link.Query().Get("src"), shared, remote)
}

// Ref keeps a UID that Google would take as an id, and hashes any other.
func (*client) Ref(uid string) string {
	if len(uid) >= 5 && len(uid) <= 1024 && strings.Trim(uid, "0123456789abcdefghijklmnopqrstuv") == "" {
		return uid
	}
	sum := sha256.Sum256([]byte(uid))
	return hex.EncodeToString(sum[:])
}

// call decodes a good answer into reply, unless that is nil. The status is zero
// if there was no answer, or one that is about the account and not the request.
func call(ctx context.Context, c *google.Conn, req sdk.Request, reply any) (status int, err error) {
	resp, err := google.Do(ctx, c, req)
	switch {
	case resp == nil:
		return 0, err
	case err == nil && reply == nil:
		return resp.Status, nil
	case err == nil:
		return resp.Status, resp.Decode(reply)
	case resp.Status == http.StatusForbidden && bytes.Contains(resp.Body, []byte(`"quotaExceeded"`)):
		spent := c.Errorf(sdk.KindRateLimit, "QUOTA_EXCEEDED", "Google has limited this account for heavy use of its calendar. Patchbay will try again in an hour.")
		spent.RetryAfter = quotaPause
		return 0, because(spent, err)
	case sdk.AsError(err).Kind != sdk.KindValidation:
		return 0, err
	}
	return resp.Status, err
}

func missing(status int) bool { return status == http.StatusNotFound || status == http.StatusGone }

// because gives a clearer error what Google said.
func because(clearer *sdk.Error, cause error) error {
	clearer.Details = sdk.AsError(cause).Details
	return clearer
}

// closed explains a 403 or a 404 that is about the calendar as a whole.
func (c *client) closed() *sdk.Error {
	if robot := c.conn.Settings.Robot(); robot != "" {
		return c.conn.Errorf(sdk.KindValidation, "NO_CALENDAR", "Google does not open this calendar. Check its ID, and share it with %s, allowing changes to events.", robot)
	}
	return c.conn.Errorf(sdk.KindValidation, "NO_CALENDAR", "Google does not open this calendar. Check its ID, and that the connected account may change its events.")
}
