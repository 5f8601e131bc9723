package sdktest

import (
	"maps"
	"strconv"
	"testing"

	"patchbay/sdk"
)

// SendTyped runs an action as the platform would with a visitor's words mapped
// to its field "text": escaped, split, and sent a part at a time.
func SendTyped(t *testing.T, env *sdk.Env, action *sdk.Action, rest sdk.Values, typed string) {
	t.Helper()
	values := maps.Clone(rest)
	values["text"] = action.InputSchema.Field("text").Escape(typed, rest)
	input, err := action.Clean(values)
	if err != nil {
		t.Fatal(err)
	}
	plan, err := action.Plan(input)
	for i := 0; err == nil && i < len(plan.Parts); i++ {
		env.IdempotencyKey = Key(strconv.Itoa(i))
		_, err = action.Run(t.Context(), env, plan.Parts[i])
	}
	if err != nil {
		t.Fatal(err)
	}
}
