package inbox_test

import (
	"crypto/hmac"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"sync"
	"testing"
	"time"

	"patchbay/internal/app"
	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/inbox"
	"patchbay/internal/peer"
)

func (r rig) block(hash string) { r.expect("POST /api/block-sender", `{"senderHash":"`+hash+`"}`) }

func TestLimits(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		r := start(t, cfg)
		for i := range 5 {
			r.status(r.sendFrom(fmt.Sprint("2001:db8:ffff::", i+1), kind), http.StatusOK)
		}
		got := r.sendFrom("2001:db8:ffff::99", kind)
		r.check(got.Status == http.StatusTooManyRequests && got.Header.Get("Retry-After") != "", got)
		r.status(r.sendFrom("2001:db8:fffe::1", kind), http.StatusOK)
		r.Advance(10 * time.Minute)
		for range 12 {
			other := r.another(t)
			for range 5 {
				r.status(other.sendFrom("2001:db8:ffff::1", kind), http.StatusOK)
			}
		}
		r.status(r.sendFrom("2001:db8:ffff::1", kind), http.StatusTooManyRequests)
	})
}

func TestF23_BlockingOneVisitorBehindAProxy(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		r := start(t, cfg, func(c *app.Config) { c.PublicURL = "https://ask.example.com" })
		delivered := r.sendFrom("203.0.113.1", kind)
		r.block(r.list("")[0].SenderHash)
		blocked, held := r.sendFrom("198.51.100.9, 203.0.113.1", kind), r.sendFrom("203.0.113.2", threat)
		r.check(delivered.Status == http.StatusOK && blocked.Status == http.StatusOK && blocked.Body == delivered.Body && held.Body == delivered.Body, blocked)
		r.sendFrom("203.0.113.2", kind)
		r.expect("GET /api/messages/counts", "", `"all":2`, `"quarantined":1`, `"total":3`)
		page := r.expect("GET /inbox/share", "", "https://ask.example.com/u/owner")
		r.lacks("the page", page, r.URL, "PATCHBAY_TRUSTED_PROXIES")

		r.Apply(`
connections: [{name: agenda, connector: agenda}]
flows: [{name: lead, trigger: {use: webhook.received}, steps: [{name: s, use: agenda.list_day, connection: agenda}]}]`)
		lead := r.Flow("lead")
		for route, shown := range map[string]string{
			fmt.Sprintf("GET /w/%d/flows/%d", lead.WorkspaceID, lead.ID): lead.WebhookPath(),
			fmt.Sprintf("GET /api/flows/%d", lead.ID):                    lead.WebhookPath(),
			"GET /server": "/oauth/callback",
		} {
			r.lacks(route, r.expect(route, "", "https://ask.example.com"+shown), r.URL)
		}
	})
}

func TestAnUntrustedProxy(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		r := start(t, cfg, func(c *app.Config) { c.TrustedProxies, c.PublicURL = nil, "https://ask.example.com" })
		for range 5 {
			r.sendFrom("203.0.113.1", kind)
		}
		r.status(r.sendFrom("203.0.113.1", kind), http.StatusTooManyRequests)
		r.status(r.sendFrom("203.0.113.2", kind), http.StatusOK)
		for range 6 {
			r.status(r.sendFrom("", kind), http.StatusOK)
		}
		for _, m := range r.list("") {
			r.check(m.SenderHash == "", m)
		}
		r.expect("GET /inbox", "", "PATCHBAY_TRUSTED_PROXIES")
		r.lacks("a user's page", r.another(t).me.Get("/inbox").Body, "PATCHBAY_TRUSTED_PROXIES")
	})
}

func TestABlockBehindAPublicProxyLosesNoOtherVisitorsMessage(t *testing.T) {
	r := start(t, dbtest.SQLite(t))
	to, err := r.Inbox.Get(t.Context(), r.me.User.ID)
	r.check(err == nil, err)
	send := func(forwarded bool) {
		err := r.Inbox.Send(t.Context(), to, kind, peer.Peer{Addr: netip.MustParseAddr("203.0.113.1"), Forwarded: forwarded})
		r.check(err == nil, err)
	}
	send(true)
	r.block(r.list("")[0].SenderHash)
	send(true)
	send(false)
	r.expect("GET /api/messages/counts", "", `"all":1`, `"quarantined":1`)
}

