package sheets_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"patchbay/connectors/google-sheets/fake"
	"patchbay/internal/app/apptest"
	"patchbay/internal/delivery"
	"patchbay/internal/run"
	"patchbay/sdk/sdkfake"
)

const copyOfOrder = `values: {Order: "Copy of {{ trigger.values.Order }}"}`

// copying starts a flow that adds a copy of each new row to the same tab.
func copying(t *testing.T, action, input string) (*fake.Server, *apptest.Server) {
	t.Helper()
	f := holding(row{"Order"})
	watch := "{use: google-sheets.new_row, connection: google, settings: {spreadsheet: " + fake.Spreadsheet + "}}"
	s := startWith(t, f, watch, action, input)
	s.Eventually("the first poll", func() bool {
		status, err := s.Sources.StatusOf(t.Context(), s.Flow("rows"))
		return err == nil && !status.WorkedAt.IsZero()
	})
	return f, s
}

func TestAFlowIsNotStartedByARowThatItAdded(t *testing.T) {
	for action, input := range map[string]string{
		"append_row": copyOfOrder,
		"update_row": copyOfOrder + `, key_column: Order, key: "Copy of {{ trigger.values.Order }}", add_if_missing: true`,
	} {
		t.Run(action, func(t *testing.T) {
			f, s := copying(t, action, input)
			// The second order takes the place of the first one's copy.
			for i, rows := range [][]row{{{"Order"}, {"A"}}, {{"Order"}, {"A"}, {"B"}}} {
				f.SetTab(fake.FirstTab, rows...)
				s.AdvanceUntil(5*time.Second, "the copy to be seen", func() bool { return len(s.Runs(run.Filtered)) > i })
			}
			if got := fmt.Sprint(f.Received.All()); got != "[Copy of A Copy of B]" || s.Runs(run.Filtered)[0].Problem.V.Code != delivery.CodeLoop {
				t.Errorf("%d runs wrote %s", len(s.Runs("")), got)
			}
		})
	}
}

func TestARowInThePlaceOfADeletedCopyIsNoLoop(t *testing.T) {
	f, s := copying(t, "append_row", copyOfOrder)
	for i, rows := range [][]row{{{"Order"}, {"A"}}, {{"Order"}, {"A"}, {"B"}}} {
		f.SetTab(fake.FirstTab, rows...)
		s.AdvanceUntil(5*time.Second, "the order to be copied", func() bool { return len(s.Runs(run.Succeeded)) > i })
	}
	if got := fmt.Sprint(f.Received.All()); got != "[Copy of A Copy of B]" {
		t.Errorf("the runs wrote %s", got)
	}
}

func TestARowIsStillNewWhenTheAnswerToItsAppendWasLost(t *testing.T) {
	f := holding(row{"Order", "Note"})
	s := startWith(t, f, fromWebhook, "update_row", `key_column: Order, key: A, add_if_missing: true, values: {Note: x}`)
	f.Set(sdkfake.ActThenDrop().On(":append"))
	id := s.Send("rows", `{"n":1}`)
	s.AdvanceUntil(5*time.Second, "the repeat", func() bool { return s.Run(id).Status == run.Succeeded })
	if output := string(s.Run(id).Steps[0].Output); !strings.Contains(output, `"added":true`) || len(f.Rows(fake.FirstTab)) != 2 {
		t.Errorf("the result is %s, and the sheet %v", output, f.Rows(fake.FirstTab))
	}
}
