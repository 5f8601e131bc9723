package region_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/shopspring/decimal"

	"patchbay/internal/region"
)

var (
	unset  = region.Region{}
	russia = region.Guess("Europe/Moscow", "ru")
	brazil = region.Guess("America/Sao_Paulo", "pt")
	usa    = region.Guess("America/New_York", "en")
)

// A row wants "" for a value that must be refused.
type row struct {
	in         region.Region
	text, want string
}

func check(t *testing.T, read func(region.Region, string) string, rows []row) {
	for _, r := range rows {
		if got := read(r.in, r.text); got != r.want {
			t.Errorf("%q in %v: got %q, want %q", r.text, r.in, got, r.want)
		}
	}
}

func TestPhone(t *testing.T) {
	check(t, func(r region.Region, text string) string { e164, _ := r.Phone(text); return e164 }, []row{
		{russia, "8 (900) 000-00-00", "+79000000000"},
		{russia, "79000000000", "+79000000000"},
		{russia, "900 000 00 00", "+79000000000"},
		{russia, "+55 11 90000-0000", "+5511900000000"},
		{brazil, "(11) 90000-0000", "+5511900000000"},
		{usa, "202.555.0101", "+12025550101"},
		{unset, "+7 (900) 000-00-00", "+79000000000"},
		{unset, "8 900 000 00 00", ""},
		{russia, "000-00-00", ""},
		{usa, "202 555 0101 ext. 5", ""},
		{russia, "call me", ""},
	})
}

func TestAmount(t *testing.T) {
	check(t, func(r region.Region, text string) string { amount, _ := r.Amount(text); return amount }, []row{
		{unset, "1 234,50", "1234.50"},
		{unset, "1\u00a0234\u202f567 ₽", "1234567"},
		{unset, "$1,234.50", "1234.50"},
		{unset, "R$ 1.234,50", "1234.50"},
		{unset, "−12,5 руб.", "-12.5"},
		{unset, "1'234.5 CHF", "1234.5"},
		{unset, "1.234.567", "1234567"},
		{unset, "0,125", "0.125"},
		{unset, "0050", "50"},
		{usa, "1,234", "1234"},
		{usa, "1.234", "1.234"},
		{russia, "1,234", ""},
		{brazil, "1.234", ""},
		{unset, "1,234", ""},
		{unset, "12 34", ""},
		{unset, "1,23,456", ""},
		{unset, "31.01.2027", ""},
		{unset, "about 5", ""},
		{unset, "--5", ""},
	})
}

func TestTime(t *testing.T) {
	check(t, func(r region.Region, text string) string {
		if at, err := r.Time(text); err == nil {
			return at.Format(time.RFC3339)
		}
		return ""
	}, []row{
		{russia, "31.01.2027", "2027-01-31T00:00:00+03:00"},
		{russia, "1.2.27 в 9:05", "2027-02-01T09:05:00+03:00"},
		{russia, "31 Января 2027 г., 18:30", "2027-01-31T18:30:00+03:00"},
		{russia, "2027-01-31T22:00:00.5Z", "2027-02-01T01:00:00+03:00"},
		{russia, "01-02-2027", "2027-02-01T00:00:00+03:00"},
		{russia, "2027-01-31T18:30", "2027-01-31T18:30:00+03:00"},
		{brazil, "5 de março de 2027 às 14h30", "2027-03-05T14:30:00-03:00"},
		{brazil, "01/02/2027", "2027-02-01T00:00:00-03:00"},
		{usa, "01/02/2027 12:15 AM", "2027-01-02T00:15:00-05:00"},
		{usa, "August 1st, 2027 at 3:04 pm", "2027-08-01T15:04:00-04:00"},
		{unset, "31/01/2027", "2027-01-31T00:00:00Z"},
		{unset, "1798761600", "2027-01-01T00:00:00Z"},
		{unset, "2027/1/2", "2027-01-02T00:00:00Z"},
		{unset, "01/02/2027", ""},
		{russia, "30.02.2027", ""},
		{russia, "31.01.2027 25:00", ""},
		{russia, "завтра", ""},
		{russia, "31.01", ""},
	})
}

func TestFormatMoney(t *testing.T) {
	check(t, func(r region.Region, currency string) string {
		return r.FormatMoney(decimal.RequireFromString("-1234567.5"), currency)
	}, []row{
		{russia, "rub", "-1\u00a0234\u00a0567,50\u00a0₽"},
		{brazil, "BRL", "-R$\u00a01.234.567,50"},
		{usa, "USD", "-$1,234,567.50"},
		{unset, "CHF", "-1,234,567.50\u00a0CHF"},
		{unset, "", "-1,234,567.50"},
	})
}

func FuzzTyped(f *testing.F) {
	f.Add("1 234,50 ₽")
	f.Add("31 января 2027 г., 18:30")
	f.Fuzz(func(t *testing.T, text string) {
		if amount, err := russia.Amount(text); err == nil && !json.Valid([]byte(amount)) {
			t.Errorf("%q gave %q, which is not a number", text, amount)
		}
		if at, err := russia.Time(text); err == nil && at.Year() > 2000 && at.Year() < 9999 {
			if again, err := russia.Time(russia.FormatDateTime(at)); err != nil || at.Sub(again).Abs() > time.Hour+time.Minute {
				t.Errorf("%q gave %v, which reads back as %v, %v", text, at, again, err)
			}
		}
	})
}
