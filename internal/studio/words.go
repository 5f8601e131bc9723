package studio

import (
	"regexp"
	"slices"
	"strings"

	"patchbay/internal/i18n"
	"patchbay/internal/mapping"
	"patchbay/sdk"
)

// Tests are what a rule can ask of a field.
var Tests = []sdk.Option{
	{Value: string(mapping.Is), Label: i18n.Mark("is")},
	{Value: string(mapping.IsNot), Label: i18n.Mark("is not")},
	{Value: string(mapping.Contains), Label: i18n.Mark("contains")},
	{Value: string(mapping.Lacks), Label: i18n.Mark("does not contain")},
	{Value: string(mapping.Starts), Label: i18n.Mark("starts with")},
	{Value: string(mapping.Above), Label: i18n.Mark("is more than")},
	{Value: string(mapping.AtLeast), Label: i18n.Mark("is at least")},
	{Value: string(mapping.Below), Label: i18n.Mark("is less than")},
	{Value: string(mapping.AtMost), Label: i18n.Mark("is at most")},
	{Value: string(mapping.Filled), Label: i18n.Mark("is filled in")},
	{Value: string(mapping.Empty), Label: i18n.Mark("is empty")},
}

// InWords reads a condition out, if rules can express it. A field is called by
// its label in the event's schema, if it has one there.
func InWords(l i18n.Locale, source string, event sdk.Schema) string {
	rules, ok := RulesOf(source)
	if !ok {
		return source
	}
	terms := make([]string, len(rules.Rules))
	for i, rule := range rules.Rules {
		name := strings.Trim(strings.TrimPrefix(rule.Field, "trigger"), `.[]"`)
		if field := event.Field(name); field != nil {
			name = l.T(field.Label)
		}
		test := Tests[slices.IndexFunc(Tests, func(o sdk.Option) bool { return o.Value == string(rule.Test) })]
		if terms[i] = name + " " + l.T(test.Label); rule.Test != mapping.Filled && rule.Test != mapping.Empty {
			terms[i] += " “" + rule.Value + "”"
		}
	}
	if rules.Any {
		return strings.Join(terms, " "+l.T("or|between rules")+" ")
	}
	return strings.Join(terms, " "+l.T("and|between rules")+" ")
}

var againstBlank = regexp.MustCompile(`^([\pL\d_.]+) *([!=])= *""$`)

// RulesOf is [mapping.ParseRules] that also reads a field compared with blank
// text, which is how people write "is empty" and "is filled in".
func RulesOf(source string) (mapping.Rules, bool) {
	match := againstBlank.FindStringSubmatch(strings.TrimSpace(source))
	if match == nil {
		return mapping.ParseRules(source)
	}
	rule := mapping.Rule{Field: match[1], Test: mapping.Empty}
	if match[2] == "!" {
		rule.Test = mapping.Filled
	}
	return mapping.Rules{Rules: []mapping.Rule{rule}}, true
}
