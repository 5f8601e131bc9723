package accountpages_test

import (
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/oauth2-proxy/mockoidc"

	"patchbay/internal/account"
	"patchbay/internal/app"
	"patchbay/internal/app/apptest"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/egress"
	"patchbay/internal/web/browsertest"
)

const password = "correct horse"

func start(t *testing.T, configure func(*app.Config)) *apptest.Server {
	t.Helper()
	return apptest.Start(t, dbtest.SQLite(t), apptest.Options{Configure: configure})
}

func allowLoopback(c *app.Config) {
	c.AllowPrivate = egress.Prefixes{netip.MustParsePrefix("127.0.0.1/32")}
}

func register(b *browsertest.Browser, name string) {
	b.Fill("Username", name)
	b.Fill("E-mail address", "new@example.com")
	b.Fill("Password", password)
	b.Click("Create account")
}

func signOut(b *browsertest.Browser) {
	b.Eval(`document.querySelector(".me").open = true`)
	b.Click("Sign out")
}

func TestFirstRun(t *testing.T) {
	s := start(t, allowLoopback)
	token, err := s.Accounts.SetupToken(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	b := browsertest.New(t, s.URL)
	b.Go("/")
	b.See("Open the setup link")
	b.Go(account.SetupPath + token)
	b.Phone()
	b.Fill("Time zone", "America/Sao Paulo")
	const room = `(field => field.clientWidth > 0.9 * field.form.querySelector("[name=username]").clientWidth)(document.querySelector("[name=timeZone]"))`
	if b.Eval(room) != "true" {
		t.Error("on a phone the time zone has less than a whole line, which cuts its name off")
	}
	b.Fill("Time zone", "Asia/Tokyo")
	register(b, "two words")
	b.See(`"Username" must be 2 to 20`)
	if at, zone := b.Eval("document.activeElement.name"), b.Value("Time zone"); at != `"username"` || zone != "Asia/Tokyo" {
		t.Errorf("after a mistake the focus is on %s and the zone is %s", at, zone)
	}
	b.Audit("setup")
	b.Fill("Username", "admin")
	b.Click("Create account")

	b.Click("Save and check")
	b.See("it is this very server", s.URL+"/hooks/", s.URL+"/oauth/callback")
	b.Audit("welcome-address")
	b.Click("Continue")
	b.Audit("welcome-key")
	key, err := os.ReadFile(filepath.Join(s.Config.Data, "secret.key"))
	if err != nil {
		t.Fatal(err)
	}
	b.Click("Do this later")
	b.See("Keep a copy of the encryption key")
	if at := b.Eval("location.pathname"); !strings.HasSuffix(at, `/alerts"`) {
		t.Errorf("the first run ends at %s", at)
	}
	b.Click("Save the key")
	b.Audit("server")
	b.Click("I have saved it")
	if got := s.Owner().Get("/server/key"); got.Body != string(key) {
		t.Errorf("downloading the key: %d", got.Status)
	}

	b.Go("/account")
	b.Miss("Keep a copy of the encryption key")
	b.Audit("account")
	b.Click("Password and devices")
	b.See("This device")
	b.Audit("account-security")
	b.Click("API tokens")
	b.Fill("Token name", "Reports")
	b.Click("Create token")
	b.See("pb_")
	b.Audit("account-tokens")
	b.Click("API tokens")
	b.Miss("pb_")
	b.Click("Profile")
	b.Fill("Language", "ru")
	b.Click("Save")
	b.See("Аккаунт обновлён.")
}

func TestSignUpAndResetByMail(t *testing.T) {
	mail := apptest.StartMailpit(t)
	s := start(t, func(c *app.Config) { mail.Configure(c); c.Signup = "open" })
	s.Owner()
	b := browsertest.New(t, s.URL)
	b.Go("/")
	b.Click("Create an account")
	register(b, "shop")
	b.Fill("Six-digit code", "wrong")
	b.Click("Confirm the code")
	b.See("Attempts left: 2")
	b.Audit("verify")
	b.Fill("Six-digit code", regexp.MustCompile(`\d{6}`).FindString(mail.Wait("new@example.com", 1)[0].Text))
	b.Click("Confirm the code")
	signOut(b)

	b.Click("Forgot your password?")
	b.Audit("forgot")
	b.Fill("Username or e-mail", "Shop")
	b.Click("Send me a link")
	b.Go(regexp.MustCompile(`http\S+`).FindString(mail.Wait("new@example.com", 2)[1].Text))
	b.Audit("reset")
	b.Fill("New password", "another password")
	b.Click("Set the password")
	b.Go("/account")
	b.Click("Delete account")
	b.Fill("Your username", "shoe")
	b.Click("Delete account")
	b.See("must be your username")
	b.Fill("Your username", "shop")
	b.Click("Delete account")
	b.See("Your account is deleted.")
}

func TestInvitingAViewer(t *testing.T) {
	s := start(t, nil)
	owner := s.Owner()
	b := browsertest.As(t, s, owner)
	b.Go("/workspaces/new")
	b.Audit("workspace-new")
	b.Fill("Workspace name", "Bakery")
	b.Click("Create workspace")
	b.Click("Team")
	team := strings.Trim(b.Eval("location.pathname"), `"`)
	b.Click("Create a link")

	client := browsertest.New(t, s.URL)
	client.Go(b.Text(".copy code"))
	client.Audit("join")
	register(client, "client")
	client.Click("Team")
	client.See("Bakery", "Viewer")
	client.Miss("Invite someone")
	client.Go(owner.Base + "/team")
	client.See("There is nothing at this address.")

	b.Go(team)
	b.Click("Create a link")
	b.Audit("team")
	b.Fill("Role of client", "editor")
	b.See("The role is changed.")
	b.Click("Remove")
	b.Click("Remove")
	b.Click("Who changed what")
	b.See("Made client an editor.", "Removed client from the workspace.")
	b.Audit("team-changes")
}

func TestSigningInWithGoogle(t *testing.T) {
	google, err := mockoidc.Run()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = google.Server.Close() })
	s := start(t, func(c *app.Config) {
		allowLoopback(c)
		c.GoogleIssuer, c.GoogleClientID, c.GoogleClientSecret = google.Issuer(), google.ClientID, google.ClientSecret
	})
	owner := s.Owner()
	b := browsertest.New(t, s.URL)
	as := func(from, subject, email string, verified bool, want string) {
		t.Helper()
		google.QueueUser(&mockoidc.MockUser{Subject: subject, Email: email, EmailVerified: verified})
		b.Go(from)
		b.Click("Continue with Google")
		b.See(want)
	}
	as("/account", "1", "owner@example.com", false, "Google has not verified")
	as("/account", "2", "first.last@example.com", true, "by invitation")
	b.Audit("sign-in")
	as("/account", "1", "Owner@example.com", true, "owner@example.com")
	signOut(b)
	as("/account", "3", "owner@example.com", true, "not tied to this Google account")
	as("/account", "1", "renamed@example.com", true, "owner@example.com")
	signOut(b)

	page := owner.Submit(owner.Base+"/team/invitations", url.Values{"role": {"editor"}})
	as(regexp.MustCompile(`/join/\w+`).FindString(page.Body), "2", "first.last@example.com", true, "first_last")
	signOut(b)

	// A return that this browser did not set out on signs nobody in.
	google.QueueUser(&mockoidc.MockUser{Subject: "1", Email: "owner@example.com", EmailVerified: true})
	b.Go(s.Visitor().Get("/sign-in/google").Header.Get("Location"))
	b.See("began in another browser")
}

func TestChangingTheAddressAndDeletingAWorkspace(t *testing.T) {
	mail := apptest.StartMailpit(t)
	s := start(t, mail.Configure)
	me := s.Owner()
	b := browsertest.As(t, s, me)
	b.Go("/account")
	b.Click("Change the address")
	b.Fill("New address", "new@example.com")
	b.Audit("account-email")
	b.Click("Send a link to confirm it")
	b.See("on its way to new@example.com")
	b.Go(regexp.MustCompile(account.EmailPath + `\w+`).FindString(mail.Wait("new@example.com", 1)[0].Text))
	b.Audit("account-new-email")
	b.Click("Use this address")
	b.See("Your account is updated.", "new@example.com")

	b.Go(me.Base + "/team")
	b.Click("Delete the workspace")
	b.Fill("Type its name to confirm", "another")
	b.Click("Delete the workspace")
	b.See("must be the workspace's name")
	b.Audit("workspace-delete")
	b.Fill("Type its name to confirm", "Default")
	b.Click("Delete the workspace")
	b.See("The workspace is deleted.", "Create workspace")
}
