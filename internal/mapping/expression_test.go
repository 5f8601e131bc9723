package mapping

import (
	"errors"
	"strings"
	"testing"

	"patchbay/sdk"
)

func values(tb testing.TB, raw string) sdk.Values {
	tb.Helper()
	decoded, err := sdk.DecodeValues([]byte(raw))
	if err != nil {
		tb.Fatal(err)
	}
	return decoded
}

func sample(tb testing.TB) Scope {
	tb.Helper()
	return Scope{Trigger: values(tb, `{
		"text": "1400", "whole": 1400, "money": 1400.50, "id": 12345678901234567891, "huge": 1e999999999,
		"name": "Ann", "Имя": "Аня", "blank": " ", "zero": 0, "no": false, "flag": "true",
		"none": [], "tags": ["a", null, 2], "object": {"key": "name"}
	}`)}
}

func compute(source string, scope Scope) (any, error) {
	e, err := compileExpression(source)
	if err != nil {
		return nil, err
	}
	return e.evaluate(&run{scope: scope})
}

func TestExpressions(t *testing.T) {
	for want, sources := range map[string][]string{
		`true`: {
			`trigger.text > 1000`, `trigger.whole > 1000`, `trigger.money > 1000`, `trigger.text > "900"`,
			`1000 < trigger.text <= 1400`, `trigger.text == trigger.whole`, `"007" == 7`, `"007" != "7"`,
			`trigger.id == 12345678901234567891`, `"Я" != "" and trigger.id > 12_345_678_901_234_567_890`,
			`0.1 + 0.2 == 0.3`, `trigger.huge == trigger.huge`, `trigger.flag == true`,
			`trigger.absent == ""`, `trigger.blank == nil`, `trigger.zero != nil`, `trigger.no != ""`,
			`[1, {a: "2"}] == ["1", {a: 2.0}]`, `trigger.zero and trigger.name`, `!trigger.none`, `not trigger.blank`,
			`true or 1 / 0`, `trigger.text in [1400]`, `"Ann" in trigger.name`, `"key" in trigger.object`,
			`trigger.absent not in ["a"]`, `trigger.tags contains "2"`, `trigger.whole contains 40`,
			`trigger.whole endsWith "00"`, `trigger.id matches "^[0-9]{20}$"`, `all(trigger.absent, #)`,
		},
		`false`: {
			`trigger.absent != ""`, `trigger.absent > 0`, `trigger.absent <= 0`, `trigger.blank < 1`, `trigger.absent == 0`,
			`trigger.id == 12345678901234567890`, `trigger.name == 0`, `trigger.huge == 1`, `trigger.object == ""`,
			`false && 1 / 0`, `"a" in trigger.absent`, `"An" in trigger.name`, `trigger.absent contains "a"`,
			`trigger.name startsWith trigger.absent`, `trigger.absent matches "a"`, `trigger.no ?? 1`, `any(nil, true)`,
		},
		`null`: {
			`trigger.a.b.c`, `trigger.name.length`, `trigger?.a?.b`, `trigger.tags[9]`, `trigger.tags[-9]`, `steps.a.b`,
			`trigger.absent * 2`, `trigger.blank + 1`, `-trigger.absent`, `lower(nil)`, `replace(nil, "a", "b")`,
			`first(nil)`, `last([])`, `number(" ")`, `round(nil)`,
		},
		`0`:                          {`trigger.zero ?? 1`, `len(nil)`, `sum(nil)`, `1400 % 7`},
		`1401`:                       {`trigger.text + 1`, `round(trigger.money)`, `sum([trigger.text, nil, 1])`, `number("+01401")`},
		`1400.50`:                    {`trigger.money`, `1400.50`, `round(1400.495, 2)`},
		`-0.5`:                       {`-.5`, `1 / -2`, `trigger.text - trigger.money`},
		`12345678901234567892`:       {`trigger.id + 1`},
		`""`:                         {`text(nil)`, `join(nil)`},
		`[]`:                         {`split(nil, ",")`, `map(nil, #)`, `filter(trigger.tags, false)`},
		`"Ann"`:                      {`trigger.blank ?? trigger.name`, `trigger[trigger.object.key]`, `trigger.name + trigger.absent`, `trigger.none ?: "Ann"`},
		`"аня"`:                      {`lower(trigger.Имя)`, `trigger["Имя"] | lower()`},
		`"Ann 1400"`:                 {`trigger.name + " " + trigger.whole`},
		`"a, 2"`:                     {`text(trigger.tags)`, `join(map(filter(trigger.tags, #), text(#)))`},
		`{"12345678901234567890":1}`: {`{12345678901234567890: 1}`},
	} {
		for _, source := range sources {
			if got, err := compute(source, sample(t)); err != nil || toJSON(got) != want {
				t.Errorf("%s = %s, %v; want %s", source, toJSON(got), err, want)
			}
		}
	}
}

