package sdk_test

import (
	"slices"
	"testing"

	"patchbay/sdk"
)

func TestSplitText(t *testing.T) {
	for _, tc := range []struct {
		text   string
		markup sdk.Markup
		want   []string
	}{
		{"abcd\ne fghi", sdk.MarkupPlain, []string{"abcd\n", "e fghi"}},
		{"abcd efghijklm", sdk.MarkupPlain, []string{"abcd ", "efghijkl", "m"}},
		{"abcdefg😀", sdk.MarkupPlain, []string{"abcdefg", "😀"}},
		{`abcdefg\*h`, sdk.MarkupDiscord, []string{"abcdefg", `\*h`}},
		{"abcdef&amp;", sdk.MarkupSlack, []string{"abcdef", "&amp;"}},
		{"a                  b", sdk.MarkupPlain, []string{"a       ", "   b"}},
	} {
		if got := sdk.SplitText(tc.text, 8, tc.markup); !slices.Equal(got, tc.want) {
			t.Errorf("SplitText(%q) = %q, want %q", tc.text, got, tc.want)
		}
	}
}
