package backuppages_test

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"patchbay/internal/account"
	"patchbay/internal/app"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/pause"
	"patchbay/internal/web/browsertest"
	"patchbay/internal/web/ui"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

func TestJ8_ACopyThatIsOpenedAtAnotherAddressOffersToUseIt(t *testing.T) {
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{})
	owner := s.Owner()
	if err := s.Settings.SetPublicURL(t.Context(), "https://old.example"); err != nil {
		t.Fatal(err)
	}
	if err := s.DB.Write(t.Context(), pause.Restoration{RestoredAt: s.Now(), OldURL: "https://old.example"}.Save); err != nil {
		t.Fatal(err)
	}
	b := browsertest.As(t, s, owner)
	b.Go("/server/restored")
	b.See("You have opened it at " + strings.TrimPrefix(s.URL, "http://"))
	b.Miss("The same as before")
	b.Audit("restored-elsewhere")
	b.Click("Use this address")
	b.See("A new address", s.URL+"/oauth/callback")
}

func TestTheAddressThatIsAdoptedBehindAProxyIsHTTPS(t *testing.T) {
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{})
	owner, secure := s.Owner(), strings.Replace(s.URL, "http:", "https:", 1)
	owner.Header.Set("Origin", secure)
	owner.Submit("/server/restored", nil)
	if got, err := s.Settings.BaseURL(t.Context()); got != secure || err != nil {
		t.Errorf("the address is %s, %v; want %s", got, err, secure)
	}
}

func TestJ8_MovingToANewAddressInTheBrowser(t *testing.T) {
	at := func(url string) *apptest.Server {
		return apptest.Start(t, dbtest.SQLite(t), apptest.Options{Configure: func(c *app.Config) { c.PublicURL = url }})
	}
	old, moved := at("https://old.example"), at("https://new.example")
	owner := old.Owner()
	old.Apply(`
connections:
  - {name: sink, connector: webhook, settings: {url: "https://sink.example/"}}
  - {name: shop, connector: stripe, settings: {signing_secret: whsec_example}}
flows:
  - {name: leads, trigger: {use: webhook.received}, steps: [{name: s, use: webhook.send, connection: sink, input: {body: x}}]}
  - {name: payments, trigger: {use: stripe.payment_succeeded, connection: shop}, steps: [{name: s, use: webhook.send, connection: sink, input: {body: x}}]}
  - {name: refunds, trigger: {use: stripe.refund_succeeded, connection: shop}, steps: [{name: s, use: webhook.send, connection: sink, input: {body: x}}]}`)
	shop, err := old.Connections.Named(old.DB.Read(t.Context()), old.Workspace(), "shop")
	if err != nil {
		t.Fatal(err)
	}
	b := browsertest.As(t, old, owner)
	b.Go("/server")
	b.Click("Make a backup")
	b.See("The key is not in the backup")
	b.Audit("backups")
	download, archive := owner.Get("/server/backup"), filepath.Join(t.TempDir(), "backup")
	if err := os.WriteFile(archive, []byte(download.Body), 0o600); err != nil || download.Status != http.StatusOK {
		t.Fatalf("download: %d, %v", download.Status, err)
	}

	token, err := moved.Accounts.SetupToken(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	b = browsertest.New(t, moved.URL)
	b.Go(account.SetupPath + token)
	b.Click("Restore from a backup")
	b.See("The copy starts paused")
	b.Upload("#archive", archive)
	b.Upload("#key", moved.Settings.KeyFile)
	b.Click("Restore")
	b.See("wrong key")
	b.Audit("restore")
	b.Upload("#key", old.Settings.KeyFile)
	b.Click("Restore")
	b.See("The backup is restored")

	b.SetCookie(ui.SessionCookie, owner.Session)
	b.Go(owner.Base)
	b.Go("/server")
	b.Click("Check")
	b.See("can be checked once you resume")
	b.Click("Review and resume")
	b.See("https://new.example" + shop.WebhookPath())
	b.Miss(old.Flow("refunds").WebhookPath())
	b.See("A new address", "https://new.example"+old.Flow("leads").WebhookPath())
	b.Audit("restored")
	b.Click("Resume")
	b.See("Resumed on")
	b.Miss("This server is paused")
}
