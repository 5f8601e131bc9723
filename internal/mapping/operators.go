package mapping

import (
	"maps"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"patchbay/sdk"
)

// operator computes a value from two others.
type operator func(r *run, left, right any) (any, error)

// operators holds the binary operators that always evaluate both sides.
var operators = map[string]operator{
	"==":         equality(true),
	"!=":         equality(false),
	"<":          ordering(func(sign int) bool { return sign < 0 }),
	"<=":         ordering(func(sign int) bool { return sign <= 0 }),
	">":          ordering(func(sign int) bool { return sign > 0 }),
	">=":         ordering(func(sign int) bool { return sign >= 0 }),
	"+":          plus,
	"-":          arithmetic(decimal.Decimal.Sub),
	"*":          arithmetic(decimal.Decimal.Mul),
	"/":          division(quotient),
	"%":          division(decimal.Decimal.Mod),
	"in":         in,
	"contains":   contains,
	"startsWith": search(strings.HasPrefix),
	"endsWith":   search(strings.HasSuffix),
}

func equality(want bool) operator {
	return func(r *run, left, right any) (any, error) {
		same := r.equal(left, right)
		return same == want, r.spend(1, itemWork)
	}
}

// equal compares by value if one side is a number, and otherwise as text. What
// it spends is checked by the caller's next [run.spend].
func (r *run) equal(left, right any) bool {
	switch l := left.(type) {
	case []any:
		items, ok := right.([]any)
		return ok && slices.EqualFunc(l, items, r.equal)
	case sdk.Values:
		members, ok := right.(sdk.Values)
		return ok && maps.EqualFunc(l, members, r.equal)
	}
	switch {
	case isComposite(right):
		return false
	case left == nil || right == nil:
		return sdk.Blank(left) && sdk.Blank(right)
	case toText(left) == toText(right):
		return true
	case !isNumber(left) && !isNumber(right):
		return false
	}
	r.work += itemWork
	a, leftOK := parseNumber(left)
	b, rightOK := parseNumber(right)
	return leftOK && rightOK && a.Equal(b)
}

// ordering makes a comparison that is false if either side is missing. Two
// texts of which neither is a number go by the alphabet, which suits ISO dates.
func ordering(holds func(sign int) bool) operator {
	return func(_ *run, left, right any) (any, error) {
		if sdk.Blank(left) || sdk.Blank(right) {
			return false, nil
		}
		a, leftErr := toNumber(left)
		b, rightErr := toNumber(right)
		switch {
		case leftErr == nil && rightErr == nil:
			return holds(a.Cmp(b)), nil
		case leftErr != nil && rightErr != nil && isText(left) && isText(right):
			return holds(strings.Compare(toText(left), toText(right))), nil
		case leftErr != nil:
			return nil, leftErr
		}
		return nil, rightErr
	}
}

func isText(value any) bool {
	_, ok := value.(string)
	return ok
}

var add = arithmetic(decimal.Decimal.Add)

// plus adds if either side is a number, and otherwise joins.
func plus(r *run, left, right any) (any, error) {
	if isNumber(left) || isNumber(right) {
		return add(r, left, right)
	}
	return concat(r, left, right)
}

func concat(_ *run, left, right any) (any, error) { return toText(left) + toText(right), nil }

// in finds an item in a list or a key in an object.
func in(r *run, item, container any) (any, error) {
	if object, ok := container.(sdk.Values); ok {
		_, found := object[toText(item)]
		return found, nil
	}
	size := sizeOf(item, maxSize)
	for _, candidate := range toList(container) {
		same := r.equal(item, candidate)
		if err := r.spend(size, 1); err != nil || same {
			return same, err
		}
	}
	return false, nil
}

var containsText = search(strings.Contains)

func contains(r *run, whole, sought any) (any, error) {
	if isComposite(whole) {
		return in(r, sought, whole)
	}
	return containsText(r, whole, sought)
}

// search makes a test of text in which a missing value is never found.
func search(found func(text, sought string) bool) operator {
	return func(_ *run, left, right any) (any, error) {
		sought := toText(right)
		return sought != "" && found(toText(left), sought), nil
	}
}
