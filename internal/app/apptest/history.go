package apptest

import (
	"encoding/json"
	"slices"

	"patchbay/internal/alert"
	"patchbay/internal/db"
	"patchbay/internal/run"
)

// everything is a limit that no test reaches.
const everything = 100_000

// Read returns a reader of the server's database.
func (s *Server) Read() db.Reader { return s.DB.Read(s.tb.Context()) }

// Run returns a run in full.
func (s *Server) Run(id int64) *run.Run {
	s.tb.Helper()
	r, err := run.Get(s.Read(), s.Workspace(), id)
	s.must(err)
	return r
}

// Runs returns the runs that have a status, or for "" all of them, oldest first.
func (s *Server) Runs(status run.Status) []*run.Run {
	s.tb.Helper()
	runs, err := run.List(s.Read(), run.Query{WorkspaceID: s.Workspace(), Status: status, Limit: everything})
	s.must(err)
	slices.Reverse(runs)
	return runs
}

// WaitRun returns a run in full once it has the given status.
func (s *Server) WaitRun(id int64, status run.Status) *run.Run {
	s.tb.Helper()
	var r *run.Run
	if !poll(func() bool { r = s.Run(id); return r.Status == status }) {
		shown, err := json.MarshalIndent(r, "", "  ")
		s.must(err)
		s.tb.Fatalf("gave up waiting for a run to be %s:\n%s", status, shown)
	}
	return r
}

// Alerts returns the open alerts, oldest first.
func (s *Server) Alerts() []alert.Alert {
	s.tb.Helper()
	alerts, err := alert.List(s.Read(), s.Workspace(), everything)
	s.must(err)
	slices.Reverse(alerts)
	return slices.DeleteFunc(alerts, func(a alert.Alert) bool { return !a.ResolvedAt.IsZero() })
}
