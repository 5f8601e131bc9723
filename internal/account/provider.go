package account

import (
	"context"
	"errors"
	"net/http"
	"sync/atomic"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"patchbay/internal/egress"
	"patchbay/internal/fault"
	"patchbay/sdk"
)

const googleIssuer = "https://accounts.google.com"

var googleHosts = []string{"accounts.google.com", "oauth2.googleapis.com", "www.googleapis.com"}

// Provider is the OpenID Connect issuer that people can sign in with.
type Provider struct {
	issuer, clientID, clientSecret string
	client                         *http.Client
	discovered                     atomic.Pointer[oidc.Provider]
}

// NewGoogle returns Google as a provider. If issuer is not empty, it stands in
// for Google and must serve all of its endpoints from one origin.
func NewGoogle(gateway *egress.Gateway, issuer, clientID, clientSecret string) *Provider {
	if issuer == googleIssuer {
		issuer = ""
	}
	p := &Provider{issuer: issuer, clientID: clientID, clientSecret: clientSecret}
	p.client = &http.Client{Transport: transport{gateway.Client(googleHosts, issuer)}}
	if issuer == "" {
		p.issuer = googleIssuer
	}
	return p
}

// transport lets libraries that want an [http.Client] call through the gateway.
type transport struct{ sdk.Doer }

func (t transport) RoundTrip(req *http.Request) (*http.Response, error) { return t.Do(req) }

func (p *Provider) discover(ctx context.Context, callback string) (*oidc.Provider, *oauth2.Config, error) {
	provider := p.discovered.Load()
	if provider == nil {
		var err error
		if provider, err = oidc.NewProvider(oidc.ClientContext(ctx, p.client), p.issuer); err != nil {
			return nil, nil, providerFailed(err)
		}
		p.discovered.Store(provider)
	}
	endpoint := provider.Endpoint()
	endpoint.AuthStyle = oauth2.AuthStyleInParams
	return provider, &oauth2.Config{
		ClientID: p.clientID, ClientSecret: p.clientSecret, Endpoint: endpoint, RedirectURL: callback,
		Scopes: []string{oidc.ScopeOpenID, "email"},
	}, nil
}

// identity is who the provider says that someone is.
type identity struct {
	Subject       string `json:"sub"`
	Email         string `json:"email"`
	EmailVerified bool   `json:"email_verified"`
}

// identify trades the code that a browser brought back for an identity.
func (p *Provider) identify(ctx context.Context, trip *Trip, code string) (who identity, err error) {
	provider, config, err := p.discover(ctx, trip.Callback)
	if err != nil {
		return who, err
	}
	ctx = oidc.ClientContext(ctx, p.client)
	token, err := config.Exchange(ctx, code, oauth2.VerifierOption(trip.Verifier))
	if refusal, ok := errors.AsType[*oauth2.RetrieveError](err); ok {
		// The rest of the reply may quote the request, secret and all.
		return who, providerFailed(errors.New(refusal.Response.Status + " " + refusal.ErrorCode))
	} else if err != nil {
		return who, providerFailed(err)
	}
	raw, _ := token.Extra("id_token").(string)
	verified, err := provider.Verifier(&oidc.Config{ClientID: p.clientID}).Verify(ctx, raw)
	if err != nil {
		return who, providerFailed(err)
	} else if verified.Nonce != trip.Nonce || verified.Subject == "" {
		return who, errBadTrip
	}
	if err := verified.Claims(&who); err != nil {
		return who, providerFailed(err)
	}
	return who, nil
}

func providerFailed(cause error) error {
	e := fault.New(http.StatusBadGateway, "GOOGLE_FAILED", "Signing in with Google did not work. Try again, or use your password.")
	e.Details = cause.Error()
	return e
}
