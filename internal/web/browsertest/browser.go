// Package browsertest drives Chromium as a person would: by the words on the page.
package browsertest

import (
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"patchbay/internal/db/dbtest"
)

const patience = 30 * time.Second

//go:embed person.js
var person string

// Browser is one tab with cookies of its own. Each method waits until it can do
// its job, and ends the test if it never can.
type Browser struct {
	t    *testing.T
	ctx  context.Context
	base string
}

// New starts Chromium for a site. It can reach nothing but loopback.
func New(t *testing.T, baseURL string) *Browser {
	t.Helper()
	path, err := exec.LookPath("chromium")
	if err != nil {
		dbtest.Missing(t, "Chromium")
	}
	fence := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(fence.Close)
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path), chromedp.ProxyServer(fence.URL), chromedp.WSURLReadTimeout(2*time.Minute),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true), chromedp.Flag("accept-lang", "en"), chromedp.Flag("hide-scrollbars", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.WindowSize(desktop, 900))
	ctx, stopProcess := chromedp.NewExecAllocator(context.WithoutCancel(t.Context()), options...)
	t.Cleanup(stopProcess)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	b := &Browser{t, ctx, baseURL}
	b.must(chromedp.Do(ctx, chromedp.EmulateViewport(desktop, 900)))
	_, err = chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: person})
	b.must(err)
	return b
}

func (b *Browser) must(err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatal(err)
	}
}

// SetCookie gives the browser a cookie for the site.
func (b *Browser) SetCookie(name, value string) {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, network.SetCookie, network.SetCookieParams{Name: name, Value: value, URL: b.base})
	b.must(err)
}

// Go opens a path of the site, or a whole address.
func (b *Browser) Go(address string) {
	b.t.Helper()
	if strings.HasPrefix(address, "/") {
		address = b.base + address
	}
	b.must(chromedp.Do(b.ctx, chromedp.Navigate(address)))
	b.do("settled")
}

// Click presses the link, button or label with the given text, preferring an
// exact match and an open dialog, and waits for what that loads.
func (b *Browser) Click(text string) {
	b.t.Helper()
	b.do("click", text)
	b.do("settled")
}

// Fill types into the control with the given label, or picks its option.
func (b *Browser) Fill(label, value string) {
	b.t.Helper()
	b.do("fill", label, value)
	b.do("settled")
}

// See waits for each text to be on the page.
func (b *Browser) See(texts ...string) {
	b.t.Helper()
	for _, text := range texts {
		b.do("see", text)
	}
}

// Miss waits for a text not to be on the page.
func (b *Browser) Miss(text string) {
	b.t.Helper()
	b.do("miss", text)
}

// Value returns what the control with the given label holds.
func (b *Browser) Value(label string) string {
	b.t.Helper()
	return b.do("value", label)
}

// Text returns the text of the first element that a CSS selector matches.
func (b *Browser) Text(selector string) string {
	b.t.Helper()
	return b.do("text", selector)
}

// Upload chooses a file for the input that a CSS selector matches.
func (b *Browser) Upload(selector, path string) {
	b.t.Helper()
	b.must(chromedp.Do(b.ctx, chromedp.SetUploadFiles(chromedp.CSS(selector), []string{path})))
}

// Eval runs a script, and returns its value as JSON.
func (b *Browser) Eval(script string) string {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("(async () => JSON.stringify(await ("+script+") ?? null))()", chromedp.EvalAwaitPromise))
	b.must(err)
	return value
}

// do calls one of person.js's functions until that returns a result.
func (b *Browser) do(function string, args ...string) string {
	b.t.Helper()
	list, _ := json.Marshal(append([]string{}, args...))
	script := fmt.Sprintf("person.attempt(%q, %s)", function, list)
	type attempt struct {
		Done   bool     `json:"done"`
		Value  string   `json:"value"`
		Faults []string `json:"faults"`
	}
	for deadline := time.Now().Add(patience); ; time.Sleep(20 * time.Millisecond) {
		// An error means that the page is being replaced.
		got, err := chromedp.Run(b.ctx, chromedp.Evaluate[attempt](script))
		for _, fault := range got.Faults {
			b.t.Errorf("in the browser: %s", fault)
		}
		if err == nil && got.Done {
			return got.Value
		} else if time.Now().After(deadline) {
			b.t.Fatalf("cannot %s %q (%v) on the page:\n%s", function, args, err, got.Value)
		}
	}
}
