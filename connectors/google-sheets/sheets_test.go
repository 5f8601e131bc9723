package sheets_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	sheets "patchbay/connectors/google-sheets"
	"patchbay/connectors/google-sheets/fake"
	"patchbay/sdk"
	"patchbay/sdk/google/googlefake"
	"patchbay/sdk/sdkfake"
	"patchbay/sdk/sdktest"
)

var (
	connector = sheets.New()
	robot     = sdktest.Connection{Settings: fake.New().Settings(), Token: sdk.Token{Access: sdkfake.AccessToken}}
)

type row = fake.Row

func holding(rows ...row) *fake.Server {
	f := fake.New()
	f.SetTab(fake.FirstTab, rows...)
	return f
}

func TestContract(t *testing.T) {
	headings := []sdk.Option{{Value: "Id", Label: "Id"}, {Value: "Name", Label: "Name"}}
	options := map[string][]sdk.Option{"tab": {{Value: "0", Label: fake.FirstTab}}, "values": headings, "key_column": headings}
	received := func(f *fake.Server) int { return f.Received.Len() }
	sdktest.Suite[*fake.Server]{
		Connector:  connector,
		Fake:       func() *fake.Server { return holding(row{"Id", "Name"}, row{7, "Anna"}) },
		Connection: robot,
		Account:    sdk.Account{ID: googlefake.Robot, Name: googlefake.Robot},
		OtherConnections: []sdktest.Connection{func() sdktest.Connection {
			user := sdktest.OAuthConnection(nil)
			user.Account = sdk.Account{ID: "id-" + sdkfake.FirstAccount, Name: sdkfake.FirstAccount}
			return user
		}()},
		Consent: sdktest.OAuthConsent(),
		Revoke:  (*fake.Server).Revoke,
		Quirks:  sdktest.Quirks{sdktest.Forbidden: {Kind: sdk.KindValidation}},
		Actions: map[string]sdktest.ActionCase[*fake.Server]{
			"append_row": {
				Input: sdk.Values{"spreadsheet": fake.Link, "key_column": "id", "values": sdk.Values{"Id": json.Number("8.0"), "Name": "Boris"}},
				Want:  sdk.Values{"row": 3, "url": fake.Link + "&range=A3"},
				Invalid: []sdk.Values{
					{"spreadsheet": "Leads"},
					{"spreadsheet": fake.Unshared},
					{"tab": "Gone"},
					{"header_row": "9"},
					{"values": "Anna"},
					{"values": sdk.Values{"Name": " "}},
					{"values": sdk.Values{"Name": "a", "name": "b"}},
				},
				Effects: received, Options: options,
			},
			"update_row": {
				Input:   sdk.Values{"spreadsheet": fake.Spreadsheet, "key_column": "Id", "key": "7", "values": sdk.Values{"Name": "Anya"}},
				Want:    sdk.Values{"row": 2},
				Invalid: []sdk.Values{{"key": "9"}, {"key_column": "Gone"}, {"values": sdk.Values{"Id": "8"}}},
				Effects: received, Options: options, Converges: true,
			},
		},
		Triggers: map[string]sdktest.TriggerCase[*fake.Server]{
			"new_row": {
				Config:  sdk.Values{"spreadsheet": fake.Link},
				Want:    sdk.Values{"row": 3, "values": sdk.Values{"Id": 1, "Name": "Boris"}, "text": "Id: 1\nName: Boris"},
				Happen:  func(f *fake.Server, n int) { f.Add(fake.FirstTab, row{n, " Boris\u00a0"}) },
				Options: options,
			},
		},
	}.Run(t)
}

