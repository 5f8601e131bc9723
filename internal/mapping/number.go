package mapping

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"patchbay/internal/region"
	"patchbay/sdk"
)

const (
	// maxDigits and the two-digit exponent below keep all arithmetic cheap.
	maxDigits = 100
	// maxPlaces is the precision of a quotient, and the most that round keeps.
	maxPlaces = 16
)

var (
	numberPattern = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?0?\d{1,2})?$`)

	errDivision = sdk.Invalid("", "cannot be worked out: a number is divided by zero")
)

// parseNumber reads a number, or text that spells one.
func parseNumber(value any) (decimal.Decimal, bool) {
	text, _ := sdk.Scalar(value)
	if text = strings.TrimSpace(text); len(text) > maxDigits {
		return decimal.Zero, false
	} else if !numberPattern.MatchString(text) {
		text, _ = region.Region{}.Amount(text) // What it cannot be sure of is left empty.
	}
	number, err := decimal.NewFromString(text)
	return number, err == nil
}

// toNumber is [parseNumber] with an error that names the value.
func toNumber(value any) (decimal.Decimal, error) {
	number, ok := parseNumber(value)
	switch {
	case ok:
		return number, nil
	case isNumber(value):
		return number, sdk.Invalid("", "cannot be worked out: the number %s is out of range", excerpt(toText(value)))
	case isComposite(value):
		return number, sdk.Invalid("", "cannot be worked out: a list or an object is not a number")
	}
	return number, sdk.Invalid("", "cannot be worked out: %q is not a number", excerpt(toText(value)))
}

func isNumber(value any) bool {
	_, ok := value.(json.Number)
	return ok
}

func fromNumber(number decimal.Decimal) json.Number { return json.Number(number.String()) }

func fromInt(n int) json.Number { return json.Number(strconv.Itoa(n)) }

// asNumber converts a value, keeping its digits where JSON allows them.
func asNumber(value any) (json.Number, error) {
	number, err := toNumber(value)
	if err != nil {
		return "", err
	}
	if text := strings.TrimSpace(toText(value)); json.Valid([]byte(text)) {
		return json.Number(text), nil
	}
	return fromNumber(number), nil
}

// arithmetic makes an operator whose result is missing if either side is.
func arithmetic(apply func(a, b decimal.Decimal) decimal.Decimal) operator {
	return func(_ *run, left, right any) (any, error) {
		if sdk.Blank(left) || sdk.Blank(right) {
			return nil, nil
		}
		a, err := toNumber(left)
		if err != nil {
			return nil, err
		}
		b, err := toNumber(right)
		if err != nil {
			return nil, err
		}
		return fromNumber(apply(a, b)), nil
	}
}

// division is [arithmetic] that refuses a zero on the right.
func division(apply func(a, b decimal.Decimal) decimal.Decimal) operator {
	divide := arithmetic(apply)
	return func(r *run, left, right any) (any, error) {
		if divisor, ok := parseNumber(right); ok && divisor.IsZero() {
			return nil, errDivision
		}
		return divide(r, left, right)
	}
}

func quotient(a, b decimal.Decimal) decimal.Decimal { return a.DivRound(b, maxPlaces) }
