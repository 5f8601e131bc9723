package inbox_test

import (
	"bytes"
	"crypto/ecdh"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"math/big"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"patchbay/internal/api"
	"patchbay/internal/connect"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/inbox/webpush"
	"patchbay/internal/workspace"
	"patchbay/sdk/sdkfake"
)

const (
	pushHost      = "fcm.googleapis.com"
	subscriptions = "/api/user/push-subscription"
)

var base64URL = base64.RawURLEncoding

// device is a browser, and its address at the push service.
type device struct {
	webpush.Subscription

	key *ecdh.PrivateKey
	// pushes are all that came. answers are the statuses for the next ones, before 201.
	pushes  sdkfake.Log[push]
	answers chan int
}

type push struct {
	header http.Header
	body   []byte
}

// pushService holds each device under its path.
type pushService struct{ devices sync.Map }

func (s *pushService) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	found, ok := s.devices.Load(r.URL.Path)
	if !ok || r.Header.Get("TTL") == "" || r.Header.Get("Content-Encoding") != "aes128gcm" {
		w.WriteHeader(http.StatusBadRequest)
		return
	}
	d := found.(*device)
	body, _ := io.ReadAll(r.Body)
	d.pushes.Add(push{r.Header, body})
	select {
	case status := <-d.answers:
		w.WriteHeader(status)
	default:
		w.WriteHeader(http.StatusCreated)
	}
}

// subscribe gives the recipient a new device.
func (r rig) subscribe() *device {
	r.t.Helper()
	key, _ := ecdh.P256().GenerateKey(rand.Reader)
	d, path := &device{key: key, answers: make(chan int, 1)}, "/send/"+rand.Text()
	d.Endpoint = "https://" + pushHost + path
	d.Keys = webpush.Keys{P256dh: base64URL.EncodeToString(key.PublicKey().Bytes()), Auth: base64URL.EncodeToString([]byte(rand.Text()[:16]))}
	r.pushService.devices.Store(path, d)
	r.status(r.me.Call("POST "+subscriptions, api.PushSubscription{Subscription: d.Subscription}, nil), http.StatusOK)
	return d
}

func (r rig) devices() (list api.PushDevices) {
	r.t.Helper()
	r.status(r.me.Call("GET "+subscriptions, nil, &list), http.StatusOK)
	return list
}

// read checks the signature of a device's latest push, and has http_ece decrypt it.
func (r rig) read(d *device) (n webpush.Notification) {
	r.t.Helper()
	if os.Getenv("HTTP_ECE") == "" {
		dbtest.Missing(r.t, "http_ece")
	}
	latest := d.pushes.All()[d.pushes.Len()-1]
	r.checkVAPID(latest.header.Get("Authorization"))
	node := exec.CommandContext(r.t.Context(), "node", "testdata/decrypt.js", hex.EncodeToString(d.key.Bytes()), d.Keys.Auth)
	node.Stdin = bytes.NewReader(latest.body)
	plain, err := node.CombinedOutput()
	if err != nil || len(latest.body) > 3000 {
		r.t.Fatalf("decrypting %d bytes: %v\n%s", len(latest.body), err, plain)
	}
	decoder := json.NewDecoder(bytes.NewReader(plain))
	decoder.DisallowUnknownFields()
	r.check(decoder.Decode(&n) == nil, string(plain))
	return n
}

func (r rig) checkVAPID(authorization string) {
	r.t.Helper()
	token, key, _ := strings.Cut(strings.TrimPrefix(authorization, "vapid t="), ", k=")
	parts := strings.Split(token, ".")
	point, _ := base64URL.DecodeString(key)
	claims, _ := base64URL.DecodeString(parts[1])
	signature, _ := base64URL.DecodeString(parts[2])
	public, err := ecdsa.ParseUncompressedPublicKey(elliptic.P256(), point)
	sum := sha256.Sum256([]byte(parts[0] + "." + parts[1]))
	r.check(err == nil && key == r.devices().PublicKey && bytes.Contains(claims, []byte(`"aud":"https://`+pushHost+`"`)) &&
		ecdsa.Verify(public, sum[:], new(big.Int).SetBytes(signature[:32]), new(big.Int).SetBytes(signature[32:])), authorization)
}

// settle waits until every alert that is due has been sent.
func (r rig) settle() {
	r.t.Helper()
	r.check(r.InboxAlerts.Sweep(r.t.Context()) == nil, "the sweep failed")
	r.Eventually("the alerts", func() bool {
		var queued bool
		return r.Read().Get(&queued, `SELECT EXISTS (SELECT 1 FROM message_alerts WHERE notice <> '')`) == nil && !queued
	})
}

// moveTo advances to the next time that a zone's clocks show an hour.
func (r rig) moveTo(hour int, zone string) {
	r.t.Helper()
	location, _ := time.LoadLocation(zone)
	now := r.Now().In(location)
	at := time.Date(now.Year(), now.Month(), now.Day(), hour, 0, 0, 0, location)
	if at.Before(now) {
		at = at.AddDate(0, 0, 1)
	}
	r.Clock.Advance(at.Sub(now))
	r.settle()
}

// connect adds the recipient's inbox to the default workspace, with flows from it to a chat.
func (r rig) connect() (connectionID int64) {
	r.t.Helper()
	by := workspace.Access{Workspace: workspace.Workspace{ID: r.Workspace()}, UserID: r.me.User.ID, Role: workspace.Editor}
	connectionID, err := r.Connect.Create(r.t.Context(), by, connect.Edit{Name: "feedback", Connector: "inbox"})
	r.check(err == nil, err)
	r.applyFlows()
	return connectionID
}

func (r rig) applyFlows() {
	r.t.Helper()
	r.Apply(fmt.Sprintf(`
connections:
  - {name: feedback, connector: inbox}
  - {name: bot, connector: telegram, settings: {bot_token: %q}}
flows:
  - name: messages
    trigger: {use: inbox.message_received, connection: feedback}
    steps: [{name: tell, use: telegram.send_message, connection: bot, input: {chat_id: "5550001111", text: "{{ trigger.text }}"}}]
  - name: answers
    trigger: {use: inbox.answer_published, connection: feedback}
    steps: [{name: tell, use: telegram.send_message, connection: bot, input: {chat_id: "-4000000001", text: "{{ trigger.answer }}"}}]
`, r.chat.Settings()["bot_token"]))
}
