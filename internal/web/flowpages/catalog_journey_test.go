package flowpages_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	bitrix24 "patchbay/connectors/bitrix24/fake"
	gsheets "patchbay/connectors/google-sheets/fake"
	smsru "patchbay/connectors/smsru/fake"
	telegram "patchbay/connectors/telegram/fake"
	tilda "patchbay/connectors/tilda/fake"
	yookassa "patchbay/connectors/yookassa/fake"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/run"
	"patchbay/internal/web/browsertest"
)

// visit starts a server for a business in Moscow, and its owner's browser.
func visit(t *testing.T, hosts map[string]http.Handler) (s *apptest.Server, b *browsertest.Browser, base string) {
	t.Helper()
	s = apptest.Start(t, dbtest.SQLite(t), apptest.Options{Hosts: hosts})
	owner := s.Owner()
	s.Apply("workspace: {country: RU, time_zone: Europe/Moscow, language: en}")
	return s, browsertest.As(t, s, owner), owner.Base
}

// connect goes from a stage of the wizard to a new connection, and back.
func connect(b *browsertest.Browser, service string, settings map[string]any) {
	b.Click("Connect " + service)
	b.See("Where to get it")
	for label, value := range settings {
		b.Fill(label, fmt.Sprint(value))
	}
	b.Click("Connect")
}

func TestJ2_AFormReachesTelegramAndACRM(t *testing.T) {
	const name = "Tilda form to Telegram and Bitrix24"
	bot, portal := telegram.New(), bitrix24.New()
	bot.Hear(telegram.Group, "Sales team", "/start")
	hosts := portal.Hosts()
	hosts["api.telegram.org"] = bot
	s, b, base := visit(t, hosts)
	submit := func(id, phone string) int64 {
		return s.SendHook(name, tilda.Site{}.Webhook(tilda.Submission{
			ID: id, UTM: map[string]string{"utm_source": "spring"},
			Fields: map[string]string{"Name": "Анна", "Phone": phone, "Email": "anna@example.com", "Ваш город": "Омск"},
		}))
	}

	b.Go(base + "/catalog")
	b.Fill("Search the catalogue", "tilda telegram crm")
	b.See("amoCRM")
	b.Click(name)
	b.See("Send a message", "Create a deal", "New lead Name: Anna", "‹Message›")
	b.Click("Use this bundle")
	b.See(s.URL + s.Flow(name).WebhookPath())
	if _, err := s.Post(s.Flow(name), tilda.Site{}.Ping()); err != nil {
		t.Fatal(err)
	}
	b.See("Connected: Tilda")
	submit("1:1", "8 (900) 555-01-42")
	b.See("Ваш город", "spring")
	b.Click("Continue")
	b.Click("Continue")
	connect(b, "Telegram", map[string]any{"Bot token": telegram.Token})
	b.Fill("Choose from the list: Chat", "Sales team")
	b.Click("Continue")

	connect(b, "Bitrix24", map[string]any{"Inbound webhook address": portal.Settings()["webhook_url"]})
	b.See(bitrix24.Host)
	b.Fill("Choose from the list: Pipeline", "Wholesale")
	b.Fill("Choose from the list: Stage", "Enquiry")
	b.Fill("Choose from the list: Responsible person", "Support")
	b.Fill("Size", "large")
	b.Fill("City", "")
	b.Click("Ваш город Омск")
	b.See("Phone +79005550142", "Pipeline Wholesale", "Stage Enquiry", "City Омск", "UTM source spring", "This writes to Bitrix24 for real")
	b.Audit("wizard-crm")
	if portal.Received.Len()+bot.Messages.Len() != 0 {
		t.Error("something was sent before the flow was on")
	}
	b.Click("Continue")
	b.See("Chat Sales team", "Pipeline Wholesale", "Stage Enquiry", "City Омск")
	b.Click("Switch on")
	b.See("The flow is on.")

	s.WaitRun(submit("1:2", "8 (900) 555-01-43"), run.Succeeded)
	deals := portal.Received.All()
	if len(deals) != 1 || bot.Messages.Len() != 1 {
		t.Fatalf("%d messages and the records %v, want one of each", bot.Messages.Len(), deals)
	}
	for key, want := range map[string]string{
		"categoryId": "3", "stageId": "C3:NEW", "assignedById": "7", "ufCrm_101": "Омск", "ufCrm_102": "45", "utmSource": "spring",
	} {
		if got := fmt.Sprint(deals[0].Fields[key]); got != want {
			t.Errorf("the deal's %s is %q, want %q", key, got, want)
		}
	}
	b.Go(base + "/runs")
	b.Fill("Search runs", "+7 900 555 01 43")
	b.Click("Find")
	b.Miss("555-01-42")
	b.Click("555-01-43")
	b.See("What was sent", "Link to the record", "Text New lead", "Responsible person Support", "City")
	if link := b.Text(`a[href^="https://` + bitrix24.Host + `"]`); !strings.Contains(link, "/crm/deal/details/") {
		t.Errorf("the link to the deal is %q", link)
	}
	b.Audit("run-deal")
}

