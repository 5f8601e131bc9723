package mapping

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/shopspring/decimal"

	"patchbay/internal/region"
	"patchbay/sdk"
)

// function is something that an expression can call.
type function struct {
	// usage is an example, shown when a call has the wrong number of arguments.
	usage            string
	minArgs, maxArgs int
	// perItem says that the second argument is an expression over #. The call
	// then gets two lists: the items, and that expression's value for each.
	perItem bool
	// call must accept any value, nil included, for any argument, and leave it
	// unchanged. Reading the arguments is paid for; see [run.operand].
	call func(r *run, args []any) (any, error)
}

// functions is everything that an expression can call. Each one has an example
// in docs/expressions.md.
var functions = map[string]function{
	"lower":    {usage: "lower(trigger.email)", minArgs: 1, maxArgs: 1, call: onText(strings.ToLower)},
	"upper":    {usage: "upper(trigger.code)", minArgs: 1, maxArgs: 1, call: onText(strings.ToUpper)},
	"trim":     {usage: "trim(trigger.name)", minArgs: 1, maxArgs: 1, call: onText(strings.TrimSpace)},
	"replace":  {usage: `replace(trigger.phone, " ", "")`, minArgs: 3, maxArgs: 3, call: callReplace},
	"split":    {usage: `split(trigger.name, " ")`, minArgs: 2, maxArgs: 2, call: callSplit},
	"join":     {usage: `join(trigger.tags, "; ")`, minArgs: 1, maxArgs: 2, call: callJoin},
	"len":      {usage: "len(trigger.items)", minArgs: 1, maxArgs: 1, call: callLen},
	"first":    {usage: "first(trigger.items)", minArgs: 1, maxArgs: 1, call: itemAt("0")},
	"last":     {usage: "last(trigger.items)", minArgs: 1, maxArgs: 1, call: itemAt("-1")},
	"text":     {usage: "text(trigger.id)", minArgs: 1, maxArgs: 1, call: formatted(toText)},
	"toJSON":   {usage: "toJSON(trigger.items)", minArgs: 1, maxArgs: 1, call: formatted(toJSON)},
	"number":   {usage: "number(trigger.amount)", minArgs: 1, maxArgs: 1, call: reading(sdk.TypeNumber)},
	"phone":    {usage: "phone(trigger.phone)", minArgs: 1, maxArgs: 1, call: reading(sdk.TypePhone)},
	"date":     {usage: "date(trigger.day)", minArgs: 1, maxArgs: 1, call: reading(sdk.TypeDate)},
	"datetime": {usage: "datetime(trigger.start)", minArgs: 1, maxArgs: 1, call: reading(sdk.TypeDateTime)},
	"lines":    {usage: "lines(trigger.products)", minArgs: 1, maxArgs: 1, call: callLines},
	"round":    {usage: "round(trigger.amount, 2)", minArgs: 1, maxArgs: 2, call: callRound},
	"map":      {usage: "map(trigger.items, .name)", minArgs: 2, maxArgs: 2, perItem: true, call: callMap},
	"filter":   {usage: "filter(trigger.items, .price > 0)", minArgs: 2, maxArgs: 2, perItem: true, call: callFilter},
	"any":      {usage: "any(trigger.items, .price > 0)", minArgs: 2, maxArgs: 2, perItem: true, call: callAny},
	"all":      {usage: "all(trigger.items, .price > 0)", minArgs: 2, maxArgs: 2, perItem: true, call: callAll},
	"sum":      {usage: "sum(trigger.items, .price)", minArgs: 1, maxArgs: 2, perItem: true, call: callSum},

	"formatDate":     {usage: "formatDate(trigger.paid_at)", minArgs: 1, maxArgs: 1, call: writingTime(region.Region.FormatDate)},
	"formatTime":     {usage: "formatTime(trigger.paid_at)", minArgs: 1, maxArgs: 1, call: writingTime(region.Region.FormatClock)},
	"formatDateTime": {usage: "formatDateTime(trigger.paid_at)", minArgs: 1, maxArgs: 1, call: writingTime(region.Region.FormatDateTime)},
	"formatMoney":    {usage: "formatMoney(trigger.amount, trigger.currency)", minArgs: 1, maxArgs: 2, call: callMoney},
}

