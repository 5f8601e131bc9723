package ui_test

import (
	"compress/gzip"
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"patchbay/internal/app/apptest"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/web/browsertest"
)

func TestScriptAndStyleAreSmall(t *testing.T) {
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{})
	visitor := s.Visitor()
	links := regexp.MustCompile(`/static/\w+\.(css|js)\?v=\w+`).FindAllString(visitor.Get("/nowhere").Body, -1)
	visitor.Header.Set("Accept-Encoding", "gzip")
	size := 0
	for _, link := range links {
		answer := visitor.Get(link)
		unpacked, err := gzip.NewReader(strings.NewReader(answer.Body))
		if err == nil {
			_, err = io.Copy(io.Discard, unpacked)
		}
		if size += len(answer.Body); err != nil || answer.Status != http.StatusOK {
			t.Errorf("%s: %d, %v", link, answer.Status, err)
		}
	}
	if len(links) != 2 || size > 150_000 {
		t.Errorf("%d files come to %d compressed bytes, want 2 within 150 kB", len(links), size)
	}
}

func TestAWrongAddressShowsAPage(t *testing.T) {
	s := apptest.Start(t, dbtest.SQLite(t), apptest.Options{})
	b := browsertest.As(t, s, s.Owner())
	b.Go("/nowhere")
	b.See("There is nothing at this address.")
	b.Audit("not-found")
}
