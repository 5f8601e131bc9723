package sdk

import (
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"time"
)

// Limits on triggers that do not state their own.
const (
	DefaultDedupWindow = 30 * 24 * time.Hour
	PollTimeout        = time.Minute
)

// TriggerSpec declares a trigger that a flow configures with a Cfg and whose
// events hold an Out. It has Receive or Poll or both, or else Next, or else it
// is built into Patchbay, which then emits its events itself.
//
// With Subscribe and Poll, the platform subscribes if it has a public HTTPS
// address, and otherwise polls once for each connection. With Receive and Poll
// but no Subscribe it always polls, to catch what the webhook misses.
type TriggerSpec[S, Cfg, Out any] struct {
	Key, Name, Description string
	// Sample is a typical event, for previews.
	Sample Out
	Dedup  *Dedup
	// Needs names optional connection settings that this trigger requires, if
	// the flow gives it a connection. Anonymous lets a flow give it none, and
	// its settings are then the zero S.
	Needs     []string
	Anonymous bool
	// Timed says that the clock fires it, so that it has no events while its flow is
	// off. A trigger that has Next is.
	Timed bool

	// Check refuses flow settings that their tags allow but that cannot work.
	Check func(cfg Cfg) error

	// AcceptsGET lets Receive see GET requests too.
	AcceptsGET bool
	// Receive verifies and parses a webhook. It runs before the reply, so it
	// cannot call out. An error of [KindAuth] answers 401, and one of
	// [KindValidation] 400.
	Receive func(ctx context.Context, c *Conn[S], cfg Cfg, req *Webhook) (Receipt[Out], error)
	// Confirm checks or completes a stored event against the provider's API,
	// and returns the events that are real. Only those claim their keys. It is
	// retried and held like a step, and is not called for polled events.
	Confirm func(ctx context.Context, c *Conn[S], cfg Cfg, event Event[Out]) ([]Event[Out], error)
	// Subscribe has the provider send webhooks to url, and returns whatever
	// Unsubscribe needs to undo that. A connection has one subscription, which
	// must cover all of the connector's triggers, and may be made again;
	// its cfg is the zero Cfg.
	Subscribe   func(ctx context.Context, c *Conn[S], cfg Cfg, url string) (string, error)
	Unsubscribe func(ctx context.Context, c *Conn[S], cfg Cfg, subscription string) error

	// Poll returns what is new since the cursor. The first poll, whose cursor is
	// empty, only finds the starting point: its events are dropped, and the
	// cursor that it returns must not be empty.
	Poll    func(ctx context.Context, c *Conn[S], cfg Cfg, cursor string) (Page[Out], error)
	Polling *Polling

	// Next returns a schedule's first event after a time, and when it is due.
	Next func(cfg Cfg, after time.Time) (time.Time, Out, error)

	// Options lists, for a field of Cfg, the choices that the account offers.
	Options map[string]OptionsFunc[S, Cfg]
}

// Webhook is an incoming request, already read within [MaxBody].
type Webhook struct {
	// Method is GET only for a trigger that accepts it; empty means POST.
	Method string
	Query  url.Values
	Header http.Header
	Body   []byte
}

// Event is something that happened at the provider.
type Event[T any] struct {
	// Key is the same for every delivery of one event. Without one, every
	// delivery is an event.
	Key string
	// Window is how long the key is remembered, if not as [Dedup] says.
	Window time.Duration
	Data   T
	// Extra holds fields that are passed through beside those of Data, which
	// win where both have a name.
	Extra Values
	// Ignored is a sentence that says why the event starts nothing, such as that
	// a payment was cancelled. The event is then shown as filtered out.
	Ignored string
}

// Receipt is what one webhook held, and the answer to give once that is stored.
type Receipt[T any] struct {
	Events  []Event[T]
	Bounces []Bounce
	// Ping marks a provider's check that the address answers.
	Ping  bool
	Reply Reply
}

// Bounce is a provider's word that a call which it accepted has failed after all.
// The step that made the call fails, and can be replayed.
type Bounce struct {
	// Reference is the call's [Env.Reference].
	Reference string
	Cause     *Error
}

