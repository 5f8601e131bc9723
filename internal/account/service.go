// Package account keeps users, and the ways in which they prove who they are.
package account

import (
	"context"
	"net/http"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/fault"
	"patchbay/internal/i18n"
	"patchbay/internal/instance"
	"patchbay/internal/notify"
	"patchbay/internal/throttle"
	"patchbay/internal/vault"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

// Service is everything that can be done with accounts.
type Service struct {
	DB         *db.DB
	Now        func() time.Time
	Vault      *vault.Vault
	Settings   *instance.Settings
	Limiter    *throttle.Limiter
	Mailer     *notify.Mailer
	Texts      *i18n.Catalog
	Workspaces *workspace.Service
	// OpenSignUp lets people sign up with no invitation.
	OpenSignUp bool
	// Google is nil unless the operator has set it up.
	Google *Provider
	// ForgetUser deletes a part of what is too large to go in one commit with a user's row, and reports whether more remains.
	ForgetUser func(tx *db.Tx, userID int64) (more bool, err error)
	// AfterDelete removes what others could still see of a user while that goes on.
	AfterDelete func(ctx context.Context, userID int64) error
}

// conflict returns an error for a request that the data does not allow.
func conflict(field, code, format string, args ...any) *sdk.Error {
	e := fault.New(http.StatusConflict, code, format, args...)
	e.Field = field
	return e
}

type sweepJob struct{}

func (sweepJob) Kind() string { return "sweep_accounts" }

// Register adds [Service.Sweep] to a server's jobs.
func (s *Service) Register(jobs *db.Jobs) {
	db.InParts(jobs, s.DB, s.purge)
	db.Every(jobs, 10*time.Minute, sweepJob{}, s.Sweep)
}

// Sweep deletes the sign-ups, sessions, links and counts that have expired.
func (s *Service) Sweep(ctx context.Context) error {
	err := s.DB.Write(ctx, func(tx *db.Tx) error {
		now := s.Now()
		if err := tx.Exec(`DELETE FROM signups WHERE sent_at < $1`, db.At(now.Add(-signUpLife))); err != nil {
			return err
		}
		if err := tx.Exec(`DELETE FROM credentials WHERE kind <> $1 AND used_at < $2`, APIToken, db.At(now.Add(-SessionLife))); err != nil {
			return err
		}
		return workspace.SweepInvitations(tx, now)
	})
	if err != nil {
		return err
	}
	return s.Limiter.Sweep(ctx)
}
