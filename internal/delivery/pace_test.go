package delivery

import (
	"maps"
	"slices"
	"testing"
	"time"

	"patchbay/sdk"
)

var noon = time.Date(2030, time.January, 1, 12, 0, 0, 0, time.UTC)

func TestGateOpensAt(t *testing.T) {
	const s = time.Second
	threeAMinute := []sdk.Limit{{Count: 3, Per: time.Minute}}
	twoWindows := append([]sdk.Limit{{Count: 1, Per: s}}, threeAMinute...)
	for _, tc := range []struct {
		name   string
		limits []sdk.Limit
		sent   []time.Duration
		n      int
		// want is zero for a gate that is open.
		want time.Duration
	}{
		{"no limit", nil, []time.Duration{0, 0, 0}, 1, 0},
		{"room left", threeAMinute, []time.Duration{0, s}, 1, 0},
		{"full", threeAMinute, []time.Duration{0, s, 2 * s}, 1, 60*s + transit},
		{"the window slides", threeAMinute, []time.Duration{0, s, 2 * s, 61 * s}, 1, 61*s + transit},
		{"two requests need two places", threeAMinute, []time.Duration{0, s, 2 * s}, 2, 61*s + transit},
		{"more than fit need an empty window", threeAMinute, []time.Duration{0, s}, 5, 61*s + transit},
		{"the short window binds", twoWindows, []time.Duration{0, 2 * s}, 1, 3*s + transit},
		{"the long window binds", twoWindows, []time.Duration{0, 2 * s, 4 * s}, 1, 60*s + transit},
	} {
		t.Run(tc.name, func(t *testing.T) {
			g := gate{Limits: tc.limits}
			for _, at := range tc.sent {
				g.pass(1, noon.Add(at))
			}
			if got := max(g.opensAt(tc.n).Sub(noon), 0); got != tc.want {
				t.Errorf("opensAt(%d) = noon + %v, want %v", tc.n, got, tc.want)
			}
		})
	}
}

func TestAShorterPauseDoesNotEndALongerOne(t *testing.T) {
	var g gate
	g.pause(noon.Add(time.Hour))
	g.pause(noon.Add(time.Second))
	if got, want := g.opensAt(1), noon.Add(time.Hour); !got.Equal(want) {
		t.Errorf("opensAt = %v, want %v", got, want)
	}
}

func TestPruneForgetsOnlyRecipientsAtRest(t *testing.T) {
	var p pace
	for key, ago := range map[string]time.Duration{"recent": time.Second, "long ago": time.Hour} {
		p.recipient(key).Limits = []sdk.Limit{{Count: 20, Per: time.Minute}}
		p.recipient(key).pass(1, noon.Add(-ago))
	}
	p.recipient("busy").busy = true
	p.recipient("line").line = true
	p.recipient("paused").pause(noon.Add(time.Second))

	p.prune(noon)
	if got, want := slices.Sorted(maps.Keys(p.Recipients)), []string{"busy", "line", "paused", "recent"}; !slices.Equal(got, want) {
		t.Errorf("kept %q, want %q", got, want)
	}
}
