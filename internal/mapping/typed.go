package mapping

import (
	"encoding/json"
	"strings"
	"time"

	"patchbay/internal/region"
	"patchbay/sdk"
)

// readAs turns a value as people type it into what a field of a type takes.
func readAs(kind sdk.FieldType, r region.Region, value any) (any, error) {
	if sdk.Blank(value) || isComposite(value) {
		return value, nil
	}
	switch kind {
	case sdk.TypePhone:
		// A lead with an odd phone is still a lead.
		if e164, ok := r.Phone(toText(value)); ok {
			return e164, nil
		}
	case sdk.TypeNumber:
		if text, typed := value.(string); typed && (!numberPattern.MatchString(text) || !strings.ContainsAny(text, "eE")) {
			amount, err := r.Amount(text)
			return json.Number(amount), err
		}
		return asNumber(value)
	case sdk.TypeDate:
		at, err := r.Time(toText(value))
		return at.Format(time.DateOnly), err
	case sdk.TypeDateTime:
		at, err := r.Time(toText(value))
		return at.Format(time.RFC3339), err
	default:
	}
	return value, nil
}

// isTypedDate reports whether a constant is a date as people type it. It is read
// anew for each run, since it is in the workspace's zone, which may change.
func isTypedDate(kind sdk.FieldType, value any) bool {
	text, isText := value.(string)
	if !isText || kind != sdk.TypeDate && kind != sdk.TypeDateTime {
		return false
	}
	_, err := region.Region{}.Time(text)
	return err == nil
}

// reading makes a function of [readAs].
func reading(kind sdk.FieldType) func(*run, []any) (any, error) {
	return func(r *run, args []any) (any, error) {
		if sdk.Blank(args[0]) {
			return nil, nil
		} else if isComposite(args[0]) {
			return readAs(kind, r.scope.Region, toText(args[0]))
		}
		return readAs(kind, r.scope.Region, args[0])
	}
}

func writingTime(format func(region.Region, time.Time) string) func(*run, []any) (any, error) {
	return func(r *run, args []any) (any, error) {
		if sdk.Blank(args[0]) {
			return nil, nil
		}
		at, err := r.scope.Region.Time(toText(args[0]))
		return format(r.scope.Region, at), err
	}
}

// callMoney takes its amount from a provider more often than from a person, so
// it reads "5.000" as five whatever the language.
func callMoney(r *run, args []any) (any, error) {
	if sdk.Blank(args[0]) {
		return nil, nil
	}
	amount, err := toNumber(args[0])
	return r.scope.Region.FormatMoney(amount, toText(append(args, nil)[1])), err
}

// callLines writes a list an item to a line, and a cart's items as a receipt would.
func callLines(r *run, args []any) (any, error) {
	var lines []string
	for _, item := range toList(args[0]) {
		line := toText(item)
		if name := sdk.Member(item, "name"); !sdk.Blank(name) {
			line = toText(name)
			if quantity := sdk.Member(item, "quantity"); !sdk.Blank(quantity) {
				line += " × " + toText(quantity)
			}
			if amount, ok := parseNumber(sdk.Member(item, "amount")); ok {
				line += " = " + r.scope.Region.FormatMoney(amount, "")
			}
		}
		if !sdk.Blank(line) {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n"), nil
}