// Reply is the body of a 200 answer, in the provider's own words.
type Reply struct {
	ContentType string
	Body        string
}

// Page is the result of one poll.
type Page[T any] struct {
	Events []Event[T]
	// Cursor is saved in the transaction that stores the events.
	Cursor string
	// More asks for another poll at once.
	More bool
}

// Dedup describes what a trigger's event keys are made of.
type Dedup struct {
	Strategy    DedupStrategy `json:"strategy"`
	Field       string        `json:"field,omitempty"`
	WindowHours int           `json:"windowHours,omitempty"`
}

// DedupStrategy says whether a key is the provider's id or a content hash.
type DedupStrategy string

// The strategies.
const (
	DedupEventID DedupStrategy = "event_id"
	DedupHash    DedupStrategy = "hash"
)

// Polling says how often a trigger may poll.
type Polling struct {
	DefaultIntervalMinutes int `json:"defaultIntervalMinutes"`
	MinIntervalMinutes     int `json:"minIntervalMinutes"`
	// Continuous says that a poll waits for news, so the next follows at once.
	Continuous bool `json:"continuous,omitempty"`
}

// TriggerType says how a trigger's events usually arrive.
type TriggerType string

// The trigger types.
const (
	TriggerWebhook  TriggerType = "webhook"
	TriggerPolling  TriggerType = "polling"
	TriggerSchedule TriggerType = "schedule"
	TriggerBuiltIn  TriggerType = "built_in"
)

// TriggerOf is any [TriggerSpec] for settings of type S.
type TriggerOf[S any] interface{ trigger(S) *Trigger }

// Trigger is a defined trigger: its entry in the manifest, and its code behind
// the guarantees that [Connector] describes. The events that it returns have
// their Window set and their Extra merged into Data.
type Trigger struct {
	Key            string      `json:"key"`
	Name           string      `json:"name"`
	Description    string      `json:"description"`
	Type           TriggerType `json:"type"`
	Sample         Values      `json:"sample"`
	SettingsSchema Schema      `json:"settingsSchema"`
	OutputSchema   Schema      `json:"outputSchema"`
	Dedup          *Dedup      `json:"dedup,omitempty"`
	Polling        *Polling    `json:"polling,omitempty"`

	Needs      []string `json:"-"`
	Anonymous  bool     `json:"-"`
	AcceptsGET bool     `json:"-"`
	Timed      bool     `json:"-"`

	// Check takes settings that have passed the SettingsSchema.
	Check func(cfg json.RawMessage) error                                       `json:"-"`
	Next  func(cfg json.RawMessage, after time.Time) (time.Time, Values, error) `json:"-"`

	Receive     TriggerFunc[*Webhook, Receipt[Values]]      `json:"-"`
	Confirm     TriggerFunc[Event[Values], []Event[Values]] `json:"-"`
	Subscribe   TriggerFunc[string, string]                 `json:"-"`
	Unsubscribe TriggerFunc[string, None]                   `json:"-"`
	Poll        TriggerFunc[string, Page[Values]]           `json:"-"`
	Options     map[string]Lister                           `json:"-"`
}

// TriggerFunc is the untyped form of a trigger's function, with the flow's
// settings for the trigger as JSON.
type TriggerFunc[In, Out any] func(ctx context.Context, env *Env, cfg json.RawMessage, in In) (Out, error)

