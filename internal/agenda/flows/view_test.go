package flows

import (
	"testing"

	"patchbay/internal/region"
)

func TestThePhoneInADescription(t *testing.T) {
	for text, want := range map[string]string{
		"2027-01-05 14:00 moved. Phone: +1 202 555-0100": "+12025550100",
		"Phone number: 202 555 0100":                     "+12025550100",
		"Phone: 202.555.0100":                            "+12025550100",
		"+1 202 555-0100 (2 people)":                     "+12025550100",
		" 202 555 0100 ":                                 "+12025550100",
		"2025550100 is the order":                        "",
	} {
		if got := (view{Region: region.Region{Country: "US"}}).phone(text); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}
