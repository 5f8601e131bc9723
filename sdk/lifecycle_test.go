package sdk_test

import (
	"slices"
	"testing"

	"patchbay/sdk"
)

func TestBreaks(t *testing.T) {
	before := []string{"send.input", "send.input.to string", "send.input.to required", "send.input.cc string"}
	for name, tc := range map[string]struct{ after, want []string }{
		"a field becomes optional": {[]string{"send.input", "send.input.to string", "send.input.cc string"}, nil},
		"an action is added":       {append(slices.Clone(before), "ping.input", "ping.input.to string", "ping.input.to required"), nil},
		"a field becomes required": {append(slices.Clone(before), "send.input.cc required"), []string{"+ send.input.cc required"}},
		"a field changes its type": {append(slices.Clone(before[:3]), "send.input.cc email"), []string{"- send.input.cc string"}},
	} {
		if got := sdk.Breaks(before, tc.after); !slices.Equal(got, tc.want) {
			t.Errorf("%s: got %q, want %q", name, got, tc.want)
		}
	}
}
