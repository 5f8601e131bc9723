package flowpages_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	gsheets "patchbay/connectors/google-sheets/fake"
	tilda "patchbay/connectors/tilda/fake"
	"patchbay/internal/account"
	"patchbay/internal/app/apptest"
	"patchbay/internal/connection"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/i18n"
	"patchbay/internal/workspace"
	"patchbay/sdk/sdkfake"
)

// useBundle returns the address of a new draft's wizard.
func useBundle(t *testing.T, p *apptest.Person, key string) string {
	t.Helper()
	got := p.Submit(p.Base+"/flows", url.Values{"bundle": {key}})
	expect(t, got, http.StatusSeeOther)
	return got.Header.Get("Location")
}

func editor(s *apptest.Server, lang i18n.Language) *apptest.Person {
	return s.Member(account.User{Username: "editor_" + string(lang), Language: lang, TimeZone: "Asia/Tokyo"}, workspace.Default, workspace.Editor)
}

func startWithSheets(t *testing.T) (*apptest.Server, *gsheets.Server) {
	t.Helper()
	google := gsheets.New()
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{Hosts: google.Hosts()})
	s.Apply(fmt.Sprintf(`connections: [{name: book, connector: google-sheets, settings: {service_account_key: %q}}]`, google.Settings()["service_account_key"]))
	return s, google
}

func TestHeadingsInAnyLanguageAreMappedOnAPageInAny(t *testing.T) {
	s, google := startWithSheets(t)
	steps := map[i18n.Language]string{i18n.English: "row", i18n.Russian: "добавить_строку", i18n.Portuguese: "adicionar_uma_linha"}
	for lang, name := range steps {
		p := editor(s, lang)
		for _, headings := range []gsheets.Row{
			{"Payment id", "Date", "Amount", "Currency", "Phone number"},
			{"ID платежа", "Дата оплаты", "Сумма", "валюта", "Телефон"},
			{"Id do pagamento", "Data", "Valor", "Moeda", "Telefone"},
		} {
			google.SetTab(gsheets.FirstTab, headings)
			step := useBundle(t, p, "stripe-payment-to-sheet-and-sms") + "/step?step=" + url.QueryEscape(name)
			expect(t, p.Submit(step, url.Values{"do": {"automap"}, "in.spreadsheet": {gsheets.Link}}), http.StatusSeeOther)
			expect(t, p.Get(step), http.StatusOK, `value="{{ trigger.id }}"`, `value="{{ formatDateTime(trigger.paid_at) }}"`,
				`value="{{ number(trigger.amount) }}"`, `value="{{ trigger.currency }}"`, `value="{{ trigger.phone }}"`)
		}
	}
}

func TestAFormThatIsHalfFilledIsNoFaultOfTheService(t *testing.T) {
	s, _ := startWithSheets(t)
	var seen sdkfake.Log[connection.Observation]
	s.Connections.Observe = func(o connection.Observation) { seen.Add(o) }
	owner := s.Owner()
	options := useBundle(t, owner, "stripe-payment-to-sheet-and-sms") + "/options?step=row&key=values"
	expect(t, owner.Submit(options, nil), http.StatusOK, "to see the list")
	expect(t, owner.Submit(options, url.Values{"in.spreadsheet": {gsheets.Link}}), http.StatusOK)
	if calls := seen.All(); len(calls) != 1 || calls[0].Problem != nil {
		t.Errorf("monitoring counted %+v, want only the call that worked", calls)
	}
}

func TestWhatABundleMakesIsNamedInItsUsersLanguage(t *testing.T) {
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{})
	p := editor(s, i18n.Russian)
	step := useBundle(t, p, "daily-agenda-to-telegram") + "/step?step=" + url.QueryEscape("отправить_сообщение")
	page := p.Get(step)
	expect(t, page, http.StatusOK, `<span class="truncate">Основное</span>`, "Дела на {{ steps.")
	if strings.Contains(page.Body, "steps.day") {
		t.Error("a step still uses another by its English name")
	}
	if _, err := s.Connections.Named(s.Read(), s.Workspace(), "Ежедневник"); err != nil {
		t.Errorf("the agenda's connection: %v", err)
	}
}

func TestTheWizardShowsAnEventAsPeopleReadIt(t *testing.T) {
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{})
	p := editor(s, i18n.Portuguese)
	wizard := useBundle(t, p, "stripe-payment-to-telegram")
	expect(t, p.Get(wizard), http.StatusOK, "<dd>31/01/2027, 18:30</dd>", "<dd>Não</dd>")

	wizard = useBundle(t, p, "tilda-form-to-telegram")
	s.SendHook("Formulário do Tilda no Telegram", tilda.Site{}.Webhook(tilda.Submission{ID: "1:1", Fields: map[string]string{"Cidade": "Recife", "Telefone": "+12025550142"}}))
	page := p.Get(wizard)
	if expect(t, page, http.StatusOK, "<dt>Cidade</dt>"); strings.Contains(page.Body, "tranid") || strings.Count(page.Body, "<dt>Telefone</dt>") != 1 {
		t.Error("the submission's id or its phone is not listed just once")
	}
}

func TestARuleOnAFlagSaysYesOrNo(t *testing.T) {
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{})
	p := editor(s, i18n.Russian)
	filter := useBundle(t, p, "stripe-payment-to-telegram") + "/filter"
	expect(t, p.Get(filter), http.StatusOK, `name="rule.flag" value="trigger.test"`)
	for typed, want := range map[string][]string{"нет": {`value="Нет"`, "banner success"}, "YES": {`value="Да"`, "banner info"}} {
		rule := url.Values{"rule.flag": {"trigger.test"}, "rule.field": {"trigger.test"}, "rule.test": {"is"}, "rule.value": {typed}}
		expect(t, p.Submit(filter, rule), http.StatusSeeOther)
		expect(t, p.Get(filter), http.StatusOK, want...)
	}
}

func TestABundlesRiskOfDuplicatesIsInPlainSight(t *testing.T) {
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{})
	owner := s.Owner()
	wizard := useBundle(t, owner, "tilda-form-to-telegram-and-bitrix24")
	for step, want := range map[string]bool{"notify": true, "deal": false} {
		unfolded, folded, _ := strings.Cut(owner.Get(wizard+"/step?step="+step).Body, "More settings")
		if strings.Contains(unfolded, `name="resend"`) != want || strings.Contains(folded, `name="resend"`) == want {
			t.Errorf("%s: the box is on the wrong side of More settings", step)
		}
	}
}

func TestATriggerThatPollsDoesNotAskForItsAddressToBePasted(t *testing.T) {
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{})
	s.Apply(`connections: [{name: crm, connector: bitrix24, settings: {webhook_url: "https://demo.bitrix24.ru/rest/1/code/"}}]`)
	owner := s.Owner()
	shown, folded, _ := strings.Cut(owner.Get(useBundle(t, owner, "bitrix24-lead-to-telegram")).Body, "Get events at once")
	if !strings.Contains(shown, "every few minutes") || strings.Contains(shown, "/hooks/") || !strings.Contains(folded, "/hooks/") {
		t.Errorf("before the fold the page is:\n%s", shown)
	}
}
