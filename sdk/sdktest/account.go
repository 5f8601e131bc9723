package sdktest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"patchbay/sdk"
)

func (s Suite[F]) addAccountChecks(list checklist[F]) {
	c := s.Connector
	if c.Verify != nil {
		verify := list.under("verify")
		verify.add("success", s.verify)
		verify.addFailures(s.Quirks, func(ctx context.Context, r *rig[F]) error { return r.show(c.Verify(ctx, r.env)) })
		if c.Healthcheck != nil {
			verify.add("healthcheck", s.healthcheck)
		}
	}
	if list.conn.Token == (sdk.Token{}) {
		return
	}
	if c.Refresh != nil {
		refresh := list.under("refresh")
		refresh.add("success", func(ctx context.Context, r *rig[F]) error {
			token, err := c.Refresh(ctx, r.env)
			return s.tryToken(ctx, r, token, err)
		})
		refresh.addFailures(s.Quirks, func(ctx context.Context, r *rig[F]) error {
			_, err := c.Refresh(ctx, r.env)
			return r.show(nil, err)
		})
	}
	if c.AuthURL != nil && c.Exchange != nil && list.conn.ClientID != "" {
		list.add("consent", s.consent)
	}
}

func (s Suite[F]) verify(ctx context.Context, r *rig[F]) error {
	account, err := s.Connector.Verify(ctx, r.env)
	if r.show(account, err) != nil {
		return err
	}
	if want := cmp.Or(r.conn.Account, s.Account); account != want {
		return fmt.Errorf("the account is %+v, want %+v", account, want)
	}
	return nil
}

// healthcheck matches the end of the path, which may follow a connection's own
// base address.
func (s Suite[F]) healthcheck(ctx context.Context, r *rig[F]) error {
	if err := r.show(s.Connector.Verify(ctx, r.env)); err != nil {
		return err
	}
	declared := s.Connector.Healthcheck
	path, _, _ := strings.Cut(declared.Path, "?")
	for key, value := range r.conn.Settings {
		text, _ := sdk.Scalar(value)
		path = strings.ReplaceAll(path, "{"+key+"}", text)
	}
	made := r.wire.exchanges.All()
	if !slices.ContainsFunc(made, func(e exchange) bool {
		return e.method == declared.Method && strings.HasSuffix(e.path, path) && slices.Contains(declared.ExpectStatus, e.status)
	}) {
		return fmt.Errorf("the healthcheck is %+v, but Verify made %+v", *declared, made)
	}
	return nil
}

func (s Suite[F]) consent(ctx context.Context, r *rig[F]) error {
	r.env.Token = sdk.Token{}
	address, err := s.Connector.AuthURL(ctx, r.env, s.Consent)
	if r.show(address, err) != nil {
		return err
	}
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "https" || s.Consent.State == "" || u.Query().Get("state") != s.Consent.State {
		return fmt.Errorf("the consent screen %q must be on HTTPS and carry the state of Suite.Consent", address)
	}
	token, err := s.Connector.Exchange(ctx, r.env, s.Consent)
	return s.tryToken(ctx, r, token, err)
}

// tryToken proves that a token that was just issued works.
func (s Suite[F]) tryToken(ctx context.Context, r *rig[F], token sdk.Token, err error) error {
	if r.show(nil, err) != nil {
		return err
	}
	if token.Access == "" {
		return errors.New("the new token is empty")
	}
	token.Refresh = cmp.Or(token.Refresh, r.env.Token.Refresh) // The platform keeps one that is not replaced.
	r.env.Token = token
	r.env.Secrets = append(sdk.NewSecrets(token.Access, token.Refresh), r.env.Secrets...)
	if s.Connector.Verify == nil {
		return nil
	}
	return s.verify(ctx, r)
}

// addOptions checks the listers of an action or a trigger.
func (l checklist[F]) addOptions(quirks Quirks, listers map[string]sdk.Lister, values sdk.Values, want map[string][]sdk.Option) {
	for _, field := range slices.Sorted(maps.Keys(listers)) {
		list := func(ctx context.Context, r *rig[F]) ([]sdk.Option, error) {
			input, err := json.Marshal(values)
			if err != nil {
				return nil, err
			}
			options, err := listers[field](ctx, r.env, input)
			return options, r.show(options, err)
		}
		options := l.under("options").under(field)
		options.add("success", func(ctx context.Context, r *rig[F]) error {
			got, err := list(ctx, r)
			if err == nil && (len(got) == 0 || !slices.Equal(got, want[field])) {
				return fmt.Errorf("the options are %v, want those of the case, which must have some: %v", got, want[field])
			}
			return err
		})
		options.addFailures(quirks, func(ctx context.Context, r *rig[F]) error {
			_, err := list(ctx, r)
			return err
		})
	}
}