// onText makes a function of one text that leaves a missing value missing.
func onText(change func(string) string) func(*run, []any) (any, error) {
	return func(_ *run, args []any) (any, error) {
		if args[0] == nil {
			return nil, nil
		}
		return change(toText(args[0])), nil
	}
}

func formatted(format func(any) string) func(*run, []any) (any, error) {
	return func(_ *run, args []any) (any, error) { return format(args[0]), nil }
}

func itemAt(index string) func(*run, []any) (any, error) {
	return func(_ *run, args []any) (any, error) { return sdk.Member(toList(args[0]), index), nil }
}

func callReplace(_ *run, args []any) (any, error) {
	text, from, to := toText(args[0]), toText(args[1]), toText(args[2])
	if args[0] == nil || from == "" {
		return args[0], nil
	}
	if exceeds(strings.Count(text, from), len(to)-len(from), maxSize-len(text)) {
		return nil, errTooLarge
	}
	return strings.ReplaceAll(text, from, to), nil
}

func callSplit(r *run, args []any) (any, error) {
	text, separator := toText(args[0]), toText(args[1])
	if sdk.Blank(text) {
		return []any{}, nil
	}
	count := strings.Count(text, separator) + 1
	if err := r.spend(count, itemWork); err != nil {
		return nil, err
	}
	items := make([]any, 0, count)
	for item := range strings.SplitSeq(text, separator) {
		items = append(items, item)
	}
	return items, nil
}

func callJoin(_ *run, args []any) (any, error) {
	items, separator := texts(toList(args[0])), ", "
	if len(args) > 1 {
		separator = toText(args[1])
	}
	if exceeds(len(items)-1, len(separator), maxSize) {
		return nil, errTooLarge
	}
	return strings.Join(items, separator), nil
}

func callLen(_ *run, args []any) (any, error) {
	switch v := args[0].(type) {
	case []any:
		return fromInt(len(v)), nil
	case sdk.Values:
		return fromInt(len(v)), nil
	}
	return fromInt(utf8.RuneCountInString(toText(args[0]))), nil
}

// callRound rounds halves away from zero, and keeps trailing zeros for money.
func callRound(_ *run, args []any) (any, error) {
	if sdk.Blank(args[0]) {
		return nil, nil
	}
	number, err := toNumber(args[0])
	if err != nil {
		return nil, err
	}
	places := 0
	if len(args) > 1 {
		if places, err = strconv.Atoi(toText(args[1])); err != nil || places < 0 || places > maxPlaces {
			return nil, sdk.Invalid("", "cannot be worked out: round takes from 0 to %d decimal places", maxPlaces)
		}
	}
	return asNumber(number.StringFixed(int32(places)))
}

func callMap(_ *run, args []any) (any, error) { return args[1], nil }

func callFilter(_ *run, args []any) (any, error) {
	items, kept := toList(args[0]), []any{}
	for i, verdict := range toList(args[1]) {
		if truthy(verdict) {
			kept = append(kept, items[i])
		}
	}
	return kept, nil
}

func callAny(_ *run, args []any) (any, error) {
	return slices.ContainsFunc(toList(args[1]), truthy), nil
}

func callAll(_ *run, args []any) (any, error) {
	return !slices.ContainsFunc(toList(args[1]), func(verdict any) bool { return !truthy(verdict) }), nil
}

func callSum(_ *run, args []any) (any, error) {
	total := decimal.Zero
	for _, item := range toList(args[1]) {
		if sdk.Blank(item) {
			continue
		}
		number, err := toNumber(item)
		if err != nil {
			return nil, err
		}
		total = total.Add(number)
	}
	return fromNumber(total), nil
}