func TestImportedBlocksKeepWorking(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		r := start(t, cfg)
		old := func(address string) string {
			mac := hmac.New(sha256.New, []byte("old pepper"))
			mac.Write([]byte(address + ":64b0c0ffee"))
			return fmt.Sprintf("%x", mac.Sum(nil))
		}
		r.write(func(tx *db.Tx) error { return r.Inbox.SetLegacy(tx, r.me.User.ID, "64b0c0ffee", "old pepper") })
		r.write(func(tx *db.Tx) error {
			return inbox.AddBlock(tx, r.me.User.ID, inbox.BlockedSender{Hash: old("2001:db8::7")})
		})
		r.sendFrom("2001:db8::7", kind)
		r.sendFrom("203.0.113.1", kind)
		got := r.list("")
		r.check(len(got) == 1 && got[0].SenderHash == old("203.0.113.1"), got)
		r.lacks("an undated block", r.expect("GET /api/block-sender", "", old("2001:db8::7")), "blockedAt")
		for _, want := range []bool{true, false} {
			r.write(func(tx *db.Tx) error {
				added, err := inbox.Import(tx, &inbox.Message{UserID: r.me.User.ID, Content: kind, LegacyID: "1", CreatedAt: db.At(time.Unix(1e9, 0))})
				r.check((added == 1) == want, added)
				return err
			})
		}
		r.check(r.list("")[1].CreatedAt.Unix() == 1e9, r.list(""))
	})
}

func TestListenersHearOfEachChange(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		r := start(t, cfg).another(t)
		heard := make(chan string, 20)
		note := func(what string) inbox.Hook {
			return func(*db.Tx, *inbox.Inbox, []*inbox.Message) error { heard <- what; return nil }
		}
		r.Inbox.Listeners = []inbox.Listener{{
			Delivered: note("delivered"), Released: note("released"), Published: note("published"),
			Deleted: func(_ *db.Tx, _ int64, ids []int64) error { heard <- fmt.Sprint("deleted:", len(ids)); return nil },
		}}
		first, held := r.send(kind), r.send(threat)
		r.expect("PATCH /api/messages/"+held.ID, `{"isQuarantined":false}`)
		r.expect("POST /api/messages/"+first.ID+"/reply", `{"text":"Thanks","isPublished":true}`)
		r.expect("POST /api/messages/"+first.ID+"/reply", `{"text":"Thanks!","isPublished":true}`)
		r.expect("DELETE /api/messages", "")
		r.send(threat)
		r.expect("DELETE /api/user", `{"username":"`+r.me.User.Username+`"}`)
		var got []string
		for len(heard) > 0 {
			got = append(got, <-heard)
		}
		r.check(fmt.Sprint(got) == "[delivered released published deleted:2 deleted:1]", got)
	})
}

func TestSendsThatShareACommitAreEachStoredAndHeardOf(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		r := start(t, cfg).another(t)
		broken := r.another(t)
		heard := map[int64]bool{}
		r.Inbox.Listeners = []inbox.Listener{{Delivered: func(tx *db.Tx, to *inbox.Inbox, messages []*inbox.Message) error {
			if to.UserID == broken.me.User.ID {
				return errors.New("this inbox's listener is broken")
			}
			tx.AfterCommit(func() {
				for _, m := range messages {
					heard[m.ID] = true
				}
			})
			return nil
		}}}
		var senders sync.WaitGroup
		for n := range byte(60) {
			senders.Go(func() {
				to, err := r.Inbox.Get(t.Context(), []rig{r, r, broken}[n%3].me.User.ID)
				if err == nil {
					err = r.Inbox.Send(t.Context(), to, []string{kind, threat, kind}[n%3], peer.Peer{Addr: netip.AddrFrom4([4]byte{203, 0, 113, n})})
				}
				r.check((err != nil) == (n%3 == 2), err)
			})
		}
		senders.Wait()
		r.expect(counts, "", `"all":20`, `"quarantined":20`)
		r.check(len(heard) == 20 && r.rows("messages") == 40 && broken.rows("messages") == 0, heard)
	})
}
