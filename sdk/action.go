package sdk

import (
	"cmp"
	"context"
	"encoding/json"
	"time"
)

// ActionSpec declares an action that takes an In and gives an Out.
type ActionSpec[S, In, Out any] struct {
	Key, Name, Description string
	// Sample is a typical result, for previews.
	Sample Out
	// Needs names optional connection settings that this action requires.
	Needs []string

	// Run makes the call.
	Run func(ctx context.Context, c *Conn[S], in In) (Out, error)
	// Timeout bounds Run. The default is [DefaultTimeout].
	Timeout time.Duration
	// Requests is how many requests one Run counts for against the
	// connection's rate limit. The default is 1.
	Requests int

	// Idempotent says that repeating Run with the same [Env.IdempotencyKey]
	// has no further effect. KeyLifetime is how long the provider remembers a
	// key; zero means without end.
	Idempotent  bool
	KeyLifetime time.Duration

	// Lookup finds what a Run of unknown outcome made, by the same
	// [Env.IdempotencyKey]. It returns [ErrNotApplied] if it is sure that there
	// is nothing.
	Lookup func(ctx context.Context, c *Conn[S], in In) (Out, error)
	// Settle is how long such a Run gets to finish before it is looked up or
	// repeated. With a Lookup the default is [DefaultSettle].
	Settle time.Duration

	// Check refuses input that its tags allow but that cannot work.
	Check func(in In) error
	// Split cuts an input that is too large for one call into parts. It must
	// be deterministic. The platform runs the parts in order, each with its own
	// idempotency key and turn at the rate limit, resumes at the part that
	// failed, and keeps the first part's result.
	Split func(in In) []In
	// Recipient names the chat, sheet or customer that the input is for.
	Recipient func(in In) Recipient
	// Note says something about an input for its preview, such as what it costs.
	Note func(in In) Phrase
	// Options lists, for an input field, the choices that the account offers.
	// For a field of type json they are its keys, such as a sheet's columns.
	// The input holds whatever the user has filled in so far.
	Options map[string]OptionsFunc[S, In]
}

// DefaultSettle is how long a provider gets to finish a write before a look-up.
const DefaultSettle = 10 * time.Second

// OptionsFunc lists the choices for one field.
type OptionsFunc[S, In any] func(ctx context.Context, c *Conn[S], in In) ([]Option, error)

// Recipient is a destination within a connection. Calls to one recipient go
// one at a time, oldest first, and within its limits.
type Recipient struct {
	Key    string
	Limits []Limit
}

// ActionOf is any [ActionSpec] for settings of type S.
type ActionOf[S any] interface{ action(S) *Action }

// Action is a defined action: its entry in the manifest, and its code behind
// the guarantees that [Connector] describes. Inputs and outputs are JSON.
type Action struct {
	Key          string          `json:"key"`
	Name         string          `json:"name"`
	Description  string          `json:"description"`
	InputSchema  Schema          `json:"inputSchema"`
	OutputSchema Schema          `json:"outputSchema"`
	Idempotent   bool            `json:"idempotent"`
	TimeoutMs    int64           `json:"timeoutMs"`
	SampleResult json.RawMessage `json:"sampleResult,omitempty"`

	Needs       []string      `json:"-"`
	Requests    int           `json:"-"`
	KeyLifetime time.Duration `json:"-"`
	Settle      time.Duration `json:"-"`

	// Run and Lookup take one of a [Plan]'s parts.
	Run     CallFunc          `json:"-"`
	Lookup  CallFunc          `json:"-"`
	Options map[string]Lister `json:"-"`

	check func(input json.RawMessage) error
	plan  func(input json.RawMessage) (Plan, error)
}

// CallFunc is the untyped form of an action's Run or Lookup.
type CallFunc func(ctx context.Context, env *Env, input json.RawMessage) (json.RawMessage, error)

// Lister is the untyped form of an [OptionsFunc].
type Lister func(ctx context.Context, env *Env, input json.RawMessage) ([]Option, error)

// Plan is the calls that one input comes to.
type Plan struct {
	Parts     []json.RawMessage
	Recipient Recipient
	Note      Phrase
}

// Clean validates mapped values and returns the action's input.
func (a *Action) Clean(values Values) (json.RawMessage, error) {
	clean, err := a.InputSchema.Clean(values)
	if err != nil {
		return nil, err
	}
	input, err := Encode(clean)
	if err != nil {
		return nil, err
	}
	return input, a.check(input)
}

// Plan returns the calls for an input from [Action.Clean]: at least one.
func (a *Action) Plan(input json.RawMessage) (plan Plan, err error) {
	if a.plan == nil {
		return Plan{Parts: []json.RawMessage{input}}, nil
	}
	defer survive(&err)
	return a.plan(input)
}

func (s ActionSpec[S, In, Out]) action(S) *Action {
	timeout := cmp.Or(s.Timeout, DefaultTimeout)
	sample, _ := Encode(s.Sample) // Validate reports a sample that is missing.
	a := &Action{
		Key: s.Key, Name: s.Name, Description: s.Description,
		InputSchema: SchemaOf[In](), OutputSchema: SchemaOf[Out](),
		Idempotent: s.Idempotent, TimeoutMs: timeout.Milliseconds(), SampleResult: sample,
		Needs: s.Needs, Requests: cmp.Or(s.Requests, 1),
		KeyLifetime: s.KeyLifetime, Settle: s.Settle,
		Run: bindCall(timeout, s.Run), Lookup: bindCall(timeout, s.Lookup),
		check: checker(s.Check), plan: s.plan,
	}
	if s.Lookup != nil {
		a.Settle = cmp.Or(s.Settle, DefaultSettle)
	}
	a.Options = bindOptions(a.InputSchema, s.Options)
	return a
}

func (s ActionSpec[S, In, Out]) plan(input json.RawMessage) (Plan, error) {
	plan := Plan{Parts: []json.RawMessage{input}}
	if s.Split == nil && s.Recipient == nil && s.Note == nil {
		return plan, nil
	}
	in, err := Decode[In](input)
	if err != nil {
		return plan, err
	}
	if s.Recipient != nil {
		plan.Recipient = s.Recipient(in)
	}
	if s.Note != nil {
		plan.Note = s.Note(in)
	}
	if s.Split == nil {
		return plan, nil
	}
	plan.Parts = nil
	for _, part := range s.Split(in) {
		raw, err := Encode(part)
		if err != nil {
			return plan, err
		}
		plan.Parts = append(plan.Parts, raw)
	}
	if len(plan.Parts) == 0 {
		return plan, Errorf(KindValidation, CodeMissingValue, "There is nothing to send.")
	}
	return plan, nil
}

func bindCall[S, In, Out any](timeout time.Duration, fn func(context.Context, *Conn[S], In) (Out, error)) CallFunc {
	if fn == nil {
		return nil
	}
	return bindJSON(timeout, func(ctx context.Context, c *Conn[S], in In) (json.RawMessage, error) {
		out, err := fn(ctx, c, in)
		if err != nil {
			return nil, err
		}
		raw, err := Encode(out)
		if err != nil {
			return nil, err
		}
		return c.Secrets.redactJSON(raw)
	})
}

// bindOptions also marks the fields of the schema that have a lister.
func bindOptions[S, In any](schema Schema, typed map[string]OptionsFunc[S, In]) map[string]Lister {
	listers := make(map[string]Lister, len(typed))
	for key, list := range typed {
		listers[key] = bindJSON(DefaultTimeout, list)
		if field := schema.Field(key); field != nil {
			field.AccountOptions = true
		}
	}
	return listers
}
