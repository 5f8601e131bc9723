package sdk

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"runtime/debug"
	"slices"
	"time"
)

// DefaultTimeout bounds a call that states no time limit of its own.
const DefaultTimeout = 30 * time.Second

// Behavior is the code of a connector whose connection settings are an S.
// Every part is optional.
type Behavior[S any] struct {
	Triggers []TriggerOf[S]
	Actions  []ActionOf[S]
	// Calendars lets the agenda sync with the account's calendars.
	Calendars *CalendarSpec[S]
	// Check refuses settings that their tags allow but that cannot work.
	Check func(settings S) error
	// Verify proves that the credentials work, and names their account.
	Verify func(ctx context.Context, c *Conn[S]) (Account, error)
	// AuthURL returns the address of the provider's consent screen. For a
	// manifest with [OAuth2], it and the next two default to the standard's ways.
	AuthURL func(ctx context.Context, c *Conn[S], consent Consent) (string, error)
	// Exchange turns a given consent into a token.
	Exchange func(ctx context.Context, c *Conn[S], consent Consent) (Token, error)
	// Refresh replaces [Env.Token]. It returns an error of [KindAuth] only for
	// a definite refusal. The platform runs one at a time for a connection, and
	// saves the result before anything uses it.
	Refresh func(ctx context.Context, c *Conn[S]) (Token, error)
}

// Connector is a defined connector, as the platform calls it. Its functions
// are nil where the connector lacks them. They apply a time limit, survive a
// panic, and return only an [*Error] that holds no secret.
type Connector struct {
	Manifest

	Verify   func(ctx context.Context, env *Env) (Account, error)                 `json:"-"`
	AuthURL  func(ctx context.Context, env *Env, consent Consent) (string, error) `json:"-"`
	Exchange func(ctx context.Context, env *Env, consent Consent) (Token, error)  `json:"-"`
	Refresh  func(ctx context.Context, env *Env) (Token, error)                   `json:"-"`

	Calendars *Calendars `json:"-"`

	settings Schema
	check    func(settings json.RawMessage) error
}

// Define joins a manifest and its code. Mistakes in either are reported by
// [Connector.Validate].
func Define[S any](m Manifest, b Behavior[S]) *Connector {
	b.standardOAuth(m)
	c := &Connector{
		Manifest: m,
		Verify:   bind(b.Verify),
		AuthURL:  bindWith(DefaultTimeout, b.AuthURL),
		Exchange: bindWith(DefaultTimeout, b.Exchange),
		Refresh:  bind(b.Refresh),
		settings: SchemaOf[S](),
		check:    checker(b.Check),
	}
	c.Calendars = b.Calendars.define()
	c.Status = cmp.Or(m.Status, Beta)
	c.Auth = c.complete(m.Auth)
	c.OtherAuth = nil
	for _, auth := range m.OtherAuth {
		c.OtherAuth = append(c.OtherAuth, c.complete(auth))
	}
	c.AllowedHosts = append([]string{}, m.AllowedHosts...)
	c.Triggers, c.Actions = []*Trigger{}, []*Action{}
	var settings S
	for _, spec := range b.Triggers {
		c.Triggers = append(c.Triggers, spec.trigger(settings))
	}
	for _, spec := range b.Actions {
		c.Actions = append(c.Actions, spec.action(settings))
	}
	return c
}

func (c *Connector) complete(auth Auth) Auth {
	auth.Verify, auth.Issued = c.Verify != nil, auth.Issued || auth.OAuth2 != nil
	auth.Fields = slices.DeleteFunc(slices.Clone(c.settings), func(f Field) bool {
		return auth.Uses != nil && !slices.Contains(auth.Uses, f.Key)
	})
	return auth
}

// Trigger returns the trigger with the given key, or nil.
func (c *Connector) Trigger(key string) *Trigger {
	return find(c.Triggers, func(t *Trigger) bool { return t.Key == key })
}

// Action returns the action with the given key, or nil.
func (c *Connector) Action(key string) *Action {
	return find(c.Actions, func(a *Action) bool { return a.Key == key })
}

// Auths returns every way to connect, the usual one first.
func (c *Connector) Auths() []Auth {
	return append([]Auth{c.Auth}, c.OtherAuth...)
}

// CleanSettings validates a connection's settings for one of the connector's
// ways to connect, and returns them with their defaults and proper types.
func (c *Connector) CleanSettings(auth Auth, settings Values) (Values, error) {
	clean, err := auth.Fields.Clean(settings)
	if err != nil {
		return nil, err
	}
	raw, err := Encode(clean)
	if err != nil {
		return nil, err
	}
	return clean, c.check(raw)
}

func find[T any](items []*T, match func(*T) bool) *T {
	if i := slices.IndexFunc(items, match); i >= 0 {
		return items[i]
	}
	return nil
}

// checker adapts an optional check on a typed value to that value's JSON.
func checker[T any](check func(T) error) func(json.RawMessage) error {
	return func(raw json.RawMessage) (err error) {
		if check == nil {
			return nil
		}
		defer survive(&err)
		value, err := Decode[T](raw)
		if err == nil {
			err = check(value)
		}
		if err != nil {
			return AsError(err)
		}
		return nil
	}
}

// bindWith is the one door into a connector's code that has an [Env].
func bindWith[S, In, Out any](
	timeout time.Duration, fn func(context.Context, *Conn[S], In) (Out, error),
) func(context.Context, *Env, In) (Out, error) {
	if fn == nil {
		return nil
	}
	return func(ctx context.Context, env *Env, in In) (out Out, err error) {
		ctx, cancel := context.WithTimeout(ctx, timeout)
		defer cancel()
		defer func() {
			if err != nil {
				err = env.Secrets.redactError(AsError(err))
			}
		}()
		defer survive(&err)
		settings, err := Decode[S](env.RawSettings)
		if err != nil {
			return out, err
		}
		return fn(ctx, &Conn[S]{Env: env, Settings: settings}, in)
	}
}

func bind[S, Out any](fn func(context.Context, *Conn[S]) (Out, error)) func(context.Context, *Env) (Out, error) {
	if fn == nil {
		return nil
	}
	bound := bindWith(DefaultTimeout, func(ctx context.Context, c *Conn[S], _ None) (Out, error) { return fn(ctx, c) })
	return func(ctx context.Context, env *Env) (Out, error) { return bound(ctx, env, None{}) }
}

// bindJSON is bindWith for a function whose input is stored as JSON.
func bindJSON[S, In, Out any](
	timeout time.Duration, fn func(context.Context, *Conn[S], In) (Out, error),
) func(context.Context, *Env, json.RawMessage) (Out, error) {
	return bindWith(timeout, func(ctx context.Context, c *Conn[S], raw json.RawMessage) (out Out, err error) {
		in, err := Decode[In](raw)
		if err != nil {
			return out, err
		}
		return fn(ctx, c, in)
	})
}

// survive turns a panic into an error. It must be deferred directly.
func survive(err *error) {
	if cause := recover(); cause != nil {
		e := Errorf(KindInternal, CodePanic, "The connector crashed: %v", cause)
		e.Stack = string(debug.Stack())
		*err = e
	}
}

var errNoEgress = errors.New("no outside call is possible here")