func TestMistakes(t *testing.T) {
	for source, want := range map[string]string{
		``:                                "is empty",
		`triger.x`:                        "Unknown name triger; write trigger.",
		`Trigger.x`:                       "write trigger.",
		`setps.a.id`:                      "write steps.",
		`name`:                            "write trigger.name for a field",
		`trigger.a == null`:               "write nil",
		`trigger.first-name`:              `trigger["first-name"]`,
		`trigger.Ваше имя`:                `trigger["Your name"]`,
		`trigger.a = 1`:                   "write == in place of =",
		`trigger.a === 1`:                 "write == in place of =",
		`trigger.a AND trigger.b`:         "write and in place of AND",
		`trigger.a >`:                     "stops short",
		`trigger.a ?? 0 > 1`:              "add brackets",
		`{{ trigger.a }} == 1`:            "needs no {{ }}",
		`lowercase(trigger.a)`:            "Unknown function lowercase; the functions are all, any,",
		`repeat("a", 9)`:                  "Unknown function repeat",
		`round()`:                         "round(trigger.amount, 2)",
		`steps`:                           "must be written out",
		`steps[trigger.a].id`:             "must be written out",
		`$env`:                            "Unknown name $env",
		`trigger.a.String()`:              "no methods",
		`1..9`:                            "no ranges",
		`9 ** 9`:                          "no ** operator",
		`let a = 1; a`:                    "no variables",
		`trigger.a[1:]`:                   "no slices",
		`0xff`:                            "is not a number",
		`map(trigger.a, #index)`:          "no #index",
		`map(trigger.a, sum(#))`:          "chain them",
		`trigger.a matches trigger.b`:     "must be in quotes",
		`trigger.a matches "("`:           "correct the pattern",
		strings.Repeat("1+", 600) + "1":   "too long",
		strings.Repeat("(", maxSize):      "too long",
		strings.Repeat("1<", 400) + "1<1": "too long",
	} {
		_, err := CompileCondition(source)
		if e, ok := errors.AsType[*Error](err); !ok || !strings.Contains(e.Cause.Message, want) {
			t.Errorf("CompileCondition(%s) = %v, want a mistake with %q", excerpt(source), err, want)
		}
	}
}

func TestFailures(t *testing.T) {
	scope := sample(t)
	scope.Trigger["big"] = strings.Repeat("a", 1<<20)
	scope.Trigger["spaces"] = strings.Repeat(" ", 1<<20)
	scope.Trigger["many"] = make([]any, 20_000)
	for source, want := range map[string]string{
		`trigger.name > 1`:                            `"Ann" is not a number. (trigger.name > 1)`,
		`trigger.name + 1`:                            `"Ann" is not a number`,
		`sum(trigger.tags)`:                           `"a" is not a number`,
		`trigger.tags > 1`:                            "a list or an object is not a number",
		`trigger.big > 1`:                             `a…" is not a number`,
		`trigger.huge > 1`:                            "1e999999999 is out of range",
		`"1e999999999" * 1`:                           "is not a number",
		`1e99 * 1e99 * 1e99`:                          "out of range",
		`1 % trigger.zero`:                            "divided by zero",
		`round(1, 999999999)`:                         "decimal places",
		`replace(trigger.big, "a", trigger.big)`:      "larger than 4 MiB",
		`join(map(trigger.many, 1), trigger.big)`:     "larger than 4 MiB",
		`map([1, 2, 3, 4, 5], trigger.big)`:           "larger than 4 MiB",
		`map(trigger.many, trigger.big)`:              "processing",
		`any(trigger.many, trigger.big contains "b")`: "processing",
		`filter(trigger.many, not trigger.spaces)`:    "processing",
		`trigger.spaces + "a" in trigger.many`:        "processing",
		`split(trigger.big, "")`:                      "processing",
		`trigger.big matches "a{900}b"`:               "processing",
	} {
		condition, err := CompileCondition(source)
		if err != nil {
			t.Fatal(err)
		}
		_, err = condition.Holds(scope)
		if e := sdk.AsError(err); e == nil || e.Kind != sdk.KindValidation || e.Field != ConditionField || !strings.Contains(e.Error(), want) {
			t.Errorf("%s failed with %v, want a validation error with %q", source, err, want)
		}
	}
}

func TestConditionHolds(t *testing.T) {
	for source, want := range map[string]bool{
		`trigger.name`:                     true,
		`trigger.zero`:                     true,
		`trigger.blank`:                    false,
		`trigger.none`:                     false,
		`trigger.absent`:                   false,
		" {{ trigger.text > 1000 }}\n":     true,
		`trigger.name != "{{ trigger }}"`:  true,
		`trigger.name contains "{{"`:       false,
		"trigger.name and\n  trigger.none": false,
	} {
		condition, err := CompileCondition(source)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := condition.Holds(sample(t)); err != nil || got != want {
			t.Errorf("%s holds: %t, %v; want %t", source, got, err, want)
		}
	}
}

// Whatever compiles must run without a panic and give a value that encodes.
func FuzzExpression(f *testing.F) {
	for _, seed := range []string{
		`trigger.id + 12345678901234567890`, `{1: .5, "a": [nil]}`, `map(trigger.tags, # ?? -1)[0]`,
		`round(trigger.money / 3, 2) | text()`, `trigger.Имя not matches "я$" ? steps.a.b : trigger`,
	} {
		f.Add(seed)
	}
	scope := sample(f)
	f.Fuzz(func(t *testing.T, source string) {
		value, _ := compute(source, scope)
		if _, err := sdk.Encode(value); err != nil {
			t.Errorf("%s gave %#v: %v", source, value, err)
		}
	})
}
