package db

import (
	"context"
	"sync"
	"time"

	"github.com/riverqueue/river"
)

// Every has some node run fn at an interval. A turn is left out while that node
// is still busy with an earlier one, and a failed turn waits for the next.
func Every[Args river.JobArgs](jobs *Jobs, interval time.Duration, args Args, fn func(context.Context) error) {
	var busy sync.Mutex
	river.AddWorker(jobs.Workers, river.WorkFunc(func(ctx context.Context, _ *river.Job[Args]) error {
		if !busy.TryLock() {
			return nil
		}
		defer busy.Unlock()
		if err := fn(ctx); ctx.Err() == nil {
			return err
		}
		return nil
	}))
	jobs.Periodic = append(jobs.Periodic, river.NewPeriodicJob(river.PeriodicInterval(interval),
		func() (river.JobArgs, *river.InsertOpts) { return args, &river.InsertOpts{MaxAttempts: 1} }, nil))
}
