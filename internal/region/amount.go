package region

import (
	"regexp"
	"strings"

	"github.com/shopspring/decimal"

	"patchbay/internal/i18n"
	"patchbay/sdk"
)

// maxTyped is longer than any amount or date.
const maxTyped = 64

const currencySign = `(?:[A-Z]{0,2}\p{Sc}|[A-Z]{3}|(?i:руб(?:л[а-я]+)?|р)\.?)`

var (
	money = regexp.MustCompile(`^([-+−]?)\s?` + currencySign + `?\s?([-+−]?)(\d[\d\s.,']*?)\s?` + currencySign + `?$`)
	// Each shape captures the whole part and the fraction.
	amountShapes = []*regexp.Regexp{
		regexp.MustCompile(`^(\d+)(?:[.,](\d+))?$`),
		regexp.MustCompile(`^([1-9]\d{0,2}(?:[ ']\d{3})+)(?:[.,](\d+))?$`),
		regexp.MustCompile(`^([1-9]\d{0,2}(?:,\d{3})+)(?:\.(\d+))?$`),
		regexp.MustCompile(`^([1-9]\d{0,2}(?:\.\d{3})+)(?:,(\d+))?$`),
	}
	eitherWay  = regexp.MustCompile(`^[1-9]\d{0,2}[.,]\d{3}$`)
	separators = strings.NewReplacer(" ", "", "'", "", ",", "", ".", "")
)

// Amount reads a number such as "1 234,50 ₽" or "$1,234.50", and returns it as
// "1234.50". The error is about an unnamed field.
func (r Region) Amount(text string) (string, error) {
	var match []string
	if len(text) <= maxTyped {
		match = money.FindStringSubmatch(strings.Join(strings.Fields(text), " "))
	}
	if match == nil || match[1] != "" && match[2] != "" {
		return "", sdk.Invalid("", "must be a number such as 1490.50")
	}
	sign, digits := "", match[3]
	if strings.ContainsAny(match[1]+match[2], "-−") {
		sign = "-"
	}
	if eitherWay.MatchString(digits) {
		comma := strings.Contains(digits, ",")
		if comma && r.Language == i18n.English {
			return sign + separators.Replace(digits), nil
		} else if comma || r.Language == i18n.Portuguese {
			return "", sdk.Invalid("", "holds %s, which may be a fraction or thousands; write it with two decimals, or with no separator", digits)
		}
	}
	for _, shape := range amountShapes {
		if parts := shape.FindStringSubmatch(digits); parts != nil {
			whole := strings.TrimLeft(separators.Replace(parts[1]), "0")
			if whole == "" {
				whole = "0"
			}
			return strings.TrimSuffix(sign+whole+"."+parts[2], "."), nil
		}
	}
	return "", sdk.Invalid("", "must be a number such as 1490.50")
}

// A style is a language's separators, and where it puts a currency's sign.
var styles = map[i18n.Language]struct{ thousands, point, before, after string }{
	"":              {",", ".", "%", ""},
	i18n.English:    {",", ".", "%", ""},
	i18n.Russian:    {"\u00a0", ",", "", "\u00a0%"},
	i18n.Portuguese: {".", ",", "%\u00a0", ""},
}

// Number is [Region.Amount] for a writer whose language is known, which settles
// whether "5,000" and "5.000" are thousands.
func Number(language i18n.Language, text string) (string, error) {
	if text = strings.TrimSpace(text); eitherWay.MatchString(text) {
		return strings.NewReplacer(styles[language].thousands, "", ",", ".").Replace(text), nil
	}
	return Region{Language: language}.Amount(text)
}

var signs = map[string]string{"RUB": "₽", "USD": "$", "EUR": "€", "GBP": "£", "BRL": "R$", "KZT": "₸", "UAH": "₴"}

// FormatMoney writes an amount with two decimals, or more if it has more, and
// with the currency's sign or code if one is given.
func (r Region) FormatMoney(amount decimal.Decimal, currency string) string {
	style := styles[r.Language]
	whole, fraction, _ := strings.Cut(amount.Abs().String(), ".")
	for i := len(whole) - 3; i > 0; i -= 3 {
		whole = whole[:i] + style.thousands + whole[i:]
	}
	text := whole + style.point + fraction + "00"[min(len(fraction), 2):]
	currency = strings.ToUpper(strings.TrimSpace(currency))
	if sign := signs[currency]; sign != "" {
		text = strings.Replace(style.before, "%", sign, 1) + text + strings.Replace(style.after, "%", sign, 1)
	} else if currency != "" {
		text += "\u00a0" + currency
	}
	if amount.IsNegative() {
		return "-" + text
	}
	return text
}
