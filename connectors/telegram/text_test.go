package telegram_test

import (
	"html"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"

	"patchbay/connectors/telegram/fake"
	"patchbay/sdk"
	"patchbay/sdk/sdktest"
)

// direct calls a handler without a socket, which keeps fuzzing fast.
type direct struct{ http.Handler }

func (d direct) Do(req *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	d.ServeHTTP(w, req)
	return w.Result(), nil
}

// post returns the messages that a text comes to. The fake must accept them all.
func post(t *testing.T, mode, text string) []fake.Message {
	t.Helper()
	f := fake.New()
	env := sdktest.NewEnv(t, connector, connection, nil)
	env.HTTP = direct{f}
	_, err := sdktest.Call(t.Context(), env, sendMessage, sdk.Values{"chat_id": id(fake.Group), "parse_mode": mode, "text": text})
	if err != nil && sdk.AsError(err).Code != sdk.CodeMissingValue {
		t.Fatalf("send %.300q: %v", text, err)
	}
	return f.Messages.All()
}

func texts(messages []fake.Message) []string {
	all := make([]string, len(messages))
	for i, m := range messages {
		all[i] = m.Text
	}
	return all
}

// ink returns a text without what a blank part, which is not sent, may hold.
func ink(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Z, unicode.Cc, unicode.Cf) || r == '\u2800' || r == '\ufffc' {
			return -1
		}
		return r
	}, text)
}

func TestValueShowsAsTyped(t *testing.T) {
	const value = `a_b *c <3 & [x </b> &amp; "it's"`
	for _, mode := range []string{"HTML", "plain"} {
		escaped := sendMessage.InputSchema.Field("text").Escape(value, sdk.Values{"parse_mode": mode})
		if got := texts(post(t, mode, escaped)); !slices.Equal(got, []string{value}) {
			t.Errorf("%s shows %q, want %q", mode, got, value)
		}
	}
}

func TestMarkup(t *testing.T) {
	type entities = []fake.Entity
	hugeLink := `<a href="https://example.com/` + strings.Repeat("x", 20000) + `">`
	for _, tc := range []struct {
		name, source, want string
		entities           entities
	}{
		{"stray characters", "1 < 2 && 3 > 2 <", "1 < 2 && 3 > 2 <", nil},
		{"unknown tags", "<p>Ann <ann@example.com></p><!-- x -->", "<p>Ann <ann@example.com></p><!-- x -->", nil},
		{"tag in a script", "<script><b>a</b>", "<script>a", entities{{Type: "bold", Offset: 8, Length: 1}}},
		{"words that look like a tag", "a <b and Ann > c", "a <b and Ann > c", nil},
		{"unfinished tag", `<a href="x>Ann <i>b</i>`, `<a href="x>Ann b`, entities{{Type: "italic", Offset: 15, Length: 1}}},
		{"line breaks", "a<br>b<BR/>c<br />d", "a\nb\nc\nd", nil},
		{"named characters", "a&nbsp;&apos;&mdash;&#x41;&semi;", "a\u00a0'—A;", nil},
		{"lookalike characters", "?a=1&copy=2 &notit; &amp;lt;", "?a=1&copy=2 &notit; &lt;", nil},
		{"unclosed", "<b>ab", "ab", entities{{Type: "bold", Length: 2}}},
		{"unopened", "a</b>b", "ab", nil},
		{"mis-nested", "<b>a<i>b</b>c</i>", "abc", entities{{Type: "bold", Length: 2}, {Type: "italic", Offset: 1, Length: 1}}},
		{"foreign attribute", `<B style="x">a</B>`, "a", entities{{Type: "bold", Length: 1}}},
		{"span without a class", `<span style="x">a</span><tg-emoji>b</tg-emoji>`, "ab", nil},
		{"spoiler", `<span class=tg-spoiler>a</span>`, "a", entities{{Type: "spoiler", Length: 1}}},
		{"quote", `<blockquote expandable>a</blockquote>`, "a", entities{{Type: "expandable_blockquote", Length: 1}}},
		{"link", `<a href='https://e.com/?a="1"&copy=2&amp;b'>a</a>`, "a", entities{{Type: "text_link", Length: 1, URL: `https://e.com/?a="1"&copy=2&b`}}},
		{"link too long to reopen", hugeLink + "a</a>", hugeLink + "a", nil},
	} {
		t.Run(tc.name, func(t *testing.T) {
			got := post(t, "HTML", tc.source)
			if text := strings.Join(texts(got), ""); text != tc.want {
				t.Fatalf("shows %.300q, want %.300q", text, tc.want)
			}
			if diff := cmp.Diff(tc.entities, got[0].Entities); diff != "" {
				t.Errorf("entities (-want +got):\n%s", diff)
			}
		})
	}
}

