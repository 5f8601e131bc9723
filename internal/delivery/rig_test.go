package delivery_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	telegram "patchbay/connectors/telegram/fake"
	webhook "patchbay/connectors/webhook/fake"
	"patchbay/internal/alert"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/delivery"
	"patchbay/internal/run"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

// rig is a server, the providers behind it, and a flow for each of their actions.
type rig struct {
	*apptest.Server

	t        *testing.T
	database db.Config
	options  apptest.Options
	desk     *desk
	bot      *telegram.Server
	sink     *webhook.Receiver
}

// setup is how a rig differs from the usual one.
type setup struct {
	timing      delivery.Timing
	limit       *sdk.RateLimit
	healthcheck bool
}

const connections = `
connections:
  - {name: desk, connector: desk, settings: {account: first}}
  - {name: other, connector: desk, settings: {account: second}}
  - {name: bot, connector: telegram, settings: {bot_token: "` + telegram.Token + `"}}
  - {name: sink, connector: webhook, settings: {url: "https://sink.example/leads"}}
`

// each runs test on a new rig for each database.
func each(t *testing.T, s setup, test func(*rig)) {
	t.Helper()
	dbtest.Each(t, func(t *testing.T, database db.Config) { test(start(t, database, s)) })
}

func start(t *testing.T, database db.Config, s setup) *rig {
	t.Helper()
	r := &rig{t: t, database: database, desk: new(desk), bot: telegram.New(), sink: new(webhook.Receiver)}
	r.options = apptest.Options{
		Connectors: []*sdk.Connector{r.desk.connector(s.limit, s.healthcheck)},
		Hosts:      map[string]http.Handler{"api.telegram.org": r.bot, "sink.example": r.sink, deskHost: r.sink},
		Timing:     s.timing,
	}
	r.Server = apptest.Start(t, database, r.options)

	const toDesk = `input: {text: "{{ trigger.text }}", to: "{{ trigger.to }}"}`
	flows := []string{
		flow("resend", `{name: file, use: desk.create, connection: desk, resend_when_unsure: true, `+toDesk+`}`),
		flow("other", `{name: file, use: desk.create, connection: other, `+toDesk+`}`),
		flow("sink", `{name: send, use: webhook.send, connection: sink, input: {body: {text: "{{ trigger.text }}"}}}`),
		flow("chat", `{name: send, use: telegram.send_message, connection: bot, `+
			`input: {chat_id: "{{ trigger.to }}", text: "<b>Lead</b> {{ trigger.text }}"}}`),
	}
	for _, action := range r.options.Connectors[0].Actions {
		flows = append(flows, flow(action.Key, `{name: file, use: desk.`+action.Key+`, connection: desk, `+toDesk+`}`))
	}
	r.Apply(connections + "flows:\n" + strings.Join(flows, ""))
	return r
}

// flow returns an entry for a flow file's list of flows.
func flow(name string, steps ...string) string {
	return fmt.Sprintf("  - name: %s\n    trigger: {use: webhook.received}\n    steps: [%s]\n", name, strings.Join(steps, ", "))
}

// step returns a step that creates a ticket, with any further keys.
func step(name, connection, text string, keys ...string) string {
	return fmt.Sprintf("{name: %s, use: desk.create, connection: %s, input: {text: %q}, %s}", name, connection, text, strings.Join(keys, ", "))
}

func (r *rig) send(flow, text string) int64 {
	r.t.Helper()
	return r.sendTo(flow, "", text)
}

func (r *rig) sendTo(flow string, to any, text string) int64 {
	r.t.Helper()
	return r.Send(flow, fmt.Sprintf(`{"to":"%v","text":%q}`, to, text))
}

// advanceTo moves the clock on in steps until a run has a status.
func (r *rig) advanceTo(id int64, status run.Status, step time.Duration) *run.Run {
	r.t.Helper()
	r.AdvanceUntil(step, fmt.Sprintf("run %d to be %s", id, status), func() bool { return r.Run(id).Status == status })
	return r.Run(id)
}

// waitAttempts returns a run's first step once n of its calls are on record.
func (r *rig) waitAttempts(id int64, n int) *run.Step {
	r.t.Helper()
	r.Eventually(fmt.Sprintf("attempt %d of run %d", n, id), func() bool { return len(r.Run(id).Steps[0].Attempts) >= n })
	return r.Run(id).Steps[0]
}

