package alert_test

import (
	"errors"
	"slices"
	"testing"
	"time"

	"patchbay/internal/alert"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/workspace"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

func TestATroubleIsOneAlertUntilItIsResolved(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		const flowID = 100
		d, now := dbtest.Open(t, database), time.Now()
		var w workspace.Workspace
		err := d.Write(t.Context(), func(tx *db.Tx) (err error) {
			if w, err = workspace.Ensure(tx, workspace.Default, now); err != nil {
				return err
			}
			raise := func(kind alert.Kind, runID int64) error {
				return alert.Raise(tx, alert.Alert{WorkspaceID: w.ID, Kind: kind, SubjectID: flowID, RunID: runID}, now)
			}
			return errors.Join(
				raise(alert.RunUnknown, 1),
				raise(alert.RunFailed, 2),
				raise(alert.RunFailed, 3),
				alert.Resolve(tx, alert.RunFailed, flowID, now),
				raise(alert.RunFailed, 4),
			)
		})
		if err != nil {
			t.Fatal(err)
		}

		type summary struct {
			kind        alert.Kind
			runID       int64
			occurrences int
			open        bool
		}
		for workspaceID, want := range map[int64][]summary{
			w.ID:     {{alert.RunFailed, 4, 1, true}, {alert.RunUnknown, 1, 1, true}, {alert.RunFailed, 3, 2, false}},
			w.ID + 1: nil,
		} {
			alerts, err := alert.List(d.Read(t.Context()), workspaceID, 10)
			var got []summary
			for _, a := range alerts {
				got = append(got, summary{a.Kind, a.RunID, a.Occurrences, a.ResolvedAt.IsZero()})
			}
			if !slices.Equal(got, want) || err != nil {
				t.Errorf("List(%d) = %v, %v, want %v", workspaceID, got, err, want)
			}
		}
	})
}
