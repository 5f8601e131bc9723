package flow

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"patchbay/internal/catalog"
	"patchbay/internal/mapping"
	"patchbay/sdk"
)

var (
	stepName = regexp.MustCompile(`^[\pL_][\pL\pN_-]*$`)
	variable = regexp.MustCompile(`^\$\{\w+\}$`)
)

// Program is a definition made ready to run. It is safe for concurrent use.
type Program struct {
	Definition Definition
	Connector  *sdk.Connector
	Trigger    *sdk.Trigger
	// Settings are the trigger's, validated.
	Settings json.RawMessage
	// Filter is nil if every event passes.
	Filter *mapping.Condition
	Steps  []*Step
	// Fault is why a [Hook]'s program has only its trigger, if this binary can no longer run the rest.
	Fault *Mistake
}

// Step is a compiled [StepDef].
type Step struct {
	StepDef

	Connector *sdk.Connector
	Action    *sdk.Action
	// Needs names the earlier steps whose output this one uses.
	Needs []string

	condition *mapping.Condition
	input     *mapping.Input
}

// Step returns the step with the given name, or nil.
func (p *Program) Step(name string) *Step {
	if i := slices.IndexFunc(p.Steps, func(s *Step) bool { return s.Name == name }); i >= 0 {
		return p.Steps[i]
	}
	return nil
}

// Applies evaluates the step's condition, if it has one.
func (s *Step) Applies(scope mapping.Scope) (bool, error) {
	if s.condition == nil {
		return true, nil
	}
	return s.condition.Holds(scope)
}

// Map returns the step's validated input for an event.
func (s *Step) Map(scope mapping.Scope) (json.RawMessage, error) {
	values, err := s.input.Render(scope)
	if err != nil {
		return nil, err
	}
	return s.Action.Clean(values)
}

// Compile checks a definition against the catalogue. Its error is a [*Mistake].
func Compile(def Definition, connectors *catalog.Catalog) (*Program, error) {
	r := review(def, connectors)
	if len(r.Mistakes) > 0 {
		return nil, r.Mistakes[0]
	}
	return r.Program, nil
}

// Mistakes returns all that keeps a definition from compiling.
func Mistakes(def Definition, connectors *catalog.Catalog) []*Mistake {
	return review(def, connectors).Mistakes
}

func (p *Program) compileFilter() *Mistake {
	filter, err := condition(p.Definition.Filter)
	if err != nil {
		return at(err, "filter")
	} else if filter != nil && len(filter.Refs()) > 0 {
		return at(wrong("FILTER_USES_STEP", "A filter runs before any step; put this in a step's \"if\" instead."), "filter")
	}
	p.Filter = filter
	return nil
}

func (p *Program) compileTrigger(connectors *catalog.Catalog) *Mistake {
	var err error
	def := p.Definition.Trigger
	if p.Connector, p.Trigger, err = connectors.Trigger(def.Use); err != nil {
		return at(err, "trigger", "use")
	}
	if err := refuseVariables(p.Trigger.SettingsSchema, def.Settings); err != nil {
		return at(err, "trigger", "settings")
	}
	settings, err := p.Trigger.SettingsSchema.Clean(def.Settings)
	if err == nil {
		p.Settings, err = sdk.Encode(settings)
	}
	if err == nil {
		err = p.Trigger.Check(p.Settings)
	}
	if err != nil {
		return at(err, "trigger", "settings")
	}
	return nil
}

// CheckStepName refuses a name that is malformed, or that another step has taken.
func CheckStepName(name string, taken bool) error {
	if !stepName.MatchString(name) || utf8.RuneCountInString(name) > 64 {
		return wrong("STEP_NAME", "A step needs a name of letters, digits, _ and -, such as notify.")
	} else if taken {
		return wrong("STEP_NAME_TAKEN", "Another step is named %q; give this one its own name.", name)
	}
	return nil
}

// compileStep fills in as much of a step as it can.
func (p *Program) compileStep(step *Step, connectors *catalog.Catalog) *Mistake {
	var err error
	step.Connector, step.Action, err = connectors.Action(step.Use)
	if problem := CheckStepName(step.Name, p.Step(step.Name) != nil); problem != nil {
		return at(problem, "name")
	} else if err != nil {
		return at(err, "use")
	}
	if step.condition, err = condition(step.If); err != nil {
		return at(err, "if")
	}
	if err := refuseVariables(step.Action.InputSchema, step.Input); err != nil {
		return at(err, "input")
	}
	if step.input, err = mapping.CompileInput(step.Action.InputSchema, step.Input); err != nil {
		return at(err, "input")
	}
	if step.condition != nil {
		if mistake := p.link(step, step.condition.Refs(), "if"); mistake != nil {
			return mistake
		}
	}
	return p.link(step, step.input.Refs(), "input")
}

// outputs is empty for a step whose action is not known.
func (s *Step) outputs() sdk.Schema {
	if s.Action == nil {
		return nil
	}
	return s.Action.OutputSchema
}

// link records which steps a step needs. They must stand before it, so there
// can be no cycle.
func (p *Program) link(step *Step, refs []mapping.Ref, key string) *Mistake {
	for _, ref := range refs {
		path := append([]string{key}, ref.Path...)
		source := p.Step(ref.Step)
		if source == nil {
			return at(wrong("NO_SUCH_STEP", "No step named %q comes before this one; correct the name, or move that step up.", ref.Step), path...)
		}
		if output := source.outputs(); ref.Field != "" && len(output) > 0 && output.Field(ref.Field) == nil {
			return at(wrong("NO_SUCH_OUTPUT", "The step %q gives no %q; write one of: %s.",
				ref.Step, ref.Field, strings.Join(output.Keys(), ", ")), path...)
		}
		if !slices.Contains(step.Needs, ref.Step) {
			step.Needs = append(step.Needs, ref.Step)
		}
	}
	return nil
}

// refuseVariables catches a ${NAME} that would be used as it is written. Free
// text and JSON may mean just that.
func refuseVariables(schema sdk.Schema, values sdk.Values) error {
	for _, field := range schema {
		text, _ := values[field.Key].(string)
		if field.Type != sdk.TypeText && field.Type != sdk.TypeJSON && variable.MatchString(text) {
			return sdk.Invalid(field.Key, "cannot read %s, as only a connection's settings can; write the value here", text)
		}
	}
	return nil
}

func condition(source string) (*mapping.Condition, error) {
	if strings.TrimSpace(source) == "" {
		return nil, nil
	}
	return mapping.CompileCondition(source)
}
