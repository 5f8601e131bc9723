package mapping

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"patchbay/sdk"
)

func TestRulesHoldAsTypedAndReadBack(t *testing.T) {
	city, sum := Path("trigger", "Ваш город"), Path("trigger", "sum")
	scope := Scope{Trigger: sdk.Values{"Ваш город": `Омск "2"`, "sum": "1490.50", "chat": "-1001234567890123"}}
	for rule, want := range map[Rule]bool{
		{city, Is, `омск "2"`}: true, {city, IsNot, "Томск"}: true, {city, Contains, "МС"}: true, {city, Lacks, "мс"}: false,
		{city, Starts, "ом"}: true, {city, Filled, ""}: true, {city, Empty, ""}: false, {city, Is, `") or ("`}: false,
		{sum, Is, "1490.5"}: true, {sum, Above, "900"}: true, {sum, AtLeast, "1490.50"}: true, {sum, Below, "-1"}: false,
		{sum, AtMost, "1490"}: false, {"trigger.chat", Is, "-1001234567890123"}: true, {sum, Is, "007"}: false,
	} {
		for _, rules := range []Rules{{Rules: []Rule{rule, {sum, Filled, ""}, rule}}, {Any: true, Rules: []Rule{{sum, Empty, ""}, rule}}} {
			condition, err := CompileCondition(rules.String())
			if err != nil {
				t.Fatal(err)
			}
			if got, err := condition.Holds(scope); got != want || err != nil {
				t.Errorf("%s holds: %t, %v", rules, got, err)
			}
			if again, _ := ParseRules(rules.String()); !cmp.Equal(rules, again) {
				t.Errorf("%s reads back as %+v", rules, again.Rules)
			}
		}
	}
	if got := (Rule{sum, Above, " 1 490,50 "}).expression(); got != "trigger.sum > 1490.50" {
		t.Errorf("a number as people type it gives %s", got)
	}
}

func TestOtherConditionsAreNotRules(t *testing.T) {
	for _, source := range []string{`trigger.a == "A"`, `trigger.a and trigger.b or trigger.c`, `len(trigger.a) > 1`, `trigger.a >`, `true`} {
		if rules, ok := ParseRules(source); ok {
			t.Errorf("%s was read as %+v", source, rules.Rules)
		}
	}
}
