package account

import (
	"context"
	"fmt"

	"patchbay/internal/db"
	"patchbay/internal/notify"
	"patchbay/sdk"
)

// Delete removes a user, who confirms by typing their username, with the workspaces that were
// theirs alone. Their name, address and credentials go at once, and a large inbox or agenda in the background.
func (s *Service) Delete(ctx context.Context, u *User, typed string) error {
	if fold(typed) != fold(u.Username) {
		return sdk.Invalid("confirmation", "must be your username")
	}
	err := s.DB.Write(ctx, func(tx *db.Tx) error {
		if u.Admin {
			var others int
			if err := tx.Get(&others, `SELECT COUNT(*) FROM users WHERE admin AND id <> $1`, u.ID); err != nil {
				return err
			} else if others == 0 {
				return errLastAdmin
			}
		}
		err := s.Workspaces.LeaveAll(tx, u.ID)
		if err == nil {
			err = notify.Recall(tx, u.ID)
		}
		if err == nil {
			err = anonymize(tx, u.ID)
		}
		if err != nil {
			return err
		}
		return s.purge(tx, purgeJob{u.ID})
	})
	if err != nil {
		return err
	}
	return s.AfterDelete(ctx, u.ID)
}

// anonymize leaves a row that nobody can find or sign in to, since no login holds a space.
func anonymize(tx *db.Tx, userID int64) error {
	for _, statement := range []string{`DELETE FROM credentials WHERE user_id = $1`, `DELETE FROM identities WHERE user_id = $1`} {
		if err := tx.Exec(statement, userID); err != nil {
			return err
		}
	}
	return tx.Exec(`UPDATE users SET deleted = TRUE, username = '', username_key = $2, email = $2, password = '', admin = FALSE WHERE id = $1`,
		userID, fmt.Sprint("deleted ", userID))
}

type purgeJob struct {
	UserID int64 `json:"userId"`
}

func (purgeJob) Kind() string { return "purge_account" }

// purge deletes a part of what a user held, and queues another turn unless that has left nothing.
func (s *Service) purge(tx *db.Tx, job purgeJob) error {
	if more, err := s.ForgetUser(tx, job.UserID); err != nil {
		return err
	} else if more {
		return tx.Enqueue(job, 0)
	}
	return tx.Exec(`DELETE FROM users WHERE id = $1`, job.UserID)
}
