// Package alert records what needs a person's attention.
//
// An alert is a state, not a stream: however often one trouble recurs, it is
// one open alert until it is resolved.
package alert

import (
	"fmt"
	"time"

	"patchbay/internal/db"
	"patchbay/sdk"
)

// Kind is a sort of trouble.
type Kind string

// The kinds whose subject is a connection.
const (
	ConnectionDown    Kind = "connection_down"
	ConnectionRevoked Kind = "connection_revoked"
	// ConnectionDeaf is a subscription, or a shared poll, that fails.
	ConnectionDeaf Kind = "connection_deaf"
)

// The kinds whose subject is a flow.
const (
	RunFailed  Kind = "run_failed"
	RunUnknown Kind = "run_unknown"
	RunHeld    Kind = "run_held"
	// TriggerFailing is a poll that fails.
	TriggerFailing Kind = "trigger_failing"
)

// CalendarPaused is a linked calendar that cannot sync. Its subject is the calendar.
const CalendarPaused Kind = "calendar_paused"

// CodeMassDeletion is the problem of a [CalendarPaused] that only a person can end.
const CodeMassDeletion = "MASS_DELETION"

// ConnectorFailing is a connector whose calls, from all workspaces, fail too often.
// Its subject is a watched connector.
const ConnectorFailing Kind = "connector_failing"

// OfConnection reports whether the kind's subject is a connection.
func (k Kind) OfConnection() bool {
	return k == ConnectionDown || k == ConnectionRevoked || k == ConnectionDeaf
}

// Alert is one spell of trouble.
type Alert struct {
	ID          int64 `db:"id"           json:"id,string"`
	WorkspaceID int64 `db:"workspace_id" json:"-"`
	Kind        Kind  `db:"kind"         json:"kind"`
	SubjectID   int64 `db:"subject_id"   json:"subjectId,string"`
	// Subject is the name of the connection, flow, calendar or connector.
	Subject string `db:"subject" json:"subject"`
	// Connector is the key of a connection's service.
	Connector string `db:"connector" json:"connector,omitempty"`
	// RunID and Problem are those of the latest occurrence.
	RunID       int64               `db:"run_id"      json:"runId,omitempty,string"`
	Problem     db.JSON[*sdk.Error] `db:"problem"     json:"problem"`
	Occurrences int                 `db:"occurrences" json:"occurrences"`
	OpenedAt    db.Time             `db:"opened_at"   json:"openedAt"`
	ResolvedAt  db.Time             `db:"resolved_at" json:"resolvedAt,omitzero"`
}

// Raise opens an alert, or adds an occurrence to the open one of its kind and
// subject.
func Raise(tx *db.Tx, a Alert, now time.Time) error {
	known, err := tx.Changed(`
		UPDATE alerts SET occurrences = occurrences + 1, run_id = $3, problem = $4
		WHERE subject_id = $1 AND kind = $2 AND resolved_at = 0`,
		a.SubjectID, a.Kind, a.RunID, a.Problem)
	if known || err != nil {
		return err
	}
	if a.ID, err = tx.NextID(); err != nil {
		return err
	}
	return tx.Exec(`
		INSERT INTO alerts (id, workspace_id, kind, subject_id, run_id, problem, occurrences, opened_at)
		VALUES ($1, $2, $3, $4, $5, $6, 1, $7)`,
		a.ID, a.WorkspaceID, a.Kind, a.SubjectID, a.RunID, a.Problem, db.At(now))
}

// Resolve closes the open alert of a kind and subject, if there is one.
func Resolve(tx *db.Tx, kind Kind, subjectID int64, now time.Time) error {
	return tx.Exec(`UPDATE alerts SET resolved_at = $3 WHERE subject_id = $1 AND kind = $2 AND resolved_at = 0`,
		subjectID, kind, db.At(now))
}

// IsOpen reports whether a subject has an open alert of a kind.
func IsOpen(r db.Reader, kind Kind, subjectID int64) (open bool, err error) {
	err = r.Get(&open, `SELECT EXISTS (SELECT 1 FROM alerts WHERE subject_id = $1 AND kind = $2 AND resolved_at = 0)`, subjectID, kind)
	return open, err
}

const selectAlerts = `
	SELECT a.id, a.workspace_id, a.kind, a.subject_id, COALESCE(c.name, f.name, k.name, w.name, '') AS subject,
		COALESCE(c.connector, w.connector, '') AS connector, a.run_id, a.problem, a.occurrences, a.opened_at, a.resolved_at
	FROM alerts a
	LEFT JOIN connections c ON c.id = a.subject_id
	LEFT JOIN calendars k ON k.id = a.subject_id
	LEFT JOIN watched_connectors w ON w.id = a.subject_id
	LEFT JOIN flows f ON f.id = a.subject_id `

// List returns a workspace's latest alerts, the open ones first.
func List(r db.Reader, workspaceID int64, limit int) ([]Alert, error) {
	return list(r, `WHERE a.workspace_id = $1 ORDER BY a.resolved_at <> 0, a.id DESC LIMIT $2`, workspaceID, limit)
}

func list(r db.Reader, where string, args ...any) ([]Alert, error) {
	alerts := []Alert{}
	if err := r.Select(&alerts, selectAlerts+where, args...); err != nil {
		return nil, fmt.Errorf("list alerts: %w", err)
	}
	return alerts, nil
}
