package inboxpages_test

import (
	"image"
	"image/png"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"patchbay/internal/app/apptest"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/web/browsertest"
)

func TestJ7_AnAnonymousFeedbackInbox(t *testing.T) {
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{})
	owner := s.Owner()
	b := browsertest.As(t, s, owner)
	send := func(content string) {
		t.Helper()
		if got := s.Visitor().Submit("/u/owner", url.Values{"content": {content}}); got.Status != http.StatusSeeOther {
			t.Fatalf("sending answered %d", got.Status)
		}
	}

	b.Go("/inbox/profile")
	b.Fill("Display name", "Sample Studio")
	b.Fill("Prompt", "What should we do better?")
	b.Upload("#picture", photo(t))
	b.Text("img.portrait")
	b.Click("Save")
	b.See("Remove the picture")
	if width := b.Eval(`document.querySelector(".portrait").naturalWidth`); width != "256" {
		t.Errorf("the avatar is %s pixels wide", width)
	}
	b.Audit("inbox-profile")
	b.Click("Share")
	b.See(s.URL + "/u/owner")
	b.Audit("inbox-share")

	b.Click("See your public page")
	b.Click("Who can learn what about you")
	b.See("What should we do better?", "does not store or log your IP address")
	long := strings.Repeat("я", 301)
	b.Fill("Your message", long)
	b.Click("Send anonymously")
	b.See("is too long")
	if b.Value("Your message") != long {
		t.Error("a long text was lost")
	}
	b.Fill("Your message", "Could you open <b>earlier</b> on Saturdays?")
	b.Click("Send anonymously")
	b.See("Your message is sent")

	b.Go("/inbox")
	send("I will kill you tomorrow.")
	send("Спасибо за отличный урок!")
	b.See("Спасибо за отличный урок!", "Quarantine 1") // They have arrived without a reload.
	b.Click("Star")
	b.See("Starred 1")
	b.Audit("inbox-list")
	b.Click("Archive")
	b.See("Archived 1")
	b.Click("Quarantine 1")
	b.Miss("kill you")
	b.Click("Reveal this message")
	b.See("kill you")
	b.Click("Let it in")
	b.Click("All messages 2")
	b.Fill("Search messages and answers", "SATURDAY")
	b.Click("Search")
	b.Miss("kill you")

	b.Click("Write an answer")
	b.Fill("Your answer", "Yes, from nine.")
	b.Click("Save the answer")
	if strings.Contains(s.Visitor().Get("/u/owner").Body, "from nine") {
		t.Error("a private answer is public")
	}
	b.Click("Publish on my page")
	b.Eval(`sessionStorage.message = location.pathname`)
	b.Click("Save the answer")
	b.Click("Block the sender")
	b.Click("Block")
	b.See("Sender blocked")
	b.Audit("inbox-message")
	send("This one is dropped.")
	send("And so is this one.")
	b.Go("/u/owner")
	b.See("Could you open <b>earlier</b>", "Yes, from nine.")
	b.Audit("inbox-public")
	b.Fill("Your message", "One message too many.")
	b.Click("Send anonymously")
	b.See("Too many messages", "Send this one in")
	if b.Value("Your message") != "One message too many." {
		t.Error("a text that came too soon was lost")
	}

	b.Go(strings.Trim(b.Eval(`sessionStorage.message`), `"`))
	b.Click("Delete")
	b.Click("Delete for good")
	b.See("All messages 1")
	b.Click("Settings")
	b.Click("Accept messages")
	b.Click("Delete all messages")
	b.Click("Delete for good")
	b.Click("Undo")
	b.Miss("about to be deleted")
	b.Audit("inbox-settings")
	b.Go("/u/owner")
	b.See("This inbox is taking a break")
	b.Miss("from nine")

	b.Go("/inbox/settings")
	b.Eval(`document.querySelector("[data-undo]").dataset.undo = 1`)
	b.Click("Delete all messages")
	b.Click("Delete for good")
	b.See("Messages deleted: 2.", "No messages yet")
}

func photo(t *testing.T) string {
	t.Helper()
	file, err := os.Create(filepath.Join(t.TempDir(), "photo.png"))
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if err := png.Encode(file, image.NewGray(image.Rect(0, 0, 900, 600))); err != nil {
		t.Fatal(err)
	}
	return file.Name()
}
