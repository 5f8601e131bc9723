package sdktest

import (
	"testing"

	"patchbay/sdk"
)

// Receive gives a webhook to a trigger that has no flow settings, and returns
// what would start a run: its events that are not ignored.
func Receive(t *testing.T, env *sdk.Env, trigger *sdk.Trigger, hook *sdk.Webhook) (started []sdk.Event[sdk.Values], err error) {
	t.Helper()
	receipt, err := trigger.Receive(t.Context(), env, nil, hook)
	for _, event := range receipt.Events {
		if event.Ignored == "" {
			started = append(started, event)
		}
	}
	return started, err
}
