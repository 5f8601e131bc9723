package mapping

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"patchbay/internal/i18n"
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
}

func TestAThresholdIsReadInItsWritersLanguage(t *testing.T) {
	for _, tc := range []struct {
		language    i18n.Language
		typed, want string
	}{
		{i18n.Russian, " 1 490,50 ", "1490.50"},
		{i18n.Russian, "1,250", "1.250"},
		{i18n.English, "5,000", "5000"},
		{i18n.English, "1.250", "1.250"},
		{i18n.English, "$1,234.50", "1234.50"},
		{i18n.Portuguese, "1.000", "1000"},
		{i18n.Portuguese, "1.000,50", "1000.50"},
		{i18n.Portuguese, "2027-01-31", `"2027-01-31"`},
	} {
		if got := (Rule{"trigger.sum", Above, tc.typed}).TypedIn(tc.language).expression(); got != "trigger.sum > "+tc.want {
			t.Errorf("%q in %s gives %s", tc.typed, tc.language, got)
		}
	}
}

func TestANumberIsNeverOrderedByTheAlphabet(t *testing.T) {
	condition, err := CompileCondition(`trigger.sum > "1000"`)
	if err != nil {
		t.Fatal(err)
	}
	if holds, err := condition.Holds(Scope{Trigger: sdk.Values{"sum": "5,000"}}); err == nil {
		t.Errorf("an unclear amount gave %t", holds)
	}
}

func TestOtherConditionsAreNotRules(t *testing.T) {
	for _, source := range []string{`trigger.a == "A"`, `trigger.a and trigger.b or trigger.c`, `len(trigger.a) > 1`, `trigger.a >`, `true`} {
		if rules, ok := ParseRules(source); ok {
			t.Errorf("%s was read as %+v", source, rules.Rules)
		}
	}
}
