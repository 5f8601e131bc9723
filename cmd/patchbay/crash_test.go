package main

import (
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"patchbay/sdk/sdkfake"
)

// wantDelivered waits for every run to succeed, and checks that each
// acknowledged lead reached the sink under exactly one webhook-id.
func wantDelivered(t *testing.T, s *site, acknowledged []int) {
	t.Helper()
	runs := s.awaitRuns(slices.Repeat([]string{"succeeded"}, len(s.runs()))...)
	ids := map[string]string{}
	for _, d := range slices.Concat(s.sink.Deliveries.All(), s.sink.Repeats.All()) {
		if first, seen := ids[d.Body]; seen && first != d.ID {
			t.Errorf("lead %s came with the ids %s and %s", d.Body, first, d.ID)
		}
		ids[d.Body] = d.ID
	}
	for _, id := range acknowledged {
		if ids[strconv.Itoa(id)] == "" {
			t.Errorf("lead %d was acknowledged, and lost", id)
		}
	}
	if len(runs) != len(ids) || s.sink.Deliveries.Len() != len(ids) {
		t.Errorf("%d leads have %d runs and %d ids", len(ids), len(runs), s.sink.Deliveries.Len())
	}
}

func TestF2_KilledJustAfterAcknowledging(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		srv, path, leads := s.serve(), s.apply(leadFlow), []int{1, 2, 3, 4, 5, 6, 7, 8}
		s.sink.Set(sdkfake.ActThenHang())
		srv.post(path, lead(leads[0]))
		await(t, &s.sink.Struck, 1)
		for _, id := range leads[1:] {
			srv.post(path, lead(id))
		}
		srv.kill()
		s.sink.Heal()

		srv = s.serve()
		wantDelivered(t, s, leads)
		if s.sink.Repeats.Len() == 0 {
			t.Error("the call that was cut off was not repeated")
		}
		srv.post(path, lead(8))
		srv.post(path, lead(9))
		wantDelivered(t, s, append(leads, 9))
	})
}

func TestF2_KilledUnderLoad(t *testing.T) {
	eachSite(t, func(t *testing.T, s *site) {
		const senders, kills, perKill = 16, 3, 200
		path := s.apply(leadFlow)
		var (
			next         atomic.Int64
			acknowledged sdkfake.Log[int]
		)
		for kill := range kills {
			srv := s.serve()
			var wg sync.WaitGroup
			for range senders {
				wg.Go(func() {
					for {
						id := int(next.Add(1))
						r, err := srv.send(http.MethodPost, path, lead(id))
						if err != nil {
							return
						} else if r.Status == http.StatusOK {
							acknowledged.Add(id)
						}
					}
				})
			}
			await(t, &acknowledged, acknowledged.Len()+perKill)
			// A command has to get its turn on a busy server.
			s.apply(strings.Replace(formFlow, "New lead", fmt.Sprint("Edit ", kill), 1))
			srv.kill()
			wg.Wait()
		}
		s.serve().post(path, lead(0))
		wantDelivered(t, s, append(acknowledged.All(), 0))
	})
}

func TestF2_AMessageThatWasCutOffWaitsForAPerson(t *testing.T) {
	for answer, want := range map[string]struct {
		status   string
		messages int
	}{
		"delivered": {"succeeded", 2},
		"resend":    {"succeeded", 3},
		"discard":   {"skipped", 2},
	} {
		t.Run(answer, func(t *testing.T) {
			eachSite(t, func(t *testing.T, s *site) {
				srv, path := s.serve(), s.apply(formFlow)
				s.telegram.Set(sdkfake.ActThenHang())
				srv.post(path, form(1))
				await(t, &s.telegram.Struck, 1)
				srv.kill()
				s.telegram.Heal()

				// A chat's messages go in order, so a resend would come before this one.
				s.serve().post(path, form(2))
				cutOff := s.awaitRuns("succeeded", "unknown")[1]
				s.fails("settle", "replay", cutOff.ID)
				if n, alerts := s.telegram.Messages.Len(), s.ok("alerts"); n != 2 || !strings.Contains(alerts, "run_unknown") {
					t.Fatalf("%d messages, want 2 and an alert among:\n%s", n, alerts)
				}

				s.ok("settle", cutOff.ID, answer)
				s.awaitRuns("succeeded", want.status)
				s.fails("unknown outcome", "settle", cutOff.ID, "resend")
				if n := s.telegram.Messages.Len(); n != want.messages {
					t.Errorf("%d messages, want %d", n, want.messages)
				}
			})
		})
	}
}
