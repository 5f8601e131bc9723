package runpages_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	smsru "patchbay/connectors/smsru/fake"
	"patchbay/internal/account"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/i18n"
	"patchbay/internal/run"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

const thanks = `
connections: [{name: Texts, connector: smsru, settings: {api_id: ` + smsru.APIID + `, daily_limit: 1}}]
flows:
  - name: thanks
    trigger: {use: webhook.received}
    steps: [{name: send, use: smsru.send, connection: Texts, input: {phone: "{{ trigger.phone }}", text: Thanks}}]`

func TestAStepOverTheDailyLimitLeadsToTheLimitAndBack(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, database db.Config) {
		s := apptest.Start(t, database, apptest.Options{Hosts: map[string]http.Handler{"sms.ru": smsru.New()}})
		s.Apply(thanks)
		owner := s.Owner()
		s.WaitRun(s.Send("thanks", `{"phone":"+79000000001"}`), run.Succeeded)
		held := s.WaitRun(s.Send("thanks", `{"phone":"+79000000002"}`), run.Held)
		id := held.Steps[0].ConnectionID
		connection := fmt.Sprint(owner.Base, "/connections/", id)
		page := owner.Get(fmt.Sprint(owner.Base, "/runs/", held.ID)).Body
		contains(t, page, "A new day will not send it.", `href="`+connection+`">Change the limit`)
		lacks(t, page, "until its connection works again", "send · ")
		contains(t, owner.Get(connection).Body, "Steps held", fmt.Sprintf(`connection=%d&status=held">1 ·`, id))
	})
}

func TestTheListMarksTestsAndStepsThatWereLeftOut(t *testing.T) {
	r := start(t, dbtest.SQLite(t), nil)
	r.apply("good-key", "phone")
	r.Apply(`
flows:
  - name: Payments
    trigger: {use: webhook.received}
    steps:
      - {name: deal, use: webhook.send, connection: CRM, input: {body: "{{ trigger }}"}}
      - {name: tell, use: telegram.send_message, connection: Sales bot, if: trigger.test, input: {chat_id: "5550001111", text: Paid}}`)
	const mark, leftOut = `<span class="badge info">Test</span>`, "Left out: Sales bot"
	trial := r.WaitRun(r.Send("Payments", `{"name":"Anna","test":true}`), run.Succeeded)
	r.WaitRun(r.Send("Payments", `{"name":"Boris","test":false}`), run.Succeeded)
	anna, boris := r.owner.Get(r.owner.Base+"/runs?q=Anna").Body, r.owner.Get(r.owner.Base+"/runs?q=Boris").Body
	contains(t, anna, mark)
	lacks(t, anna, leftOut)
	contains(t, boris, leftOut)
	lacks(t, boris, mark)
	contains(t, r.owner.Get(r.path(trial.ID)).Body, mark)
}

func TestALoopsPageSaysWhatToMend(t *testing.T) {
	var s *apptest.Server
	back := http.HandlerFunc(func(_ http.ResponseWriter, req *http.Request) {
		if _, err := s.Post(s.Flow("echo"), &sdk.Webhook{Header: req.Header, Body: []byte(`{}`)}); err != nil {
			t.Error(err)
		}
	})
	s = apptest.Start(t, dbtest.SQLite(t), apptest.Options{Hosts: map[string]http.Handler{"self.example": back}})
	s.Apply(`
connections: [{name: self, connector: webhook, settings: {url: "https://self.example/"}}]
flows: [{name: echo, trigger: {use: webhook.received}, steps: [{name: on, use: webhook.send, connection: self, input: {body: "{{ trigger }}"}}]}]`)
	s.WaitRun(s.Send("echo", `{"n":1}`), run.Succeeded)
	owner := s.Owner()
	page := owner.Get(fmt.Sprint(owner.Base, "/runs/", s.Runs(run.Filtered)[0].ID)).Body
	contains(t, page, "leads back to its own trigger")
	lacks(t, page, "If it should have gone through")
}

func TestABrokenConnectionIsExplainedOnHome(t *testing.T) {
	r := start(t, dbtest.SQLite(t), nil)
	r.apply("revoked-key", "phone")
	r.lead(1, "Anna", "")
	r.await(1, run.Held)
	reader := r.Member(account.User{Username: "reader", Language: i18n.Russian}, workspace.Default, workspace.Viewer)
	contains(t, reader.Get(reader.Base).Body, "<dd>Вебхук</dd>")
	_, banner, _ := strings.Cut(r.owner.Get(fmt.Sprint(r.owner.Base, "/flows/", r.Flow("Site leads").ID)).Body, "not getting through")
	contains(t, banner, `href="`+r.owner.Base+`">See what to do`)
}
