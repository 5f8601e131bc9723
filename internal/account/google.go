package account

import (
	"context"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"net/http"
	"regexp"
	"strings"
	"time"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"patchbay/internal/db"
	"patchbay/internal/fault"
	"patchbay/internal/i18n"
	"patchbay/internal/instance"
	"patchbay/internal/vault"
	"patchbay/internal/workspace"
)

// TripLife is how long a person may take over signing in at Google.
const TripLife = 15 * time.Minute

const tripPlace = "google sign-in"

var (
	errBadTrip     = fault.New(http.StatusBadRequest, "BAD_STATE", "This sign-in took too long, or began in another browser. Try again.")
	errUnverified  = fault.New(http.StatusForbidden, "EMAIL_UNVERIFIED", "Google has not verified this account's e-mail address.")
	errNotLinkable = conflict("", "NOT_LINKABLE", "An account uses this address, but is not tied to this Google account. Sign in with its password, or reset it.")
)

// Trip is what a browser keeps, sealed, while it is away at Google.
type Trip struct {
	// Next is the page to return to.
	Next       string
	Invitation string
	// Language and TimeZone are for a new account.
	Language i18n.Language
	TimeZone string

	// The rest are set by [Service.LeaveForGoogle].
	State, Nonce, Verifier, Callback string
	Expires                          time.Time
}

// LeaveForGoogle returns where to send a browser, and what it has to bring back.
func (s *Service) LeaveForGoogle(ctx context.Context, trip Trip) (address, luggage string, err error) {
	if s.Google == nil {
		return "", "", fault.ErrNotFound
	}
	base, err := s.Settings.BaseURL(ctx)
	if err != nil {
		return "", "", err
	}
	trip.State, trip.Nonce, trip.Verifier = rand.Text(), rand.Text(), oauth2.GenerateVerifier()
	trip.Callback, trip.Expires = base+instance.GoogleCallbackPath, s.Now().Add(TripLife)
	_, config, err := s.Google.discover(ctx, trip.Callback)
	if err != nil {
		return "", "", err
	}
	sealed, err := vault.SealJSON(s.Vault, trip, tripPlace)
	address = config.AuthCodeURL(trip.State, oidc.Nonce(trip.Nonce), oauth2.S256ChallengeOption(trip.Verifier),
		oauth2.SetAuthURLParam("prompt", "select_account"))
	return address, base64.RawURLEncoding.EncodeToString(sealed), err
}

// ReturnFromGoogle finds or creates the user whom a browser has come back as.
func (s *Service) ReturnFromGoogle(ctx context.Context, luggage, state, code string) (u *User, next string, err error) {
	sealed, _ := base64.RawURLEncoding.DecodeString(luggage)
	trip, err := vault.OpenJSON[Trip](s.Vault, sealed, tripPlace)
	if s.Google == nil || err != nil || state != trip.State || s.Now().After(trip.Expires) {
		return nil, "", errBadTrip
	}
	who, err := s.Google.identify(ctx, &trip, code)
	if err != nil {
		return nil, "", err
	} else if !who.EmailVerified {
		return nil, "", errUnverified
	}
	// Being barred from signing up matters only to someone who has no account.
	invitationID, barred := s.Admission(ctx, trip.Invitation)
	err = s.DB.Write(ctx, func(tx *db.Tx) (err error) {
		u, err = s.recognize(tx.Reader, who)
		switch {
		case errors.Is(err, db.ErrNotFound) && barred != nil:
			return barred
		case errors.Is(err, db.ErrNotFound):
			u, err = s.enrollIdentity(tx, who, &trip, invitationID)
		case err == nil && invitationID != 0:
			// An existing user joins only by pressing the invitation's own button.
			trip.Next = workspace.InvitationPath + trip.Invitation
		}
		if err != nil {
			return err
		}
		return tx.Exec(`INSERT INTO identities (issuer, subject, user_id) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
			s.Google.issuer, who.Subject, u.ID)
	})
	return u, trip.Next, err
}

// recognize finds a user by issuer and subject. The first time, an address will
// do, if it is known to be the user's and no other subject has come with it.
func (s *Service) recognize(r db.Reader, who identity) (*User, error) {
	var id int64
	if err := r.Get(&id, `SELECT user_id FROM identities WHERE issuer = $1 AND subject = $2`, s.Google.issuer, who.Subject); err == nil {
		return Get(r, id)
	} else if !errors.Is(err, db.ErrNotFound) {
		return nil, err
	}
	if !isEmail(who.Email) {
		return nil, errUnverified
	}
	u, err := Find(r, who.Email)
	if err != nil {
		return nil, err
	}
	var tied bool
	err = r.Get(&tied, `SELECT EXISTS (SELECT 1 FROM identities WHERE issuer = $1 AND user_id = $2)`, s.Google.issuer, u.ID)
	if err == nil && (tied || u.Unconfirmed) {
		return nil, errNotLinkable
	}
	return u, err
}

var notInUsername = regexp.MustCompile(`\W+`)

// enrollIdentity creates a user with no password, named after their address.
func (s *Service) enrollIdentity(tx *db.Tx, who identity, trip *Trip, invitationID int64) (*User, error) {
	const suffix = 5
	local, _, _ := strings.Cut(fold(who.Email), "@")
	stem := notInUsername.ReplaceAllString(local, "_")
	u := &User{Username: stem[:min(len(stem), maxUsername)], Email: who.Email, Language: trip.Language}
	if IsZone(trip.TimeZone) {
		u.TimeZone = trip.TimeZone
	}
	for {
		err := checkFree(tx.Reader, u.Username, 0, errUsernameTaken)
		if err == nil && usernamePattern.MatchString(u.Username) {
			return u, s.enroll(tx, u, "", invitationID)
		} else if err != nil && !errors.Is(err, errUsernameTaken) {
			return nil, err
		}
		u.Username = stem[:min(len(stem), maxUsername-suffix)] + "_" + fold(rand.Text()[:suffix-1])
	}
}
