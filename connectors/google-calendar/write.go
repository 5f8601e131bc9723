package gcal

import (
	"cmp"
	"context"
	"net/http"
	"net/url"

	"patchbay/sdk"
	"patchbay/sdk/calendar"
)

// quietly keeps Google from writing to an event's guests.
const quietly = "?sendUpdates=none"

// Create names the event by its ref alone, since Google takes an id or a UID but not both.
func (c *client) Create(ctx context.Context, ref, _ string, e calendar.Event) (calendar.Item, error) {
	if c.Ref(ref) != ref {
		// Google made this id, and takes none like it from us. Only its own event can come back under it.
		item, err := c.Get(ctx, ref)
		if err == nil && item.Gone {
			err = sdk.ErrRefTaken
		}
		return calendar.Item{}, cmp.Or[error](err, sdk.ErrStale)
	}
	if e.When.Zone == "" && !e.When.AllDay {
		if err := c.see(ctx); err != nil { // The event is going to be in the calendar's zone.
			return calendar.Item{}, err
		}
	}
	b := bodyOf(e.Details, detailFields)
	if b["id"] = ref; len(e.Recurrence) > 0 {
		b.setSeriesWhen(e.When)
		b.setRecurrence(e.Recurrence, nil)
	}
	stored, status, err := c.store(ctx, sdk.Request{URL: c.events + quietly, JSON: b.withoutNulls()})
	switch {
	case status == http.StatusConflict:
		return calendar.Item{}, sdk.ErrStale
	case status == http.StatusNotFound || status == http.StatusForbidden:
		return calendar.Item{}, because(c.closed(), err)
	case err != nil:
		return calendar.Item{}, c.refusal(status, err)
	}
	return c.item(stored), nil
}

// Delete takes a series' exceptions with it.
func (c *client) Delete(ctx context.Context, item calendar.Item) error {
	_, err := c.remove(ctx, item.Ref, item.Versions[calendar.Whole])
	return err
}

// remove also reports whether there was anything to remove.
func (c *client) remove(ctx context.Context, id, etag string) (found bool, err error) {
	if etag == "" {
		return false, sdk.ErrStale
	}
	status, err := call(ctx, c.conn, c.conditional(http.MethodDelete, id, etag), nil)
	if missing(status) {
		return false, nil
	}
	return true, c.refusal(status, err)
}

// patch never writes without a version to hold Google to.
func (c *client) patch(ctx context.Context, id, etag string, b body) (stored *event, status int, err error) {
	if etag == "" {
		return nil, 0, sdk.ErrStale
	}
	req := c.conditional(http.MethodPatch, id, etag)
	req.JSON = b
	if stored, status, err = c.store(ctx, req); err != nil {
		return nil, status, c.refusal(status, err)
	}
	return stored, status, c.learnZone(ctx, stored)
}

func (c *client) conditional(method, id, etag string) sdk.Request {
	return sdk.Request{Method: method, URL: c.events + "/" + url.PathEscape(id) + quietly, Header: http.Header{"If-Match": {etag}}}
}

func (c *client) store(ctx context.Context, req sdk.Request) (stored *event, status int, err error) {
	stored = new(event)
	if status, err = call(ctx, c.conn, req, stored); err == nil && stored.ID == "" {
		err = c.conn.BadReply(true)
	}
	return stored, status, err
}

// refusal explains why a write to one event failed, if it did.
func (c *client) refusal(status int, err error) error {
	switch {
	case status == http.StatusPreconditionFailed || missing(status):
		return sdk.ErrStale
	case status == http.StatusForbidden:
		return because(c.conn.Errorf(sdk.KindValidation, "FORBIDDEN", "Google does not let the connected account change this event. It may be someone else's, or the calendar may be read-only."), err)
	case status == http.StatusBadRequest:
		return because(c.conn.Errorf(sdk.KindValidation, "REJECTED", "Google does not accept the event as it is."), err)
	}
	return err
}