func TestJ3_APaymentReachesASheetAndAnSMS(t *testing.T) {
	const name, phone = "YooKassa payment to Google Sheets and SMS", "+79005550142"
	shop, google, gateway := yookassa.New(), gsheets.New(), smsru.New()
	google.SetTab("Payments", gsheets.Row{"Payment ID", "When", "Сумма", "Currency", "phone", "Net"})
	hosts := google.Hosts()
	hosts["api.yookassa.ru"], hosts["sms.ru"] = shop, gateway
	s, b, base := visit(t, hosts)

	b.Go(base + "/catalog")
	b.Fill("Search the catalogue", "yookassa sms")
	b.Click(name)
	b.Click("Use this bundle")
	connect(b, "YooKassa", map[string]any{"Shop ID": yookassa.ShopID, "Secret key": yookassa.SecretKey})
	b.See("payment.succeeded", "It feeds every flow that uses this connection", "(test)")
	b.Audit("wizard-shared-webhook")
	address := strings.TrimPrefix(b.Text(".copy code"), s.URL)
	b.Click("Continue")
	b.Click("Continue")
	pay := func(n int, status string, metadata map[string]string, want run.Status) string {
		notice, before := shop.Payment(n, status, metadata), len(s.Runs(want))
		if got := s.Visitor().Do(http.MethodPost, address, "application/json", strings.NewReader(string(notice.Body))); got.Status != http.StatusOK {
			t.Fatalf("%s answered %+v", address, got)
		}
		s.AdvanceUntil(time.Second, "the payment's run", func() bool { return len(s.Runs(want)) > before })
		return fmt.Sprint(base, "/runs/", s.Runs(want)[before].ID)
	}

	connect(b, "Google Sheets", map[string]any{"Service account key": google.Settings()["service_account_key"]})
	b.See("Fill in “Spreadsheet” to see the list.")
	b.Fill("Spreadsheet", gsheets.Link)
	b.Fill("Choose from the list: Sheet tab", "Payments")
	b.See("Payment ID", "The account has no “Comment”.")
	b.Click("Fill in empty fields")
	b.Miss("The account has no")
	b.Fill("When", "")
	b.Click("Time of payment")
	b.Fill("Net", "")
	b.Click("Amount 1490.00")
	b.See("When 31 Jan 2027 12:30", "Net 1490.00")
	b.Audit("wizard-sheet")
	b.Click("Continue")

	connect(b, "SMS.ru", map[string]any{"API key": smsru.APIID})
	b.Fill("Text", strings.Repeat("Спасибо! ", 8))
	b.See("SMS parts to pay for: 2.")
	b.Fill("Text", "Paid on ")
	b.Click("Time of payment")
	b.See("Paid on 31 Jan 2027 12:30", "SMS parts to pay for: 1.")
	b.Audit("wizard-sms")
	b.Click("Continue")
	b.Click("Switch on")
	b.See("The flow is on.", s.URL+address)

	b.Go(pay(1, "succeeded", map[string]string{"phone": "8 900 555-01-42"}, run.Succeeded))
	b.See("Test payment Yes")
	rows, amount := google.Rows("Payments"), 1490.0
	if want := (gsheets.Row{yookassa.ID(1), "1 Feb 2027 00:10", amount, "RUB", "8 900 555-01-42", amount}); len(rows) != 2 || !slices.Equal(rows[1], want) {
		t.Errorf("the sheet has %#v, want the row %#v", rows, want)
	}

	b.Go(pay(2, "canceled", nil, run.Filtered))
	b.See("Filtered out", "The payment was cancelled or declined")
	b.Miss("Replay…")
	b.Go(pay(3, "succeeded", nil, run.Succeeded))
	b.See("Skipped", "Only if: Phone is filled in")
	b.Audit("run-no-phone")
	want := []smsru.Message{{To: phone[1:], Text: "Paid on 1 Feb 2027 00:10"}}
	if sent := gateway.Messages.All(); len(google.Rows("Payments")) != 3 || !slices.Equal(sent, want) {
		t.Errorf("the sheet has %v and the messages are %v, want two rows and %v", google.Rows("Payments"), sent, want)
	}
}

