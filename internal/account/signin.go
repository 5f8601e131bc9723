package account

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/fault"
	"patchbay/internal/throttle"
	"patchbay/internal/vault"
	"patchbay/sdk"
)

// Only wrong guesses count. They are counted by what was typed, so that the
// limits do not tell which accounts exist.
var (
	guessesAtLogin      = throttle.Rule{Name: "guesses at a login from a network", Limit: 5, Window: 15 * time.Minute}
	guessesFromNetwork  = throttle.Rule{Name: "guesses from a network", Limit: 100, Window: 15 * time.Minute}
	guessesFromStranger = throttle.Rule{Name: "guesses at a login from new networks", Limit: 30, Window: time.Hour}
	guessesAtOwn        = throttle.Rule{Name: "guesses at one's own password", Limit: 5, Window: 15 * time.Minute}
	// A network is familiar while this counter is full. Strangers cannot lock a
	// user out of one.
	familiar = throttle.Rule{Name: "signed in from a network", Limit: 1, Window: 90 * 24 * time.Hour}
)

// refusalTime is the least that a refusal takes. It hides how much longer an
// imported hash takes to check than the decoy does.
const refusalTime = 200 * time.Millisecond

// ErrWrongPassword is also returned for an account that does not exist.
var ErrWrongPassword = fault.New(http.StatusUnauthorized, "WRONG_PASSWORD", "The username, e-mail or password is wrong.")

// SignIn checks a password. The login is a username or an address, and the
// network is where the request came from.
func (s *Service) SignIn(ctx context.Context, login, password, network string) (*User, error) {
	login = fold(login)
	known, err := s.Limiter.Full(ctx, familiar.For(login, network))
	if err != nil {
		return nil, err
	}
	counters := []throttle.Counter{guessesAtLogin.For(login, network)}
	if !known {
		counters = append(counters, guessesFromNetwork.For(network), guessesFromStranger.For(login))
	}
	if err := s.Limiter.Do(ctx, nil, counters...); err != nil {
		return nil, err
	}
	refuse := time.After(refusalTime)
	u, err := Find(s.DB.Read(ctx), login)
	if errors.Is(err, db.ErrNotFound) {
		u = &User{}
	} else if err != nil {
		return nil, err
	}
	if right, err := s.matches(ctx, u.ID, password); err != nil {
		return nil, err
	} else if !right {
		<-refuse
		return nil, ErrWrongPassword
	}
	if !known {
		// It fails if another sign-in has just done the same.
		_ = s.Limiter.Do(ctx, nil, familiar.For(login, network))
	}
	return u, s.Limiter.Refund(ctx, counters...)
}

// matches checks a user's password, and replaces a hash of an older kind.
func (s *Service) matches(ctx context.Context, userID int64, password string) (bool, error) {
	var stored string
	if err := s.DB.Read(ctx).Get(&stored, `SELECT password FROM users WHERE id = $1`, userID); err != nil && !errors.Is(err, db.ErrNotFound) {
		return false, err
	}
	right, err := verifyPassword(ctx, cmp.Or(stored, decoy), password)
	if !right || strings.HasPrefix(stored, argonPrefix) {
		return right, err
	}
	fresh, err := hashPassword(ctx, password)
	if err != nil {
		return false, err
	}
	return true, s.DB.Write(ctx, func(tx *db.Tx) error {
		return tx.Exec(`UPDATE users SET password = $3 WHERE id = $1 AND password = $2`, userID, stored, fresh)
	})
}

// ChangePassword sets a password, given the current one if there is one. It ends
// every session but the one whose secret is keep.
func (s *Service) ChangePassword(ctx context.Context, u *User, current, password, keep string) error {
	if err := checkPassword(password); err != nil {
		return err
	}
	if err := s.checkCurrent(ctx, u, current); err != nil {
		return err
	}
	hashed, err := hashPassword(ctx, password)
	if err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *db.Tx) error { return setPassword(tx, u.ID, hashed, keep) })
}

// checkCurrent checks the password of a user who is signed in, if they have one.
func (s *Service) checkCurrent(ctx context.Context, u *User, password string) error {
	if !u.HasPassword {
		return nil
	}
	counter := guessesAtOwn.For(strconv.FormatInt(u.ID, 10))
	if err := s.Limiter.Do(ctx, nil, counter); err != nil {
		return err
	}
	if right, err := s.matches(ctx, u.ID, password); err != nil {
		return err
	} else if !right {
		return sdk.Invalid("currentPassword", "is not the one that you sign in with")
	}
	return s.Limiter.Refund(ctx, counter)
}

// setPassword also ends the user's links, and their sessions but one.
func setPassword(tx *db.Tx, userID int64, hashed, keep string) error {
	if err := tx.Exec(`UPDATE users SET password = $2 WHERE id = $1`, userID, hashed); err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM credentials WHERE user_id = $1 AND kind <> $2 AND hash <> $3`, userID, APIToken, vault.Hash(keep))
}
