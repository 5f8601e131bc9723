package studio

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"patchbay/internal/flow"
	"patchbay/internal/i18n"
	"patchbay/internal/mapping"
	"patchbay/internal/region"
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
			if name = l.T(field.Label); field.Type == sdk.TypeBoolean {
				rule.Value = FlagInWords(l, rule.Value)
			}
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

// FlagInWords says yes for true and no for false, and leaves anything else as it is.
func FlagInWords(l i18n.Locale, value string) string {
	switch value {
	case "true":
		return l.T("Yes")
	case "false":
		return l.T("No")
	}
	return value
}

// FlagOf is the reverse of [FlagInWords], for a word in any language.
func FlagOf(l i18n.Locale, word string) string {
	alike := func(spelling string) bool { return sdk.Fold(spelling) == sdk.Fold(word) }
	switch {
	case slices.ContainsFunc(l.Spellings("Yes"), alike):
		return "true"
	case slices.ContainsFunc(l.Spellings("No"), alike), alike("nao"):
		return "false"
	}
	return word
}

// LabelChanges calls each changed field by its label, and not by its key.
func (s *Service) LabelChanges(l i18n.Locale, changes []flow.Change) {
	for _, change := range changes {
		var schema sdk.Schema
		if _, action, err := s.Catalog.Action(change.Use); err == nil {
			schema = action.InputSchema
		} else if _, trigger, err := s.Catalog.Trigger(change.Use); err == nil {
			schema = trigger.SettingsSchema
		} else {
			continue
		}
		if field := schema.Field(change.What.Args[0]); field != nil {
			change.What.Args[0] = l.T(field.Label)
		}
	}
}

var prose = regexp.MustCompile(`\pL+ +\pL`)

// Example maps an input on a trigger's sample, whose English sentences give way
// to their fields' labels. It is nil if that cannot be done.
func Example(l i18n.Locale, home region.Region, trigger *sdk.Trigger, action *sdk.Action, input sdk.Values) sdk.Values {
	event := maps.Clone(trigger.Sample)
	for _, field := range trigger.OutputSchema {
		if text, _ := event[field.Key].(string); prose.MatchString(text) {
			event[field.Key] = "‹" + l.T(field.Label) + "›"
		}
	}
	compiled, err := mapping.CompileInput(mapping.Optional(action.InputSchema), input)
	if err != nil {
		return nil
	}
	values, _ := compiled.Render(mapping.Scope{Trigger: event, Region: home})
	return values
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
