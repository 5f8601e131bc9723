package delivery_test

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	sms "patchbay/connectors/smsru/fake"
	webhook "patchbay/connectors/webhook/fake"
	"patchbay/internal/alert"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/delivery"
	"patchbay/internal/run"
	"patchbay/sdk"
)

func TestAFlowIsNotStartedByAWebhookThatItLedTo(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		var self atomic.Pointer[url.URL]
		back := &httputil.ReverseProxy{Rewrite: func(req *httputil.ProxyRequest) { req.SetURL(self.Load()) }}
		r := &rig{t: t, Server: apptest.Start(t, database, apptest.Options{Hosts: map[string]http.Handler{"patchbay.example": back}})}
		address, err := url.Parse(r.URL)
		r.must(err)
		self.Store(address)
		connect := func(ping, pong string) {
			r.Apply(fmt.Sprintf(`connections:
  - {name: ping, connector: webhook, settings: {url: "https://patchbay.example%s"}}
  - {name: pong, connector: webhook, settings: {url: "https://patchbay.example%s"}}`, ping, pong))
		}
		post := func(name, to string) string {
			return fmt.Sprintf(`{name: %s, use: webhook.send, connection: %s, input: {body: {n: 1}}}`, name, to)
		}
		connect("/", "/")
		r.Apply("flows:\n" + flow("ping", post("first", "pong"), post("second", "pong")) + flow("pong", post("back", "ping")))
		connect(r.Flow("ping").WebhookPath(), r.Flow("pong").WebhookPath())
		rest := func(succeeded, stopped int) {
			r.Eventually("the flows to come to rest", func() bool { return len(r.Runs(run.Succeeded)) >= succeeded })
			equal(t, "runs, and those stopped", []int{len(r.Runs("")), len(r.Runs(run.Filtered))}, []int{succeeded + stopped, stopped})
		}

		r.Send("ping", `{"n":1}`)
		rest(3, 2)
		stopped := r.Runs(run.Filtered)[0]
		equal(t, "the reason", []string{stopped.Flow, stopped.Problem.V.Code}, []string{"ping", delivery.CodeLoop})
		r.must(r.replay(stopped.ID, delivery.CurrentMapping))
		rest(4, 3)
	})
}

func TestMessagesOverTheDailyLimitWaitForAPerson(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		account := sms.New()
		r := &rig{t: t, Server: apptest.Start(t, database, apptest.Options{Hosts: map[string]http.Handler{"sms.ru": account}})}
		connect := func(more string) {
			r.Apply(`connections: [{name: sms, connector: smsru, settings: {api_id: ` + sms.APIID + more + `}}]`)
		}
		connect("")
		r.Apply("flows:\n" + flow("form", `{name: s, use: smsru.send, connection: sms, input: {phone: "{{ trigger.phone }}", text: Thanks}}`))
		visitors := 0
		submit := func() int64 {
			visitors++
			return r.Send("form", fmt.Sprintf(`{"phone":"+7900000%04d"}`, visitors))
		}
		for range 200 {
			submit()
		}
		r.Eventually("the day's messages", func() bool { return len(r.Runs(run.Succeeded)) == 200 })
		r.Restart()
		released, waiting := submit(), submit()
		r.WaitRun(released, run.Held)
		equal(t, "the reason", r.WaitRun(waiting, run.Held).Steps[0].Problem.Code, delivery.CodeDailyLimit)
		r.wantAlerts(alert.RunHeld)

		r.must(r.replay(released, delivery.CurrentMapping))
		r.WaitRun(released, run.Succeeded)
		connect(", daily_limit: 202")
		r.WaitRun(waiting, run.Succeeded)
		r.wantAlerts()

		flood := submit()
		r.WaitRun(flood, run.Held)
		r.Advance(24 * time.Hour)
		// Neither a new day nor the end of some other trouble releases it.
		for _, check := range []*sdk.Error{{Kind: sdk.KindAuth}, nil} {
			connectionID := r.Run(flood).Steps[0].ConnectionID
			r.must(r.DB.Write(t.Context(), func(tx *db.Tx) error { return r.Engine.Checked(tx, r.Workspace(), connectionID, check) }))
		}
		r.WaitRun(submit(), run.Succeeded)
		equal(t, "yesterday's run", r.Run(flood).Status, run.Held)
		connect(", daily_limit: 0")
		r.WaitRun(flood, run.Succeeded)
		equal(t, "messages", account.Messages.Len(), visitors)
	})
}