func (s TriggerSpec[S, Cfg, Out]) trigger(S) *Trigger {
	sample, _ := convert[Values](s.Sample) // Validate reports a sample that is missing.
	t := &Trigger{
		Key: s.Key, Name: s.Name, Description: s.Description, Type: TriggerBuiltIn,
		Sample: sample, SettingsSchema: SchemaOf[Cfg](), OutputSchema: SchemaOf[Out](),
		Dedup: s.Dedup, Polling: s.Polling, Needs: s.Needs, Anonymous: s.Anonymous,
		AcceptsGET: s.AcceptsGET, Timed: s.Timed || s.Next != nil, Check: checker(s.Check),
	}
	t.Options = bindOptions(t.SettingsSchema, s.Options)
	if s.Next != nil {
		t.Type, t.Next = TriggerSchedule, s.next
	}
	if s.Poll != nil {
		t.Type, t.Poll = TriggerPolling, bindTrigger(PollTimeout, s.poll)
	}
	if s.Receive != nil {
		t.Type, t.Receive = TriggerWebhook, bindTrigger(DefaultTimeout, s.receive)
	}
	if t.Type == TriggerPolling && s.Polling != nil && !s.Polling.Continuous {
		t.offerInterval()
	}
	if s.Confirm != nil {
		t.Confirm = bindTrigger(DefaultTimeout, s.confirm)
	}
	if s.Subscribe != nil {
		t.Subscribe = bindTrigger(DefaultTimeout, s.Subscribe)
	}
	if s.Unsubscribe != nil {
		t.Unsubscribe = bindTrigger(DefaultTimeout, func(ctx context.Context, c *Conn[S], cfg Cfg, id string) (None, error) {
			return None{}, s.Unsubscribe(ctx, c, cfg, id)
		})
	}
	return t
}

func (s TriggerSpec[S, Cfg, Out]) next(raw json.RawMessage, after time.Time) (at time.Time, data Values, err error) {
	defer survive(&err)
	cfg, err := Decode[Cfg](raw)
	if err != nil {
		return at, nil, err
	}
	at, out, err := s.Next(cfg, after)
	if err == nil {
		data, err = convert[Values](out)
	}
	return at, data, err
}

func (s TriggerSpec[S, Cfg, Out]) receive(ctx context.Context, c *Conn[S], cfg Cfg, req *Webhook) (Receipt[Values], error) {
	receipt, err := s.Receive(ctx, c, cfg, req)
	if err != nil {
		return Receipt[Values]{}, err
	}
	events, err := s.untyped(receipt.Events)
	return Receipt[Values]{Events: events, Bounces: receipt.Bounces, Ping: receipt.Ping, Reply: receipt.Reply}, err
}

func (s TriggerSpec[S, Cfg, Out]) poll(ctx context.Context, c *Conn[S], cfg Cfg, cursor string) (Page[Values], error) {
	page, err := s.Poll(ctx, c, cfg, cursor)
	if err != nil {
		return Page[Values]{}, err
	}
	events, err := s.untyped(page.Events)
	return Page[Values]{Events: events, Cursor: page.Cursor, More: page.More}, err
}

func (s TriggerSpec[S, Cfg, Out]) confirm(ctx context.Context, c *Conn[S], cfg Cfg, event Event[Values]) ([]Event[Values], error) {
	data, err := convert[Out](event.Data)
	if err != nil {
		return nil, err
	}
	events, err := s.Confirm(ctx, c, cfg, Event[Out]{Key: event.Key, Window: event.Window, Data: data})
	if err != nil {
		return nil, err
	}
	return s.untyped(events)
}

func (s TriggerSpec[S, Cfg, Out]) untyped(typed []Event[Out]) ([]Event[Values], error) {
	window := DefaultDedupWindow
	if s.Dedup != nil && s.Dedup.WindowHours > 0 {
		window = time.Duration(s.Dedup.WindowHours) * time.Hour
	}
	events := make([]Event[Values], len(typed))
	for i, event := range typed {
		data, err := convert[Values](event.Data)
		if err != nil {
			return nil, err
		}
		events[i] = Event[Values]{Key: event.Key, Window: window, Data: data, Ignored: event.Ignored}
		if event.Window > 0 {
			events[i].Window = event.Window
		}
		if len(event.Extra) > 0 {
			events[i].Data = maps.Clone(event.Extra)
			maps.Copy(events[i].Data, data)
		}
	}
	return events, nil
}

func bindTrigger[S, Cfg, In, Out any](
	timeout time.Duration, fn func(context.Context, *Conn[S], Cfg, In) (Out, error),
) TriggerFunc[In, Out] {
	return func(ctx context.Context, env *Env, cfg json.RawMessage, in In) (Out, error) {
		return bindJSON(timeout, func(ctx context.Context, c *Conn[S], cfg Cfg) (Out, error) {
			return fn(ctx, c, cfg, in)
		})(ctx, env, cfg)
	}
}
