package connect

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"time"

	"golang.org/x/oauth2"

	"patchbay/internal/db"
	"patchbay/internal/fault"
	"patchbay/internal/instance"
	"patchbay/internal/vault"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

const (
	consentLife  = 30 * time.Minute
	consentPlace = "consent"
)

var errConsentGone = fault.New(http.StatusGone, "CONSENT_GONE", "This sign-in has expired or was already used. Start connecting again.")

// Pending is a change that is waiting for its user to come back from a provider.
type Pending struct {
	Change      change      `json:"change"`
	WorkspaceID int64       `json:"workspaceId"`
	Consent     sdk.Consent `json:"consent"`
	// Next is kept for the page that began it.
	Next string `json:"next"`
}

// BeginConsent validates a new connection, or with an id a change to one, and
// returns the address of the provider's consent screen. Nothing changes until
// [Service.FinishConsent].
func (s *Service) BeginConsent(ctx context.Context, in workspace.Access, id int64, edit Edit, next string) (string, error) {
	c, draft, err := s.prepare(ctx, in, id, edit)
	if err != nil {
		return "", err
	}
	env := s.Connections.Env(draft.Connector, draft, sdk.NewID())
	if draft.Auth.OAuth2 == nil {
		return "", sdk.Invalid("auth", "must be one of %s", sdk.AuthOAuth2)
	} else if env.ClientID == "" {
		return "", sdk.Invalid(sdk.ClientIDKey, "is required, but has no value")
	}
	base, err := s.Settings.BaseURL(ctx)
	if err != nil {
		return "", err
	}
	c.Unverified = false
	p := Pending{Change: c, WorkspaceID: in.ID, Next: next, Consent: sdk.Consent{RedirectURL: base + instance.OAuthCallbackPath, State: rand.Text()}}
	if draft.Auth.PKCE {
		p.Consent.Verifier = oauth2.GenerateVerifier()
	}
	address, err := draft.Connector.AuthURL(ctx, env, p.Consent)
	if err != nil {
		return "", err
	}
	return address, s.keep(ctx, in.UserID, p)
}

func (s *Service) keep(ctx context.Context, userID int64, p Pending) error {
	sealed, err := vault.SealJSON(s.Vault, p, consentPlace)
	if err != nil {
		return err
	}
	now := s.Now()
	return s.DB.Write(ctx, func(tx *db.Tx) error {
		if err := tx.Exec(`DELETE FROM consents WHERE expires_at < $1`, db.At(now)); err != nil {
			return err
		}
		return tx.Exec(`INSERT INTO consents (state, user_id, pending, expires_at) VALUES ($1, $2, $3, $4)`,
			vault.Hash(p.Consent.State), userID, sealed, db.At(now.Add(consentLife)))
	})
}

// TakeConsent returns what a callback's state stands for. It does so once, and
// only to the user who began it.
func (s *Service) TakeConsent(ctx context.Context, userID int64, state string) (p Pending, err error) {
	var sealed []byte
	err = s.DB.Write(ctx, func(tx *db.Tx) error {
		return tx.Get(&sealed, `DELETE FROM consents WHERE state = $1 AND user_id = $2 AND expires_at >= $3 RETURNING pending`,
			vault.Hash(state), userID, db.At(s.Now()))
	})
	if errors.Is(err, db.ErrNotFound) {
		return p, errConsentGone
	} else if err != nil {
		return p, err
	}
	return vault.OpenJSON[Pending](s.Vault, sealed, consentPlace)
}

// FinishConsent trades the provider's answer for a token, and saves the connection.
func (s *Service) FinishConsent(ctx context.Context, in workspace.Access, p Pending, callback map[string]string) (id int64, err error) {
	if callback["code"] == "" {
		refusal := sdk.Errorf(sdk.KindAuth, "CONSENT_REFUSED", "Access was not given, so nothing has changed.")
		refusal.Details = callback["error"]
		return 0, refusal
	}
	draft, err := s.draft(in, p.Change)
	if err != nil {
		return 0, err
	}
	p.Consent.Callback = callback
	token, err := draft.Connector.Exchange(ctx, s.Connections.Env(draft.Connector, draft, sdk.NewID()), p.Consent)
	if err != nil {
		return 0, err
	}
	return s.commit(ctx, in, p.Change, s.Connections.WithToken(draft, token))
}
