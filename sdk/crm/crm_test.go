package crm_test

import (
	"slices"
	"strings"
	"testing"

	"patchbay/sdk"
	"patchbay/sdk/crm"
)

func TestSamePhone(t *testing.T) {
	for _, tc := range []struct {
		held, phone string
		same        bool
	}{
		{"8 (900) 000-00-00", "+79000000000", true},
		{"900 000 00 00", "+79000000000", true},
		{"+7 900 000-00-00", "+79000000000", true},
		{"(11) 99999-0000", "+5511999990000", true},
		{"+1 900 000 0000", "+79000000000", false},
		{"+8 900 000 0000", "+79000000000", false},
		{"", "", false},
	} {
		if got := crm.SamePhone(tc.held, tc.phone); got != tc.same {
			t.Errorf("SamePhone(%q, %q) = %t", tc.held, tc.phone, got)
		}
	}
}

func TestFill(t *testing.T) {
	list := func() ([]crm.Field, error) {
		return []crm.Field{
			{Option: sdk.Option{Value: "1", Label: "Home town"}},
			{Option: sdk.Option{Value: "2", Label: "Size"}, Multiple: true, Choices: []sdk.Option{{Value: "7", Label: "S"}, {Value: "8", Label: "L"}}},
		}, nil
	}
	filled, err := crm.Fill(sdk.Values{"hometown": " ", "size": []any{"l", "7"}}, list)
	if err != nil || len(filled) != 1 || !slices.Equal(filled[0].Values, []string{"8", "7"}) {
		t.Errorf("Fill = %+v, %v", filled, err)
	}
	for want, input := range map[string]any{
		`"Colour"`: sdk.Values{"Colour": "red"}, "S, L": sdk.Values{"2": "XL"},
		"single value": sdk.Values{"1": []any{"a"}}, "names with their values": "text",
	} {
		if _, err := crm.Fill(input, list); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Fill(%v) gave %v, want an error with %s", input, err, want)
		}
	}
}

func TestAMistypedAddressGoesIntoTheComment(t *testing.T) {
	for typed, want := range map[string][2]string{
		"":                        {"", "Call me"},
		"Anna <anna@example.com>": {"anna@example.com", "Call me"},
		"anna.example.com":        {"", "anna.example.com\nCall me"},
		"anna.lee@example":        {"", "anna.lee@example\nCall me"},
	} {
		q := crm.Inquiry{Contact: crm.Contact{Email: typed}, Text: "Call me"}.Usable()
		if got := [2]string{q.Email, q.Text}; got != want || q.Heading() != typed {
			t.Errorf("%q gives %+v", typed, q)
		}
	}
}
