package gcal

import (
	"context"
	"net/http"
	"net/url"
	"slices"

	"patchbay/sdk"
	"patchbay/sdk/calendar"
)

type page struct {
	TimeZone, AccessRole         string
	Items                        []event
	NextPageToken, NextSyncToken string
}

// List has no time window, so that an event's absence from a full listing means something.
func (c *client) List(ctx context.Context, cursor string, _ func(string) string) (calendar.Listing, error) {
	query := url.Values{}
	if cursor != "" {
		query.Set("syncToken", cursor)
	}
	found := newGroups(c)
	next, status, err := c.pages(ctx, query, found.add)
	switch {
	case cursor != "" && (status == http.StatusGone || status == http.StatusBadRequest):
		return c.List(ctx, "", nil)
	case err != nil:
		return calendar.Listing{}, err
	case next == "":
		return calendar.Listing{}, c.conn.BadReply(false)
	}
	return calendar.Listing{Items: found.items(cursor == ""), Full: cursor == "", Cursor: next}, nil
}

// pages visits every event that a query finds. Only a missing page token ends
// the list, since a page may be empty while more follow.
func (c *client) pages(ctx context.Context, query url.Values, visit func(*event)) (syncToken string, status int, err error) {
	query.Set("maxResults", "2500")
	query.Set("showDeleted", "true")
	query.Set("fields", "timeZone,accessRole,nextPageToken,nextSyncToken,items("+eventFields+")")
	for {
		p, status, err := c.page(ctx, query)
		if err != nil {
			return "", status, err
		}
		for i := range p.Items {
			visit(&p.Items[i])
		}
		if p.NextPageToken == "" {
			return p.NextSyncToken, status, nil
		}
		query.Set("pageToken", p.NextPageToken)
	}
}

func (c *client) page(ctx context.Context, query url.Values) (p page, status int, err error) {
	status, err = call(ctx, c.conn, sdk.Request{URL: c.events + "?" + query.Encode()}, &p)
	switch {
	case status == http.StatusNotFound || status == http.StatusForbidden:
		return p, status, because(c.closed(), err)
	case err != nil:
		return p, status, err
	case p.AccessRole == "freeBusyReader" || p.AccessRole == "none":
		return p, status, c.closed() // Its events would come with their text blanked.
	}
	if _, err := calendar.LoadZone(p.TimeZone); err == nil && p.TimeZone != "" {
		c.zone = p.TimeZone
	}
	c.seen = true
	return p, status, nil
}

// see makes sure that the calendar is there and that its zone is known. It
// costs nothing after a listing.
func (c *client) see(ctx context.Context) (err error) {
	if !c.seen {
		_, _, err = c.page(ctx, url.Values{"maxResults": {"1"}, "fields": {"timeZone,accessRole"}})
	}
	return err
}

// learnZone asks for the calendar's zone only for an event that has none of its own.
func (c *client) learnZone(ctx context.Context, e *event) error {
	if _, err := calendar.LoadZone(e.Start.TimeZone); e.Start.DateTime == "" || e.Start.TimeZone != "" && err == nil {
		return nil
	}
	return c.see(ctx)
}

// Get gives a deleted event that Google still remembers as a cancelled one.
func (c *client) Get(ctx context.Context, ref string) (calendar.Item, error) {
	master, err := c.fetch(ctx, ref)
	if err != nil || master == nil {
		return calendar.Item{Ref: ref, Gone: err == nil}, err
	}
	item := c.item(master)
	return item, c.loadExceptions(ctx, &item)
}

// fetch returns nil for an id that the calendar does not know. Google answers
// alike when the whole calendar is missing, which is an error instead.
func (c *client) fetch(ctx context.Context, id string) (*event, error) {
	var e event
	status, err := call(ctx, c.conn, sdk.Request{URL: c.events + "/" + url.PathEscape(id)}, &e)
	switch {
	case missing(status):
		return nil, c.see(ctx)
	case err != nil:
		return nil, err
	case e.ID == "":
		return nil, c.conn.BadReply(false)
	}
	return &e, c.learnZone(ctx, &e)
}

func (c *client) loadExceptions(ctx context.Context, item *calendar.Item) error {
	if len(item.Event.Recurrence) == 0 {
		return nil
	}
	_, _, err := c.pages(ctx, url.Values{"iCalUID": {item.UID}}, func(e *event) {
		if e.RecurringEventID == item.Ref {
			c.attach(item, e)
		}
	})
	return err
}

// groups gathers a listing by series. Its events come in any order, and one
// that changes meanwhile may come again.
type groups struct {
	client *client
	// list has an item with no versions for a master that has not come.
	list       []calendar.Item
	index      map[string]int
	exceptions map[string][]event
}

func newGroups(c *client) *groups {
	return &groups{client: c, index: map[string]int{}, exceptions: map[string][]event{}}
}

func (g *groups) add(e *event) {
	switch {
	case e.EventType == "workingLocation" || e.ID == "":
	case e.RecurringEventID == "":
		*g.at(e.ID) = g.alone(e)
	default:
		g.at(e.RecurringEventID)
		earlier := slices.DeleteFunc(g.exceptions[e.RecurringEventID], func(other event) bool { return other.ID == e.ID })
		g.exceptions[e.RecurringEventID] = append(earlier, *e)
	}
}

func (g *groups) at(ref string) *calendar.Item {
	i, ok := g.index[ref]
	if !ok {
		i = len(g.list)
		g.index[ref], g.list = i, append(g.list, calendar.Item{Ref: ref})
	}
	return &g.list[i]
}

func (g *groups) alone(e *event) calendar.Item {
	if e.cancelled() {
		return calendar.Item{Ref: e.ID, Gone: true}
	}
	return g.client.item(e)
}

func (g *groups) items(full bool) []calendar.Item {
	for i := range g.list {
		item := &g.list[i]
		if item.Gone {
			continue
		}
		headless := item.Versions == nil
		if item.Partial = headless || !full; headless {
			item.Versions = map[calendar.Slot]string{}
		}
		for _, e := range g.exceptions[item.Ref] {
			if g.client.attach(item, &e); headless {
				item.Strays = append(item.Strays, g.alone(&e))
			}
		}
	}
	return g.list
}
