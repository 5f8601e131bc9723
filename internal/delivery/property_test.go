package delivery_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"patchbay/internal/run"
)

// move is one thing that happens to a server. A flow is sent an event; any
// other kind of move ignores the remaining fields.
type move struct {
	kind, flow, to string
	parts          int
}

// story is what happens to a server, and how its provider answers each call.
type story struct {
	moves           []move
	writes, lookups []fault
}

var stories = rapid.Custom(func(t *rapid.T) story {
	moves := rapid.Custom(func(t *rapid.T) move {
		return move{
			kind:  rapid.SampledFrom([]string{"send", "send", "send", "send", "wait", "send", "restart", "wait", "crash"}).Draw(t, "kind"),
			flow:  rapid.SampledFrom([]string{"create", "create_findable", "put", "put_briefly", "other"}).Draw(t, "flow"),
			to:    rapid.SampledFrom([]string{"", "anna", "boris"}).Draw(t, "to"),
			parts: rapid.IntRange(1, 3).Draw(t, "parts"),
		}
	})
	faults := rapid.SampledFrom([]fault{
		work, actThen(refuse(errReplyLost)), work, refuse(errReplyLost), refuse(errUnavailable), refuse(errThrottled),
		actThen(hold(nil, work)), hold(nil, work),
	})
	return story{
		moves:   rapid.SliceOfN(moves, 30, 40).Draw(t, "moves"),
		writes:  rapid.SliceOfN(faults, 20, 40).Draw(t, "writes"),
		lookups: rapid.SliceOfN(faults, 0, 6).Draw(t, "lookups"),
	}
})

// The stories are fixed examples and are not shrunk, since the scheduler has a
// part in each and a failure may not recur.
func TestNothingAcknowledgedIsLostOrRepeated(t *testing.T) {
	for example := range 3 {
		t.Run(fmt.Sprint("story ", example), func(t *testing.T) {
			each(t, setup{}, func(r *rig) {
				sent := r.play(stories.Example(example))

				acted := map[string]int{}
				for _, text := range texts(r.desk.tickets.All()) {
					acted[text]++
				}
				for id, parts := range sent {
					got := r.Run(id)
					var counts []int
					for _, text := range parts {
						counts = append(counts, acted[text])
					}
					want := slices.Repeat([]int{1}, len(parts))
					if got.Status == run.Unknown {
						// Its one unknown part may have acted, and no later part has.
						unsure := got.Steps[0].PartsDelivered
						clear(want[unsure:])
						want[unsure] = min(counts[unsure], 1)
						equal(r.t, "the flow can end unknown", got.Flow == "put" || got.Flow == "create_findable", false)
					}
					equal(r.t, fmt.Sprintf("acts on each part of %s run %d of %s", got.Status, id, got.Flow), counts, want)
				}
			})
		})
	}
}

// play returns the parts of each acknowledged event, once all have ended as
// succeeded or unknown.
func (r *rig) play(s story) map[int64][]string {
	r.t.Helper()
	r.desk.writes.set(inTurn(s.writes...))
	r.desk.lookups.set(inTurn(s.lookups...))
	sent := map[int64][]string{}
	for i, m := range s.moves {
		switch m.kind {
		case "send":
			var parts []string
			for part := range m.parts {
				parts = append(parts, fmt.Sprint("event ", i, " part ", part))
			}
			sent[r.sendTo(m.flow, m.to, strings.Join(parts, "|"))] = parts
		case "wait":
			r.Advance(settleTime)
			r.linger()
		case "restart":
			r.Restart()
		case "crash":
			r.crash()
		}
	}
	r.desk.writes.heal()
	r.desk.lookups.heal()
	r.Restart()
	r.AdvanceUntil(settleTime/2, "every run to end", func() bool {
		return len(r.Runs(run.Succeeded))+len(r.Runs(run.Unknown)) == len(sent)
	})
	return sent
}
