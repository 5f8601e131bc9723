package connection_test

import (
	"errors"
	"testing"

	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/sdk"
)

func TestOnlyNewSettingsDropTheToken(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		s, _ := start(t, database)
		before := load(t, s)
		token := func() string {
			conn := load(t, s)
			return s.Connections.Env(conn.Connector, conn, "").Token.Access
		}
		s.Apply(connectionFile(firstGrant))
		if got := token(); got != accessToken(0) {
			t.Errorf("the same settings left the token %q", got)
		}

		s.Apply(connectionFile(secondGrant))
		// A refresh that began under the old settings ends too late to count.
		err := s.DB.Write(t.Context(), func(tx *db.Tx) error { return s.Connections.SetToken(tx, before, sdk.Token{Access: "late"}) })
		if got := token(); got != "" || err != nil {
			t.Errorf("new settings left the token %q, %v", got, err)
		}
	})
}

func TestAnotherWorkspaceFindsNoConnection(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		s, _ := start(t, database)
		if _, err := s.Connections.Get(s.Read(), s.Workspace()+1, load(t, s).ID); !errors.Is(err, db.ErrNotFound) {
			t.Errorf("Get = %v, want not found", err)
		}
	})
}

func TestMemoryOutlastsARestart(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		s, _ := start(t, database)
		conn := load(t, s)
		for _, value := range []string{"old", "new"} {
			if err := s.Connections.Env(conn.Connector, conn, "").Memory.Set(t.Context(), "chat", value); err != nil {
				t.Fatal(err)
			}
		}
		s.Restart()
		for key, want := range map[string]string{"chat": "new", "never set": ""} {
			if got, err := s.Connections.Env(conn.Connector, conn, "").Memory.Get(t.Context(), key); got != want || err != nil {
				t.Errorf("Get(%q) = %q, %v, want %q", key, got, err, want)
			}
		}
	})
}