func TestSplit(t *testing.T) {
	rep := strings.Repeat
	for _, tc := range []struct {
		name, mode, source string
		want               []string
	}{
		{"exactly full", "HTML", "<b>" + rep("&amp;", 4096) + "</b>", []string{rep("&", 4096)}},
		{"one over", "plain", rep("я", 4097), []string{rep("я", 4096), "я"}},
		{"at a line rather than a word", "HTML", rep("a", 3000) + "\nb " + rep("c", 2000), []string{rep("a", 3000) + "\n", "b " + rep("c", 2000)}},
		{"at a word if the line is early", "plain", "a\n" + rep("b", 3000) + " " + rep("c", 2000), []string{"a\n" + rep("b", 3000) + " ", rep("c", 2000)}},
		{"not in a surrogate pair", "HTML", "a" + rep("😀", 2048), []string{"a" + rep("😀", 2047), "😀"}},
		{"by bytes", "HTML", rep("<strong>a</strong>", 2000), []string{rep("a", 1820), rep("a", 180)}},
		{"no blank part", "HTML", rep("a", 4096) + rep("&nbsp;", 4096) + "b", []string{rep("a", 4096), "b"}},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if diff := cmp.Diff(tc.want, texts(post(t, tc.mode, tc.source))); diff != "" {
				t.Errorf("parts (-want +got):\n%s", diff)
			}
		})
	}
}

func TestSplitReopensTags(t *testing.T) {
	const url = "https://example.com/?a=1&b=2"
	var got [][]fake.Entity
	for _, m := range post(t, "HTML", `<b>x<a href="`+url+`">`+strings.Repeat("a", 5000)+"</a>y</b>z") {
		got = append(got, m.Entities)
	}
	want := [][]fake.Entity{
		{{Type: "bold", Length: 4096}, {Type: "text_link", Offset: 1, Length: 4095, URL: url}},
		{{Type: "bold", Length: 906}, {Type: "text_link", Length: 905, URL: url}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("entities (-want +got):\n%s", diff)
	}
}

// Each piece shows the same whatever its neighbours are.
func TestRandomTextsArriveWhole(t *testing.T) {
	pieces := []struct{ source, shows string }{
		{"word ", "word"},
		{"слово", "слово"},
		{"😀", "😀"},
		{"\n", ""},
		{"<br>", ""},
		{"&nbsp;", ""},
		{"&lt;", "<"},
		{"& ", "&"},
		{"<3", "<3"},
		{"<p>", "<p>"},
		{"</i>", ""},
		{"</u>", ""},
		{"<b><i>x</b>", "x"},
		{"<code>&amp;</code>", "&"},
		{"<span>y</span>", "y"},
		{`<a href="https://example.com/` + strings.Repeat("&", 100) + `">link</a>`, "link"},
	}
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		var source, want strings.Builder
		source.WriteString("<u><s>")
		for size := random.IntN(80000); source.Len() < size; {
			piece, times := pieces[random.IntN(len(pieces))], 1+random.IntN(1<<random.IntN(8))
			source.WriteString(strings.Repeat(piece.source, times))
			want.WriteString(strings.Repeat(piece.shows, times))
		}
		if got := ink(strings.Join(texts(post(t, "HTML", source.String())), "")); got != want.String() {
			t.Errorf("seed %d: the text differs (-want +got):\n%s", seed, cmp.Diff(want.String(), got))
		}
	}
}

// Whatever markup surrounds a value, Telegram accepts it and shows the value.
func FuzzTemplate(f *testing.F) {
	f.Add("<b>Name:</b> ", "a_b *c <3 & [x", "<br>", uint8(0))
	f.Add(`<a href="https://example.com"><i>`, "😀 слово\n", "</a", uint8(255))
	f.Add(`<a href="`, "Ann", `">x</a>`, uint8(1))
	f.Add(strings.Repeat("<b><tg-emoji emoji-id=1>", 20), "&", "&#0;&#xD800;", uint8(99))
	f.Fuzz(func(t *testing.T, before, value, after string, repeats uint8) {
		value = strings.Repeat(value, 1+4*int(repeats))
		// No tag holds a "<", so a value after one is not in an attribute.
		source := before + "< " + html.EscapeString(value) + " " + after
		if !utf8.ValidString(value) || len(source) > 100000 {
			t.Skip()
		}
		if got := ink(strings.Join(texts(post(t, "HTML", source)), "")); !strings.Contains(got, ink(value)) {
			t.Errorf("%.300q shows as %.300q", source, got)
		}
	})
}
