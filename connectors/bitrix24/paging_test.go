package bitrix24_test

import (
	"encoding/json"
	"testing"

	"patchbay/connectors/bitrix24/fake"
	"patchbay/sdk"
	"patchbay/sdk/sdktest"
)

// many fills two pages and starts a third.
const many = 120

var noSettings = json.RawMessage(`{}`)

func TestAListOfChoicesHasEveryPage(t *testing.T) {
	f := fake.New()
	f.Grow(many - 2)
	for _, key := range []string{"pipeline", "stage", "assignee"} {
		options, err := connector.Action("create_deal").Options[key](t.Context(), sdktest.NewEnv(t, connector, connection, f), noSettings)
		distinct := map[string]bool{}
		for _, option := range options {
			distinct[option.Value] = true
		}
		if err != nil || len(options) != many || len(distinct) != many {
			t.Errorf("%s: %d choices, %d of them distinct, and %v; want %d", key, len(options), len(distinct), err, many)
		}
	}
}

func TestAPollReadsEveryPage(t *testing.T) {
	for _, key := range []string{"deal_created", "deal_stage_changed"} {
		f := fake.New()
		env, seen := sdktest.NewEnv(t, connector, connection, f), map[string]int{}
		page, err := connector.Trigger(key).Poll(t.Context(), env, noSettings, "")
		for range many {
			f.Move(fake.Deal, f.Add(fake.Deal, "Order", f.AddContact("Anna", "+79000000000")), "WON")
		}
		for page.More = true; page.More && err == nil; {
			page, err = connector.Trigger(key).Poll(t.Context(), env, noSettings, page.Cursor)
			for _, event := range page.Events {
				if seen[event.Key]++; seen[event.Key] > 1 || event.Data["name"] != "Anna" {
					t.Fatalf("%s: the event %+v is a repeat, or lacks its contact", key, event)
				}
			}
		}
		if err != nil || len(seen) != many {
			t.Errorf("%s: %d events and %v, want %d", key, len(seen), err, many)
		}
	}
}

func TestAWebhookFindsEveryPageOfMoves(t *testing.T) {
	f, trigger := fake.New(), connector.Trigger("deal_stage_changed")
	env, id := sdktest.NewEnv(t, connector, connection, f), f.Add(fake.Deal, "Order", 0)
	for range many {
		f.Move(fake.Deal, id, "WON")
	}
	receipt, err := trigger.Receive(t.Context(), env, noSettings, fake.Updated(fake.Deal, id))
	if err != nil {
		t.Fatal(err)
	}
	var events []sdk.Event[sdk.Values]
	if events, err = trigger.Confirm(t.Context(), env, noSettings, receipt.Events[0]); err != nil || len(events) != many {
		t.Errorf("%d events and %v, want %d", len(events), err, many)
	}
}
