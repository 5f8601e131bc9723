package flowpages

import (
	"slices"
	"strconv"
	"strings"

	"patchbay/internal/mapping"
	"patchbay/internal/studio"
	"patchbay/internal/web/ui"
	"patchbay/sdk"
)

// conditionForm edits a filter or a step's condition: as rules where they can
// express it, and otherwise as an expression.
type conditionForm struct {
	Any bool
	// Rules ends in a blank one, unless the expression is in use.
	Rules      []mapping.Rule
	Expression ui.Input
	Sources    []studio.Source
	Tests      []sdk.Option
	// Flags are the fields whose rules say yes or no.
	Flags []string
}

func newConditionForm(r *ui.Request, source string, sources []studio.Source) conditionForm {
	form := conditionForm{Sources: sources, Tests: studio.Tests, Expression: ui.Input{
		Name: "expression", Label: r.T("Expression"), Type: "textarea", Placeholder: `trigger.amount > 1000 and trigger.phone`,
		Help: r.T("An expression replaces the rules. Clear it to use rules again."),
	}}
	rules, ok := studio.RulesOf(source)
	if !ok {
		form.Expression.Value = source
		return form
	}
	for _, s := range sources {
		for _, field := range s.Fields {
			if field.Flag {
				form.Flags = append(form.Flags, field.Expression)
			}
		}
	}
	for i, rule := range rules.Rules {
		if slices.Contains(form.Flags, rule.Field) {
			rules.Rules[i].Value = studio.FlagInWords(r.Locale, rule.Value)
		}
	}
	rules.Rules = append(rules.Rules, mapping.Rule{})
	form.Any, form.Rules = rules.Any, rules.Rules
	return form
}

// Offers reports whether a field is among the choices. One that the latest event
// lacks is not, and has to be kept all the same.
func (f conditionForm) Offers(path string) bool {
	return slices.ContainsFunc(f.Sources, func(s studio.Source) bool {
		return slices.ContainsFunc(s.Fields, func(field studio.Field) bool { return field.Expression == path })
	})
}

// readCondition keeps the current spelling of a condition whose rules are the same.
func readCondition(r *ui.Request, current string) string {
	form := r.PostForm
	if expression := strings.TrimSpace(typedText(form, "expression")); expression != "" {
		return expression
	}
	rules := mapping.Rules{Any: form.Get("match") == "any"}
	was, plain := studio.RulesOf(current)
	fields, chosen, values := form["rule.field"], form["rule.test"], form["rule.value"]
	for i := range min(len(fields), len(chosen), len(values)) {
		rule := mapping.Rule{Field: fields[i], Test: mapping.Test(chosen[i]), Value: values[i]}
		if slices.Contains(form["rule.flag"], rule.Field) {
			rule.Value = studio.FlagOf(r.Locale, rule.Value)
		}
		// A value that the form showed is already spelled as expressions have it.
		if !slices.ContainsFunc(was.Rules, func(old mapping.Rule) bool { return old.Value == rule.Value }) {
			rule = rule.TypedIn(r.Locale.Language)
		}
		if form.Get("drop") != strconv.Itoa(i) {
			rules.Rules = append(rules.Rules, rule)
		}
	}
	if plain && was.String() == rules.String() {
		return current
	}
	return rules.String()
}
