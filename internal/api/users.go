package api

import (
	"context"
	"net/http"
	"time"

	"patchbay/internal/account"
	"patchbay/internal/i18n"
	"patchbay/internal/web/gate"
)

// User is an account as its owner sees it.
type User struct {
	ID         ID            `json:"id"`
	Username   string        `json:"username"`
	Email      string        `json:"email"`
	IsVerified bool          `json:"isVerified"`
	Admin      bool          `json:"admin"`
	Language   i18n.Language `json:"language" enum:"en,ru,pt"`
	TimeZone   string        `json:"timeZone"`
	CreatedAt  time.Time     `json:"createdAt"`
}

func userReply(u *account.User, err error) (*reply[User], error) {
	if err != nil {
		return nil, err
	}
	return ok(User{idOf(u.ID), u.Username, u.Email, !u.Unconfirmed, u.Admin, u.Language, u.TimeZone, u.CreatedAt.UTC()})
}

// UserEdit changes the fields that it has.
type UserEdit struct {
	Language *i18n.Language `json:"language,omitempty" enum:"en,ru,pt"`
	TimeZone *string        `json:"timeZone,omitempty"`
}

// Username is a user's name.
type Username struct {
	Username string `json:"username"`
}

// PasswordChange replaces a password.
type PasswordChange struct {
	CurrentPassword string `json:"currentPassword,omitempty" doc:"Needed if the user has one."`
	Password        string `json:"password"`
}

// EmailChange asks for a new address.
type EmailChange struct {
	Email           string `json:"email"`
	CurrentPassword string `json:"currentPassword,omitempty" doc:"Needed if the user has one."`
}

// EmailOutcome says what became of an [EmailChange].
type EmailOutcome struct {
	Mailed bool `json:"mailed" doc:"The address changes when the user opens the link that was mailed to it. If false, it has changed."`
}

// Credential is a signed-in device or an API token.
type Credential struct {
	ID        ID        `json:"id"`
	Name      string    `json:"name"`
	CreatedAt time.Time `json:"createdAt"`
	UsedAt    time.Time `json:"usedAt" doc:"Up to an hour behind."`
}

// TokenRequest asks for an API token.
type TokenRequest struct {
	Name string `json:"name"`
}

// NewToken is an API token's secret, which is given only once.
type NewToken struct {
	Token string `json:"token"`
}

func tokenReply(token string, err error) (*reply[NewToken], error) {
	return &reply[NewToken]{NewToken{token}}, err
}

const accountTag = "Account"

// Users adds the operations on the caller's own account.
func (a *API) Users(accounts *account.Service) {
	own := func(route, summary string) operation {
		return operation{Route: route, Need: gate.SignedIn, Tag: accountTag, Summary: summary}
	}
	handle(a, own("GET /api/me", "Get the caller"),
		func(_ context.Context, c *call, _ *none) (*reply[User], error) { return userReply(c.User, nil) })
	handle(a, own("PATCH /api/me", "Change language or time zone"),
		func(ctx context.Context, c *call, in *struct{ Body UserEdit }) (*reply[User], error) {
			return userReply(accounts.Update(ctx, c.User.ID, account.Edit{Language: in.Body.Language, TimeZone: in.Body.TimeZone}))
		})
	handle(a, own("PATCH /api/user/username", "Change the username"),
		func(ctx context.Context, c *call, in *struct{ Body Username }) (*reply[User], error) {
			return userReply(accounts.Update(ctx, c.User.ID, account.Edit{Username: &in.Body.Username}))
		})
	handle(a, own("PUT /api/user/password", "Change the password"),
		func(ctx context.Context, c *call, in *struct{ Body PasswordChange }) (*none, error) {
			return nil, accounts.ChangePassword(ctx, c.User, in.Body.CurrentPassword, in.Body.Password, "")
		})
	handle(a, own("PUT /api/user/email", "Change the e-mail address"),
		func(ctx context.Context, c *call, in *struct{ Body EmailChange }) (*reply[EmailOutcome], error) {
			mailed, err := accounts.ChangeEmail(ctx, c.User, in.Body.Email, in.Body.CurrentPassword)
			return &reply[EmailOutcome]{EmailOutcome{mailed}}, err
		})
	remove := own("DELETE /api/user", "Delete the account")
	remove.Description = "The body repeats the caller's username. The last admin, the last owner of a shared workspace, " +
		"and the only member of one with flows or connections are refused."
	handle(a, remove, func(ctx context.Context, c *call, in *struct{ Body Username }) (*none, error) {
		return nil, accounts.Delete(ctx, c.User, in.Body.Username)
	})

	create := own("POST /api/tokens", "Create a token")
	create.Status = http.StatusCreated
	handle(a, create, func(ctx context.Context, c *call, in *struct{ Body TokenRequest }) (*reply[NewToken], error) {
		return tokenReply(accounts.CreateToken(ctx, c.User.ID, in.Body.Name))
	})
	for _, kind := range []account.Kind{account.APIToken, account.Session} {
		noun := string(kind)
		handle(a, own("GET /api/"+noun+"s", "List "+noun+"s"),
			func(ctx context.Context, c *call, _ *none) (*reply[List[Credential]], error) {
				all, err := accounts.Credentials(ctx, c.User.ID, kind, "")
				return wholeList(all, func(c account.Credential) Credential {
					return Credential{idOf(c.ID), c.Name, c.CreatedAt.UTC(), c.UsedAt.UTC()}
				}), err
			})
		handle(a, own("DELETE /api/"+noun+"s/{id}", "Revoke a "+noun), func(ctx context.Context, c *call, in *ByID) (*none, error) {
			return nil, accounts.Revoke(ctx, c.User.ID, kind, in.ID.Int())
		})
	}
}