func TestSheetsAsPeopleKeepThem(t *testing.T) {
	const title = "Bob's Q1!"
	f := fake.New()
	f.SetTab(title, row{"Orders of 2027"}, row{}, row{"", " Full\nname ", "Phone", "", "phone", "Total"}, row{"", "Anna"})
	env := sdktest.NewEnv(t, connector, robot, f)
	for _, call := range []struct {
		action string
		input  sdk.Values
	}{
		{"append_row", sdk.Values{"values": sdk.Values{"full name": "Boris", "Phone (2)": "2", "TOTAL": json.Number("1234567890123456789")}}},
		{"update_row", sdk.Values{"key_column": "Full name", "key": "anna", "values": sdk.Values{"Total": json.Number("5.50"), "Phone": nil}}},
		{"update_row", sdk.Values{"key_column": "Full name", "key": "Vera", "add_if_missing": true, "values": sdk.Values{"Phone": []any{"1"}}}},
	} {
		call.input["spreadsheet"], call.input["tab"] = fake.Link, "bob's q1!"
		if _, err := sdktest.Call(t.Context(), env, connector.Action(call.action), call.input); err != nil {
			t.Fatal(err)
		}
	}
	want := []row{{"", "Anna", "", "", "", 5.5}, {"", "Boris", "", "", "2", "1234567890123456789"}, {"", "Vera", `["1"]`}}
	if diff := cmp.Diff(want, f.Rows(title)[3:]); diff != "" {
		t.Errorf("the rows differ (-want +got):\n%s", diff)
	}
}

func TestWithoutAKeyALookupIsSureOnlyOfAMissingRow(t *testing.T) {
	action, input := connector.Action("append_row"), sdk.Values{"spreadsheet": fake.Link, "values": sdk.Values{"Name": "Anna"}}
	raw, _ := sdk.Encode(input)
	for missing, fault := range map[bool]sdkfake.Fault{true: sdkfake.Down(http.StatusBadGateway), false: sdkfake.ActThenDrop()} {
		f := fake.New()
		f.Set(fault.On(":append"))
		env := sdktest.NewEnv(t, connector, robot, f)
		_, lost := sdktest.Call(t.Context(), env, action, input)
		if _, err := action.Lookup(t.Context(), env, raw); lost == nil || err == nil || errors.Is(err, sdk.ErrNotApplied) != missing {
			t.Errorf("with the row missing: %t, the call gave %v and the look-up %v", missing, lost, err)
		}
	}
}

func TestWhatCountsAsANewRow(t *testing.T) {
	head, anna, boris := row{"Id", "Name", "State"}, row{1, "Anna"}, row{2, "Boris"}
	for name, tc := range map[string]struct {
		key   string
		polls [][]row
		want  []string
	}{
		"sorted":         {polls: [][]row{{head, boris, {}, anna}}},
		"a cell filled":  {polls: [][]row{{head, {1, "Anna", "done"}, boris}}},
		"a cell changed": {polls: [][]row{{head, {1, "Anna", "new"}, boris}, {head, boris, {1, "Anna", "done"}}, {head, boris, {1, "Anya", "done"}}}},
		"a cell cleared": {polls: [][]row{{head, {1, "Anna", "new"}, boris}, {head, anna, boris}}},
		"a row replaced": {polls: [][]row{{head, anna, {2, "Vera"}}}, want: []string{"Id: 2\nName: Vera"}},
		"replaced by a look-alike of another": {
			polls: [][]row{{head, {1, "Anna", "new"}, {2, "Boris", "new"}}, {head, {1, "Anna", "new"}, {2, "Anna", "new"}}, {head, {1, "Anna", "new"}, {3, "Anna", "new"}}},
			want:  []string{"Id: 3\nName: Anna\nState: new"},
		},
		"columns moved":   {polls: [][]row{{{"Name", "New", "Id", "State"}, {"Anna", "", 1}, {"Boris", "", 2}}}},
		"a column gone":   {polls: [][]row{{{"Name", "State"}, {"Anna"}, {"Boris"}, {"Vera"}}}, want: []string{"Name: Vera"}},
		"a twin":          {polls: [][]row{{head, anna, boris, anna}}, want: []string{"Id: 1\nName: Anna"}},
		"typed slowly":    {polls: [][]row{{head, {3}, anna, boris}, {head, {3, "Vera"}, anna, boris}}, want: []string{"Id: 3\nName: Vera"}},
		"edited by a key": {key: "Id", polls: [][]row{{head, {1, "Anya", "done"}, boris, {"", "No key yet"}}}},
	} {
		t.Run(name, func(t *testing.T) {
			f := fake.New()
			env, cfg := sdktest.NewEnv(t, connector, robot, f), fmt.Appendf(nil, `{"spreadsheet":%q,"key_column":%q}`, fake.Link, tc.key)
			last := tc.polls[len(tc.polls)-1]
			var (
				cursor string
				got    []string
			)
			for _, rows := range slices.Concat([][]row{{head, anna, boris}}, tc.polls, [][]row{last, last}) {
				f.SetTab(fake.FirstTab, rows...)
				page, err := connector.Trigger("new_row").Poll(t.Context(), env, cfg, cursor)
				if cursor = page.Cursor; err != nil {
					t.Fatal(err)
				}
				for _, event := range page.Events {
					got = append(got, event.Data["text"].(string))
				}
			}
			if !slices.Equal(got, tc.want) {
				t.Errorf("new rows = %q, want %q", got, tc.want)
			}
		})
	}
}