func TestJ5_PollingResumesWhereItStopped(t *testing.T) {
	const name = "Google Sheets → Telegram"
	bot, google := telegram.New(), gsheets.New()
	bot.Hear(telegram.Group, "Sales team", "/start")
	google.SetTab(gsheets.FirstTab, gsheets.Row{"Customer", "City"}, gsheets.Row{"Old", "Omsk"})
	hosts := google.Hosts()
	hosts["api.telegram.org"] = bot
	s, b, base := visit(t, hosts)
	google.Now = s.Clock.Now
	key := google.Settings()["service_account_key"]
	add := func(customer string) { google.Add(gsheets.FirstTab, gsheets.Row{customer, "Omsk"}) }
	await := func(n int) {
		s.AdvanceUntil(20*time.Second, fmt.Sprint(n, " runs"), func() bool { return len(s.Runs(run.Succeeded)) == n })
	}

	b.Go(base + "/flows/new")
	b.Fill("When this happens", "google-sheets.new_row")
	b.Fill("Do this", "telegram.send_message")
	b.Click("Continue")
	connect(b, "Google Sheets", map[string]any{"Service account key": key})
	b.Fill("Spreadsheet", gsheets.Link)
	b.Fill("Choose from the list: Column that identifies a row", "Customer")
	b.Audit("wizard-poll")
	b.Click("Continue")
	b.Click("Continue")
	connect(b, "Telegram", map[string]any{"Bot token": telegram.Token})
	b.Fill("Choose from the list: Chat", "Sales team")
	b.Click("Continue")
	b.Click("Switch on")
	b.See("The flow is on.")
	s.Eventually("the first poll", func() bool {
		status, err := s.Sources.StatusOf(t.Context(), s.Flow(name))
		return err == nil && !status.WorkedAt.IsZero()
	})
	add("First")
	await(1)

	google.Revoke()
	s.AdvanceUntil(20*time.Second, "the alert", func() bool { return len(s.Alerts()) > 0 })
	add("Second")
	add("Third")
	b.Go(base)
	b.See("needs reconnecting", name)
	b.Click("Reconnect")
	google.Restore()
	b.Fill("Service account key", fmt.Sprint(key))
	b.Click("Reconnect")
	b.See("Working")
	await(3)
	for i, customer := range []string{"First", "Second", "Third"} {
		if sent := bot.Messages.All(); len(sent) != 3 || !strings.Contains(sent[i].Text, customer) {
			t.Fatalf("the bot sent %+v, want each new row once and in order", sent)
		}
	}
	b.Go(base)
	b.See("Nothing needs your attention.")
}
