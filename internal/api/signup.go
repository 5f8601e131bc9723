package api

import (
	"cmp"
	"context"
	"net/http"

	"patchbay/internal/account"
	"patchbay/internal/i18n"
)

// Newcomer is what a person says of themselves to get an account.
type Newcomer struct {
	Username string        `json:"username" doc:"2 to 20 of A-Z, a-z, 0-9 and _; unique whatever the case."`
	Email    string        `json:"email"`
	Password string        `json:"password" doc:"8 to 256 characters."`
	Language i18n.Language `json:"language,omitempty" enum:"en,ru,pt" doc:"By default, that of Accept-Language."`
	TimeZone string        `json:"timeZone,omitempty" doc:"An IANA name; by default UTC."`
}

func (n Newcomer) in(c *call) account.Newcomer {
	n.Language = cmp.Or(n.Language, c.Locale.Language)
	return account.Newcomer(n)
}

// SignUpRequest asks for an account.
type SignUpRequest struct {
	Newcomer

	Invitation string `json:"invitation,omitempty" doc:"The last part of an invitation's link. Needed unless sign-up is open."`
}

// SetupRequest asks for the first account.
type SetupRequest struct {
	Newcomer

	Token string `json:"token" doc:"The last part of the link that the server printed."`
}

// SignUpResult says what is left to do.
type SignUpResult struct {
	NeedsCode bool   `json:"needsCode" doc:"False for an invited person on a server that sends no mail."`
	Ticket    string `json:"ticket,omitempty"`
}

// SignUpClaim names a sign-up that awaits its code.
type SignUpClaim struct {
	Ticket   string `json:"ticket,omitempty" doc:"From the sign-up. With it, only that sign-up's code is taken."`
	Username string `json:"username,omitempty" doc:"Used if there is no ticket."`
}

// CodeRequest completes a sign-up.
type CodeRequest struct {
	SignUpClaim

	Code string `json:"code"`
}

// SignInRequest trades a password for an API token.
type SignInRequest struct {
	Login     string `json:"login" doc:"A username or an e-mail address."`
	Password  string `json:"password"`
	TokenName string `json:"tokenName,omitempty" default:"API"`
}

// ResetRequest asks for a reset link.
type ResetRequest struct {
	Login string `json:"login" doc:"A username or an e-mail address."`
}

// ResetConfirmation sets a password by a reset link.
type ResetConfirmation struct {
	Token    string `json:"token" doc:"The last part of the link."`
	Password string `json:"password"`
}

// CodeSent says when another code can be asked for.
type CodeSent struct {
	RetryAfterSeconds int `json:"retryAfterSeconds"`
}

// SignUp adds the operations by which a visitor gets into an account.
func (a *API) SignUp(accounts *account.Service) {
	const tag = "Signing up and in"
	handle(a, operation{Route: "POST /api/setup", Tag: tag, Summary: "Create the first user", Status: http.StatusCreated},
		func(ctx context.Context, c *call, in *struct{ Body SetupRequest }) (*reply[User], error) {
			return userReply(accounts.SetUp(ctx, in.Body.Token, in.Body.in(c)))
		})
	handle(a, operation{
		Route: "POST /api/sign-up", Tag: tag, Summary: "Sign up", Status: http.StatusCreated,
		Description: "Mails a six-digit code, good for an hour. The answer is the same if the address already has an account.",
	}, func(ctx context.Context, c *call, in *struct{ Body SignUpRequest }) (*reply[SignUpResult], error) {
		ticket, created, err := accounts.SignUp(ctx, in.Body.in(c), in.Body.Invitation, c.Peer.Network())
		return &reply[SignUpResult]{SignUpResult{NeedsCode: created == nil, Ticket: ticket}}, err
	})
	handle(a, operation{
		Route: "POST /api/verify-code", Tag: tag, Summary: "Verify a code",
		Description: "A wrong code answers with attemptsLeft. After three, only a new code works.",
	}, func(ctx context.Context, _ *call, in *struct{ Body CodeRequest }) (*reply[User], error) {
		return userReply(accounts.Verify(ctx, account.Claim(in.Body.SignUpClaim), in.Body.Code))
	})
	handle(a, operation{
		Route: "POST /api/verify-code/resend", Tag: tag, Summary: "Resend a code",
		Description: "Once a minute, and five times in ten minutes. Sooner, it answers 429 with retryAfterSeconds.",
	}, func(ctx context.Context, _ *call, in *struct{ Body SignUpClaim }) (*reply[CodeSent], error) {
		return &reply[CodeSent]{CodeSent{int(account.CodePause.Seconds())}}, accounts.Resend(ctx, account.Claim(in.Body))
	})
	handle(a, operation{Route: "POST /api/sign-in", Tag: tag, Summary: "Sign in for a token", Status: http.StatusCreated},
		func(ctx context.Context, c *call, in *struct{ Body SignInRequest }) (*reply[NewToken], error) {
			u, err := accounts.SignIn(ctx, in.Body.Login, in.Body.Password, c.Peer.Network())
			if err != nil {
				return nil, err
			}
			return tokenReply(accounts.CreateToken(ctx, u.ID, in.Body.TokenName))
		})
	handle(a, operation{
		Route: "POST /api/password-reset", Tag: tag, Summary: "Mail a reset link",
		Description: "The answer is the same if there is no such user.",
	}, func(ctx context.Context, c *call, in *struct{ Body ResetRequest }) (*none, error) {
		return nil, accounts.RequestReset(ctx, in.Body.Login, c.Peer.Network())
	})
	handle(a, operation{Route: "POST /api/password-reset/confirm", Tag: tag, Summary: "Reset a password"},
		func(ctx context.Context, _ *call, in *struct{ Body ResetConfirmation }) (*none, error) {
			_, err := accounts.Reset(ctx, in.Body.Token, in.Body.Password)
			return nil, err
		})
}
