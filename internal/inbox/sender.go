package inbox

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"patchbay/internal/db"
	"patchbay/internal/instance"
	"patchbay/internal/peer"
	"patchbay/internal/throttle"
)

var (
	perRecipient = throttle.Rule{Name: "message", Limit: 5, Window: 10 * time.Minute}
	perAddress   = throttle.Rule{Name: "messages", Limit: 60, Window: 10 * time.Minute}
	// perProxy bounds a flood whose senders cannot be told apart for certain.
	perProxy = throttle.Rule{Name: "proxied messages", Limit: 120, Window: time.Minute}
)

const (
	proxySetting = "inbox_untrusted_proxy"
	// proxyMemory is how long the admin is warned after a message through an untrusted proxy.
	proxyMemory = 7 * 24 * time.Hour
)

// sender is all that is made of a request's origin. None of it is an address
// that gets stored.
type sender struct {
	counters []throttle.Counter
	// hashes are those that a block may name. The first is stored with the
	// message, and there are none behind an untrusted proxy.
	hashes []string
}

func (s *Service) identify(ctx context.Context, from peer.Peer, to *Inbox) (sender, error) {
	masked, err := s.masked(ctx, from)
	if err != nil {
		return sender{}, err
	}
	id := strconv.FormatInt(to.UserID, 10)
	limits := func(p peer.Peer) []throttle.Counter {
		return []throttle.Counter{perRecipient.For(p.Network(), id), perAddress.For(p.Network())}
	}
	if masked {
		// The proxy's word is good enough for a limit that soon lifts, but not for a block.
		counters := []throttle.Counter{perProxy.For(id)}
		if from.Claimed.IsValid() {
			counters = append(counters, limits(peer.Peer{Addr: from.Claimed})...)
		}
		return sender{counters: counters}, nil
	}
	pepper, err := s.Instance.Secret(ctx, "inbox pepper")
	if err != nil {
		return sender{}, err
	}
	hashes := []string{senderHash(pepper, from.Network(), id)}
	if len(to.legacyPepper) > 0 {
		old, err := s.Vault.Open(to.legacyPepper, pepperPlace(to.UserID))
		if err != nil {
			return sender{}, err
		}
		// Imported blocks name the whole of an IPv6 address.
		hashes = []string{senderHash(old, from.Network(), to.legacyID), senderHash(old, from.Addr.String(), to.legacyID), hashes[0]}
	}
	return sender{limits(from), hashes}, nil
}

func senderHash(pepper []byte, address, recipientID string) string {
	mac := hmac.New(sha256.New, pepper)
	mac.Write([]byte(address + ":" + recipientID))
	return hex.EncodeToString(mac.Sum(nil))
}

// masked reports whether a request's address is evidently a proxy's, which all
// visitors share.
func (s *Service) masked(ctx context.Context, from peer.Peer) (bool, error) {
	switch {
	case from.Vouched:
		return false, nil
	case !from.Addr.IsValid(), from.Forwarded && (from.Addr.IsLoopback() || from.Addr.IsPrivate()):
		return true, nil
	case !from.Addr.IsLoopback() && !from.Addr.IsPrivate() && !from.Trusted:
		return false, nil
	}
	base, err := s.Instance.BaseURL(ctx)
	if err != nil {
		return false, err
	}
	public, err := url.Parse(base)
	if err != nil {
		return false, err
	}
	return !canComeFrom(from.Addr, public.Hostname()), nil
}

// canComeFrom reports whether the visitors of a host can have an address on this
// machine or its own network. If they cannot, that address is a gateway's.
func canComeFrom(source netip.Addr, host string) bool {
	addr, _ := netip.ParseAddr(host)
	if addr.IsLoopback() || strings.HasSuffix("."+host, ".localhost") {
		return true
	}
	nearby := addr.IsPrivate() || !addr.IsValid() && slices.Contains([]string{"", ".local", ".lan", ".internal"}, path.Ext(host))
	return nearby && source.IsPrivate()
}

// noteProxy records, at most hourly, that a message came through an untrusted proxy.
func (s *Service) noteProxy(tx *db.Tx) error {
	now := s.Now()
	if now.Sub(time.Unix(s.proxyNoted.Load(), 0)) < time.Hour {
		return nil
	}
	tx.AfterCommit(func() { s.proxyNoted.Store(now.Unix()) })
	return instance.Set(tx, proxySetting, now.UTC().Format(time.DateOnly))
}

// UntrustedProxy reports whether messages have lately come through an untrusted
// proxy, unless the admin's own request shows that to have been put right.
func (s *Service) UntrustedProxy(ctx context.Context, admin peer.Peer) (bool, error) {
	if admin.Vouched {
		return false, nil
	}
	noted, err := instance.Get(s.DB.Read(ctx), proxySetting)
	day, _ := time.Parse(time.DateOnly, noted)
	return s.Now().Sub(day) < proxyMemory, err
}
