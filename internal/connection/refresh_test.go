package connection_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"patchbay/internal/alert"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/run"
	"patchbay/sdk"
	"patchbay/sdk/sdkfake"
)

const runs = 20

func TestF4_TwentyRunsShareOneRefresh(t *testing.T) {
	for name, lapse := range map[string]func(*apptest.Server, *crm){
		"the token has expired": func(s *apptest.Server, _ *crm) { s.Advance(tokenLifetime) },
		"the token is refused":  func(_ *apptest.Server, c *crm) { c.withdrawAccess() },
	} {
		t.Run(name, func(t *testing.T) {
			dbtest.Each(t, func(t *testing.T, database db.Config) {
				s, c := start(t, database)
				lapse(s, c)
				c.Set(sdkfake.Hang().On("/token"))
				for range runs {
					s.Send("lead", `{"name":"Anna"}`)
				}
				s.Eventually("the refresh", func() bool { return c.Struck.Len() > 0 })
				c.Heal()
				s.Eventually("every run", func() bool { return len(s.Runs(run.Succeeded)) == runs })

				s.Restart()
				s.WaitRun(s.Send("lead", `{"name":"Boris"}`), run.Succeeded)
				c.want(t, 1, runs+1)
				if strings.Contains(s.Logs(), "access-token-") || len(s.Alerts()) > 0 {
					t.Errorf("a token was logged, or an alert raised: %+v", s.Alerts())
				}
			})
		})
	}
}

func TestF4_ANewTokenIsSavedBeforeItIsUsed(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		s, c := start(t, database)
		s.Advance(tokenLifetime)
		c.Set(sdkfake.Hang().On("/leads"))
		s.Send("lead", `{"name":"Anna"}`)
		s.Eventually("the token's first use", func() bool { return c.Struck.Len() > 0 })

		stored := load(t, s)
		if got, want := s.Connections.Env(stored.Connector, stored, "").Token.Refresh, refreshToken(1); got != want {
			t.Errorf("the stored refresh token is %q, want %q", got, want)
		}
	})
}

func TestF4_TwoNodesShareOneRefresh(t *testing.T) {
	t.Parallel()
	database := dbtest.Postgres(t)
	first, c := start(t, database)
	nodes := []*apptest.Server{first, apptest.Start(t, database, c.options())}
	c.withdrawAccess()
	c.Set(sdkfake.Hang().On("/token"))

	var (
		calls   sync.WaitGroup
		refused sdkfake.Log[error]
	)
	for i := range runs {
		node := nodes[i%len(nodes)]
		conn := load(t, node)
		calls.Go(func() {
			err := node.Connections.Call(t.Context(), conn, "", func(env *sdk.Env) error {
				_, err := conn.Connector.Action("add").Run(t.Context(), env, []byte(`{"name":"Anna"}`))
				if err != nil {
					refused.Add(err)
				}
				return err
			})
			if err != nil {
				t.Errorf("call %d: %v", i, err)
			}
		})
	}
	first.Eventually("every call to need the refresh", func() bool { return refused.Len() == runs && c.Struck.Len() > 0 })
	c.Heal()
	calls.Wait()
	c.want(t, 1, runs)
}

func TestF5_AFailingTokenEndpointKeepsTheGrant(t *testing.T) {
	// Neither a 500 nor a 400 says anything about the step, whose call was not made.
	for _, status := range []int{http.StatusServiceUnavailable, http.StatusInternalServerError, http.StatusBadRequest} {
		t.Run(fmt.Sprint(status), func(t *testing.T) {
			dbtest.Each(t, func(t *testing.T, database db.Config) {
				s, c := start(t, database)
				s.Advance(tokenLifetime)
				c.Set(sdkfake.Down(status).On("/token").Times(1))
				id := s.Send("lead", `{"name":"Anna"}`)
				s.AdvanceUntil(time.Second, "the run", func() bool { return s.Run(id).Status == run.Succeeded })

				c.want(t, 1, 1)
				if c.Struck.Len() != 1 || len(s.Alerts()) > 0 {
					t.Errorf("%d refreshes failed and the alerts are %+v, want one and none", c.Struck.Len(), s.Alerts())
				}
			})
		})
	}
}

func TestF5_ARefusedGrantHoldsStepsUntilNewSettingsAreApplied(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		s, c := start(t, database)
		c.withdrawAccess()
		c.Set(sdkfake.Revoked().On("/token"))
		for range runs {
			s.Send("lead", `{"name":"Anna"}`)
		}
		s.Eventually("every run to be held", func() bool { return len(s.Runs(run.Held)) == runs })
		if alerts := s.Alerts(); len(alerts) != 1 || alerts[0].Kind != alert.ConnectionRevoked || alerts[0].Occurrences != 1 {
			t.Errorf("alerts = %+v, want one request to reconnect", alerts)
		}

		c.Heal()
		s.Apply(connectionFile(secondGrant))
		s.Eventually("every run", func() bool { return len(s.Runs(run.Succeeded)) == runs })
		c.want(t, 1, runs)
		if alerts := s.Alerts(); len(alerts) > 0 {
			t.Errorf("alerts = %+v, want none", alerts)
		}
	})
}

func TestARefreshThatADeadNodeClaimedIsTakenOver(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		s, c := start(t, database)
		s.Advance(tokenLifetime)
		err := s.DB.Write(t.Context(), func(tx *db.Tx) error {
			return tx.Exec(`UPDATE connections SET refreshing_until = $1`, db.At(s.Now().Add(time.Minute)))
		})
		if err != nil {
			t.Fatal(err)
		}
		id := s.Send("lead", `{"name":"Anna"}`)
		s.WaitRun(id, run.Running)
		c.want(t, 0, 0)

		s.Advance(time.Minute)
		s.WaitRun(id, run.Succeeded)
		c.want(t, 1, 1)
	})
}