func (r *rig) waitWrites(n int) {
	r.t.Helper()
	r.Eventually(fmt.Sprint(n, " writes"), func() bool { return r.desk.writes.Len() >= n })
}

// waitLanes waits until no lane's row meets a condition.
func (r *rig) waitLanes(what, none string, args ...any) {
	r.t.Helper()
	r.Eventually(what, func() bool {
		var n int
		r.must(r.Read().Get(&n, `SELECT COUNT(*) FROM lanes WHERE `+none, args...))
		return n == 0
	})
}

// linger gives every lane a whole turn, as its renewing its lease twice shows,
// so that a test can then say what did not happen. It takes half a minute of the clock.
func (r *rig) linger() {
	r.t.Helper()
	const lease = 30 * time.Second
	for range 2 {
		renewed := r.Now().Add(lease + lease/2)
		r.Advance(lease / 2)
		r.waitLanes("the lanes to take a turn", `holder <> '' AND lease_until < $1 OR holder = '' AND wake_at BETWEEN 1 AND $2`,
			db.At(renewed), db.At(r.Now()))
	}
}

// breakTable makes every use of a table fail until mend is called.
func (r *rig) breakTable(table string) (mend func()) {
	r.t.Helper()
	r.exec(`ALTER TABLE ` + table + ` RENAME TO broken`)
	return func() { r.exec(`ALTER TABLE broken RENAME TO ` + table) }
}

func (r *rig) exec(statement string) {
	r.t.Helper()
	r.must(r.DB.Write(r.t.Context(), func(tx *db.Tx) error { return tx.Exec(statement) }))
}

func (r *rig) waitStorageFailure() {
	r.t.Helper()
	r.Eventually("a lane to fail to store its turn", func() bool { return strings.Contains(r.Logs(), "cannot store deliveries") })
}

// crash restarts the server without letting its lanes store anything more.
func (r *rig) crash() {
	r.t.Helper()
	mend := r.breakTable("lanes")
	r.Stop()
	mend()
	r.Restart()
}

func (r *rig) replay(id int64, mapping delivery.Mapping) error {
	return r.Repairs.Replay(r.t.Context(), commandIn(r.Workspace()), id, mapping)
}

func (r *rig) settle(id int64, s delivery.Settlement) error {
	return r.Repairs.Settle(r.t.Context(), commandIn(r.Workspace()), id, s)
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// wantTickets checks all that the desk has acted on, in order.
func (r *rig) wantTickets(want ...string) {
	r.t.Helper()
	equal(r.t, "tickets", texts(r.desk.tickets.All()), want)
}

// wantTicketSet is wantTickets in any order.
func (r *rig) wantTicketSet(want ...string) {
	r.t.Helper()
	equal(r.t, "tickets", slices.Sorted(slices.Values(texts(r.desk.tickets.All()))), slices.Sorted(slices.Values(want)))
}

// wantAlerts checks the kinds of the open alerts, oldest first.
func (r *rig) wantAlerts(want ...alert.Kind) {
	r.t.Helper()
	var kinds []alert.Kind
	for _, a := range r.Alerts() {
		kinds = append(kinds, a.Kind)
	}
	equal(r.t, "open alerts", kinds, want)
}

func (r *rig) wantSteps(id int64, want ...run.Status) {
	r.t.Helper()
	var statuses []run.Status
	for _, step := range r.Run(id).Steps {
		statuses = append(statuses, step.Status)
	}
	equal(r.t, "steps", statuses, want)
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// apart checks that the engine's clock moved on by at least gap between two calls.
func apart(t *testing.T, first, second call, gap time.Duration) {
	t.Helper()
	// Stored times lose their fractions of a millisecond.
	if got := second.at.Sub(first.at); got < gap-time.Millisecond {
		t.Errorf("%q came %v after %q, want at least %v", second.Text, got, first.Text, gap)
	}
}

// code returns the code of an error, or "" for none.
func code(err error) string {
	if problem := sdk.AsError(err); problem != nil {
		return problem.Code
	}
	return ""
}

func numbered(n int) (names []string) {
	for i := range n {
		names = append(names, fmt.Sprintf("lead %02d", i))
	}
	return names
}

func commandIn(workspaceID int64) workspace.Access {
	return workspace.Command(workspace.Workspace{ID: workspaceID})
}