func TestARepairOnAnotherConnectionLiftsNoDailyLimit(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		account, locked := sms.New(), &webhook.Receiver{Authorization: "another"}
		r := &rig{t: t, Server: apptest.Start(t, database, apptest.Options{Hosts: map[string]http.Handler{"sms.ru": account, "crm.example": locked}})}
		limit := func(n int) {
			r.Apply(fmt.Sprintf(`connections: [{name: sms, connector: smsru, settings: {api_id: %s, daily_limit: %d}}]`, sms.APIID, n))
		}
		limit(1)
		r.Apply(`connections: [{name: crm, connector: webhook, settings: {url: "https://crm.example/"}}]` + "\nflows:\n" + flow("form",
			`{name: s, use: smsru.send, connection: sms, input: {phone: "{{ trigger.phone }}", text: Thanks}}`,
			`{name: d, use: webhook.send, connection: crm, input: {body: x}}`))
		var ids []int64
		for n := range 4 {
			ids = append(ids, r.Send("form", fmt.Sprintf(`{"phone":"+7900000000%d"}`, n)))
		}
		rest := func(held int) {
			r.Eventually("the runs to rest", func() bool { return len(r.Runs(run.Held)) == held && len(r.Runs(run.Succeeded)) == len(ids)-held })
		}
		r.Eventually("one message", func() bool { return account.Messages.Len() == 1 && r.Run(ids[3]).Steps[0].Status == run.Held })
		crm := r.Run(ids[0]).Steps[1].ConnectionID
		r.Eventually("the other steps to be held", func() bool { return r.Run(ids[3]).Steps[1].Status == run.Held })
		r.must(r.DB.Write(t.Context(), func(tx *db.Tx) (err error) {
			for _, id := range ids {
				err = errors.Join(err, r.Engine.Replay(tx, r.Workspace(), id, crm, delivery.CurrentMapping), r.Engine.Discard(tx, r.Workspace(), id, crm))
			}
			return err
		}))
		rest(3)
		limit(2)
		rest(2)
		equal(t, "messages", account.Messages.Len(), 2)
	})
}

func TestReleasingOneConnectionLiftsNoLimitOnTheStepsThatWaitForIt(t *testing.T) {
	account, crm := sms.New(), &webhook.Receiver{Authorization: "right"}
	r := &rig{t: t, Server: apptest.Start(t, dbtest.SQLite(t), apptest.Options{Hosts: map[string]http.Handler{"sms.ru": account, "crm.example": crm}})}
	connect := func(key string) {
		r.Apply(`connections: [{name: crm, connector: webhook, settings: {url: "https://crm.example/", authorization: ` + key + `}}]`)
	}
	connect("wrong")
	r.Apply(`connections: [{name: sms, connector: smsru, settings: {api_id: ` + sms.APIID + `, daily_limit: 1}}]` + "\nflows:\n" + flow("form",
		`{name: d, use: webhook.send, connection: crm, input: {body: x}}`,
		`{name: s, use: smsru.send, connection: sms, input: {phone: "{{ trigger.phone }}", text: "Status {{ steps.d.status }}"}}`))
	for n := range 3 {
		held := r.WaitRun(r.Send("form", fmt.Sprintf(`{"phone":"+7900000000%d"}`, n)), run.Held)
		r.must(r.DB.Write(t.Context(), func(tx *db.Tx) error {
			return r.Engine.Replay(tx, r.Workspace(), held.ID, held.Steps[0].ConnectionID, delivery.CurrentMapping)
		}))
	}
	connect("right")
	r.Eventually("two messages to be held", func() bool {
		return crm.Deliveries.Len() == 3 && len(r.Runs(run.Pending)) == 0 && len(r.Runs(run.Held)) == 2 && account.Messages.Len() == 1
	})
}