func TestSignInProblemsAreExplained(t *testing.T) {
	f := fake.New()
	f.Now = func() time.Time { return time.Now().Add(2 * time.Hour) }
	_, lateClock := connector.Verify(t.Context(), sdktest.NewEnv(t, connector, robot, f))
	_, wrongFile := connector.CleanSettings(connector.Auth, sdk.Values{"service_account_key": `{"web":{"client_id":"x"}}`})
	user, consent := sdktest.NewEnv(t, connector, sdktest.OAuthConnection(nil), f), sdktest.OAuthConsent()
	consent.Callback["scope"] = "email"
	_, unticked := connector.Exchange(t.Context(), user, consent)
	f.Revoke()
	_, lapsed := connector.Refresh(t.Context(), user)
	for want, err := range map[string]error{"clock": lateClock, "whole JSON file": wrongFile, "tick every box": unticked, "seven days": lapsed} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that mentions %q", err, want)
		}
	}
}

// BenchmarkPoll polls 50,000 rows of eight columns. The fake's answer is made
// once, so the time is the connector's own and that of loopback.
func BenchmarkPoll(b *testing.B) {
	f := fake.New()
	rows := f.Rows(fake.FirstTab)
	for i := range 50_000 {
		rows = append(rows, row{"31.01.2027", "Анна", fmt.Sprint("+", 79000000000+i), "anna@example.com", i, "RUB", "Please call back", fmt.Sprint("order-", i)})
	}
	f.SetTab(fake.FirstTab, rows...)
	answers := map[string]*httptest.ResponseRecorder{}
	env := sdktest.NewEnv(b, connector, robot, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if answers[r.URL.Path] == nil {
			answers[r.URL.Path] = httptest.NewRecorder()
			f.ServeHTTP(answers[r.URL.Path], r)
		}
		_, _ = w.Write(answers[r.URL.Path].Body.Bytes())
	}))
	poll, cfg := connector.Trigger("new_row").Poll, fmt.Appendf(nil, `{"spreadsheet":%q}`, fake.Link)
	page, err := poll(b.Context(), env, cfg, "")
	for b.Loop() {
		if err != nil {
			b.Fatal(err)
		}
		page, err = poll(b.Context(), env, cfg, page.Cursor)
	}
	b.ReportMetric(float64(len(page.Cursor)), "cursor-bytes")
}

func TestNotesBesideATableAreNotItsHeadings(t *testing.T) {
	for _, rows := range [][]row{
		{{"Name", "Phone"}, {"Anna", "1", "called", "no answer"}, {"Boris", "2"}},
		{{"Leads", "2027"}, {"Name", "Phone", "Town", "Note"}, {"Anna", "1", "Omsk"}, {"Boris", "2"}, {"Gleb", "3"}},
		{{"Leads", "", "", "Updated today"}, {"Name", "Phone", "Town", "Note"}, {"Anna", "1", "Omsk"}},
	} {
		env := sdktest.NewEnv(t, connector, robot, holding(rows...))
		input := sdk.Values{"spreadsheet": fake.Link, "values": sdk.Values{"Name": "Vera"}}
		if _, err := sdktest.Call(t.Context(), env, connector.Action("append_row"), input); err != nil {
			t.Errorf("%v: %v", rows, err)
		}
	}
}
