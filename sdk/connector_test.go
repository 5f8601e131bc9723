package sdk_test

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"

	"patchbay/sdk"
)

type (
	account struct {
		Key string `json:"key" field:"required,secret"`
	}
	note struct {
		Text string `json:"text" field:"required"`
	}
	accountConn = sdk.Conn[account]
	noteAction  = sdk.ActionSpec[account, note, note]
	noteTrigger = sdk.TriggerSpec[account, sdk.None, note]
)

const accountKey = `key-"0123456789"`

func accountEnv() *sdk.Env {
	settings, _ := sdk.Encode(account{accountKey})
	return &sdk.Env{Connector: "my-notes", RawSettings: settings, Secrets: sdk.NewSecrets(accountKey)}
}

func defineAction(spec noteAction) *sdk.Action {
	return sdk.Define(sdk.Manifest{}, sdk.Behavior[account]{Actions: []sdk.ActionOf[account]{spec}}).Actions[0]
}

func TestRunReturnsOnlyCleanErrors(t *testing.T) {
	// The key straddles the point at which a quote is shortened.
	padding := strings.Repeat("я", 492)
	for _, tc := range []struct {
		name       string
		fail       func(c *accountConn) error
		code, says string
	}{
		{"classified", func(c *accountConn) error { return c.Errorf(sdk.KindAuth, "NO", "Not %s.", c.Settings.Key) }, "MY_NOTES_NO", "Not [secret]."},
		{"plain", func(c *accountConn) error { return errors.New(c.Settings.Key) }, sdk.CodeInternal, "([secret])"},
		{"long", func(c *accountConn) error { return errors.New(padding + c.Settings.Key + "more") }, sdk.CodeInternal, "я[secret]…)"},
		{"panic", func(c *accountConn) error { panic(c.Settings.Key) }, sdk.CodePanic, "crashed: [secret]"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			action := defineAction(noteAction{Run: func(_ context.Context, c *accountConn, in note) (note, error) { return in, tc.fail(c) }})
			_, err := action.Run(t.Context(), accountEnv(), nil)
			got, ok := errors.AsType[*sdk.Error](err)
			if !ok || got.Code != tc.code || !strings.HasSuffix(got.Error(), tc.says) || (got.Stack != "") != (tc.code == sdk.CodePanic) {
				t.Errorf("got %#v, want %s ending in %q", err, tc.code, tc.says)
			}
		})
	}
}

func TestRunRedactsItsOutput(t *testing.T) {
	action := defineAction(noteAction{Run: func(_ context.Context, c *accountConn, in note) (note, error) {
		return note{in.Text + c.Settings.Key}, nil
	}})
	got, err := action.Run(t.Context(), accountEnv(), json.RawMessage(`{"text":"<b>"}`))
	if want := `{"text":"<b>[secret]"}`; err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestRunIsBounded(t *testing.T) {
	for timeout, want := range map[time.Duration]time.Duration{0: sdk.DefaultTimeout, time.Hour: time.Hour} {
		synctest.Test(t, func(t *testing.T) {
			var deadline time.Time
			_, err := defineAction(noteAction{Timeout: timeout, Run: func(ctx context.Context, _ *accountConn, in note) (note, error) {
				deadline, _ = ctx.Deadline()
				return in, nil
			}}).Run(t.Context(), accountEnv(), nil)
			if got := time.Until(deadline); err != nil || got != want {
				t.Errorf("with Timeout %v the call has %v (%v), want %v", timeout, got, err, want)
			}
		})
	}
}

func TestCleanAppliesCheck(t *testing.T) {
	for code, check := range map[string]func(note) error{
		sdk.CodeInvalidValue: func(note) error { return sdk.Invalid("text", "is rude") },
		sdk.CodeInternal:     func(note) error { return errors.New("unclassified") },
		sdk.CodePanic:        func(note) error { panic("oops") },
	} {
		_, err := defineAction(noteAction{Check: check}).Clean(sdk.Values{"text": "a"})
		if !errors.Is(err, &sdk.Error{Code: code}) {
			t.Errorf("got %#v, want %s", err, code)
		}
	}
}

func TestPlan(t *testing.T) {
	action := defineAction(noteAction{
		Recipient: func(in note) sdk.Recipient { return sdk.Recipient{Key: in.Text[:1]} },
		Split: func(in note) (parts []note) {
			for word := range strings.FieldsSeq(in.Text) {
				parts = append(parts, note{word})
			}
			return parts
		},
	})
	got, err := action.Plan(json.RawMessage(`{"text":"a b"}`))
	want := sdk.Plan{Parts: []json.RawMessage{[]byte(`{"text":"a"}`), []byte(`{"text":"b"}`)}, Recipient: sdk.Recipient{Key: "a"}}
	if err != nil || !cmp.Equal(got, want) {
		t.Errorf("got %s for %v, %v", got.Parts, got.Recipient, err)
	}
	for input, code := range map[string]string{`{"text":" "}`: sdk.CodeMissingValue, `{"text":""}`: sdk.CodePanic} {
		if _, err := action.Plan(json.RawMessage(input)); !errors.Is(err, &sdk.Error{Code: code}) {
			t.Errorf("Plan(%s) gives %v, want %s", input, err, code)
		}
	}
}

func TestEventsGetWindowAndExtra(t *testing.T) {
	trigger := sdk.Define(sdk.Manifest{}, sdk.Behavior[account]{Triggers: []sdk.TriggerOf[account]{noteTrigger{
		Dedup: &sdk.Dedup{WindowHours: 2},
		Receive: func(context.Context, *accountConn, sdk.None, *sdk.Webhook) (sdk.Receipt[note], error) {
			return sdk.Receipt[note]{Events: []sdk.Event[note]{
				{Key: "1", Data: note{"typed"}, Extra: sdk.Values{"text": "extra", "city": "Omsk"}},
				{Key: "2", Window: time.Minute},
			}}, nil
		},
	}}}).Triggers[0]
	got, err := trigger.Receive(t.Context(), accountEnv(), nil, &sdk.Webhook{})
	want := []sdk.Event[sdk.Values]{
		{Key: "1", Window: 2 * time.Hour, Data: sdk.Values{"text": "typed", "city": "Omsk"}},
		{Key: "2", Window: time.Minute, Data: sdk.Values{"text": ""}},
	}
	if diff := cmp.Diff(want, got.Events); err != nil || diff != "" {
		t.Errorf("events (-want +got):\n%s%v", diff, err)
	}
}
