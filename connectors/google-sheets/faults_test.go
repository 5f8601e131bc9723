package sheets_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"patchbay/connectors/google-sheets/fake"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/run"
	"patchbay/sdk/sdkfake"
)

const (
	rowStep = `
    steps:
      - name: row
        use: google-sheets.%s
        connection: google
        input: {spreadsheet: ` + fake.Spreadsheet + `, %s}`
	fromWebhook = "{use: webhook.received}"
	fromOrders  = "{use: google-sheets.new_row, connection: google, settings: {spreadsheet: " + fake.Spreadsheet + ", tab: Orders}}"
)

func start(t *testing.T, f *fake.Server, trigger, values string) *apptest.Server {
	t.Helper()
	return startWith(t, f, trigger, "append_row", "values: "+values)
}

func startWith(t *testing.T, f *fake.Server, trigger, action, input string) *apptest.Server {
	t.Helper()
	t.Parallel()
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{Hosts: f.Hosts()})
	f.Now = s.Clock.Now
	s.Apply(fmt.Sprintf("connections: [{name: google, connector: google-sheets, settings: {service_account_key: %q}}]\nflows:\n  - name: rows\n    trigger: %s"+rowStep,
		f.Settings()["service_account_key"], trigger, action, input))
	return s
}

func TestF13_TextStaysTextAndNumbersStayNumbers(t *testing.T) {
	f := holding(row{"A", "B", "C", "D"})
	s := start(t, f, fromWebhook, `{A: "{{ trigger.a }}", B: "{{ trigger.b }}", C: "{{ trigger.c }}", D: "{{ trigger.d }}"}`)
	s.WaitRun(s.Send("rows", `{"a":"+79000000000","b":"0050","c":"=1+1","d":1490.50}`), run.Succeeded)
	if got := f.Rows(fake.FirstTab)[1]; !slices.Equal(got, row{"+79000000000", "0050", "=1+1", 1490.5}) {
		t.Errorf("the row is %#v", got)
	}
}

func TestF14_TwentyRowsAtOnceAllArrive(t *testing.T) {
	f := holding(row{"N"}, row{}, row{"Footer"})
	s := start(t, f, fromWebhook, `{N: "{{ trigger.n }}"}`)
	f.Set(sdkfake.Hang().On(":append"))
	want := []row{{"N"}}
	for n := range 20 {
		s.Send("rows", fmt.Sprintf(`{"n":%d}`, n))
		want = append(want, row{n})
	}
	f.Heal()
	s.Eventually("every run", func() bool { return len(s.Runs(run.Succeeded)) == 20 })
	if got := f.Rows(fake.FirstTab); fmt.Sprint(got) != fmt.Sprint(append(want, row{}, row{"Footer"})) {
		t.Errorf("the rows are %v", got)
	}
}

func TestF15_ValuesFollowTheirHeadings(t *testing.T) {
	f := holding(row{"Name", "Phone"})
	s := start(t, f, fromWebhook, `{Name: Anna, Phone: "{{ trigger.phone }}"}`)
	s.WaitRun(s.Send("rows", `{"phone":"1"}`), run.Succeeded)
	f.SetTab(fake.FirstTab, row{"Phone", "Source", "Name"})
	s.WaitRun(s.Send("rows", `{"phone":"2"}`), run.Succeeded)
	f.SetTab(fake.FirstTab, row{"Source", "Name"})
	problem := s.WaitRun(s.Send("rows", `{"phone":"3"}`), run.Failed).Steps[0].Problem
	if got := fmt.Sprint(f.Received.All()); got != "[Anna | 1 2 |  | Anna]" || !strings.Contains(problem.Message, `no column "Phone"`) {
		t.Errorf("the sheet received %s, and the last run says: %v", got, problem)
	}
}

func TestF16_ARowAddedAsAnotherIsDeletedRunsOnce(t *testing.T) {
	f, orders := holding(row{"Order"}), []row{{"Order"}}
	for n := range 500 {
		orders = append(orders, row{n})
	}
	f.SetTab("Orders", orders...)
	s := start(t, f, fromOrders, `{Order: "{{ trigger.values.Order }}"}`)
	var last time.Time
	awaitPoll := func() {
		s.AdvanceUntil(5*time.Second, "a poll", func() bool {
			status, err := s.Sources.StatusOf(t.Context(), s.Flow("rows"))
			if err != nil || !status.WorkedAt.After(last) {
				return false
			}
			last = status.WorkedAt
			return true
		})
	}
	awaitPoll()
	f.SetTab("Orders", append(slices.Delete(orders, 7, 8), row{"added"})...)
	for range 5 {
		awaitPoll()
	}
	s.Eventually("the row", func() bool { return f.Received.Len() > 0 })
	if got := fmt.Sprint(f.Received.All()); got != "[added]" || len(s.Runs("")) != 1 {
		t.Errorf("%d runs wrote %s", len(s.Runs("")), got)
	}
}
