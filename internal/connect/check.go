package connect

import (
	"context"
	"errors"
	"time"

	"github.com/riverqueue/river"

	"patchbay/internal/db"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

const checkEvery = 5 * time.Minute

// Check tries a connection's credentials now, and returns what was wrong with
// them, if anything. A connector that cannot verify is left as it is.
func (s *Service) Check(ctx context.Context, in workspace.Access, id int64) (*sdk.Error, error) {
	c, err := s.Connections.Get(s.DB.Read(ctx), in.ID, id)
	if err != nil || c.Connector.Verify == nil {
		return nil, err
	}
	account, failure := s.Connections.Verify(ctx, c)
	problem := sdk.AsError(failure)
	return problem, s.DB.Write(ctx, func(tx *db.Tx) error {
		now, err := s.Connections.Get(tx.Reader, in.ID, id)
		if err != nil || !now.SameSettings(c) {
			return err // Someone has reconnected meanwhile.
		}
		found := &account
		if problem != nil {
			found = nil
		}
		if err := s.noteCheck(tx, id, found, problem); err != nil {
			return err
		}
		return s.Engine.Checked(tx, in.ID, id, problem)
	})
}

func (s *Service) noteCheck(tx *db.Tx, id int64, account *sdk.Account, problem *sdk.Error) error {
	return tx.Exec(`
		INSERT INTO connection_checks (connection_id, account, problem, checked_at) VALUES ($1, $2, $3, $4)
		ON CONFLICT (connection_id) DO UPDATE SET account = COALESCE($2, connection_checks.account), problem = $3, checked_at = $4`,
		id, db.Doc(account), db.Doc(problem), db.At(s.Now()))
}

// checkJob is a job of its own so that a provider that hangs delays no other.
type checkJob struct {
	ConnectionID int64 `db:"id"           json:"connection_id"`
	WorkspaceID  int64 `db:"workspace_id" json:"workspace_id"`
}

func (checkJob) Kind() string                 { return "connection_check" }
func (checkJob) InsertOpts() river.InsertOpts { return river.InsertOpts{MaxAttempts: 1} }

type roundJob struct{}

func (roundJob) Kind() string { return "connection_checks" }

// Register adds the health checks to a server's jobs.
func (s *Service) Register(jobs *db.Jobs) {
	river.AddWorker(jobs.Workers, river.WorkFunc(func(ctx context.Context, job *river.Job[checkJob]) error {
		_, err := s.Check(ctx, workspace.Command(workspace.Workspace{ID: job.Args.WorkspaceID}), job.Args.ConnectionID)
		if errors.Is(err, db.ErrNotFound) {
			return nil
		}
		return err
	}))
	db.Every(jobs, checkEvery, roundJob{}, func(ctx context.Context) error { return s.CheckAll(ctx, checkEvery/2) })
}

// CheckAll queues a check of every connection whose connector has a health
// check, spread evenly over a span of time.
func (s *Service) CheckAll(ctx context.Context, over time.Duration) error {
	var due []checkJob
	for _, connector := range s.Connections.Catalog.All() {
		if connector.Healthcheck == nil {
			continue
		}
		var jobs []checkJob
		if err := s.DB.Read(ctx).Select(&jobs, `SELECT id, workspace_id FROM connections WHERE connector = $1`, connector.Key); err != nil {
			return err
		}
		due = append(due, jobs...)
	}
	for i, job := range due {
		err := s.DB.Write(ctx, func(tx *db.Tx) error { return tx.Enqueue(job, over*time.Duration(i)/time.Duration(len(due))) })
		if err != nil {
			return err
		}
	}
	return nil
}
