package mapping

import (
	"strings"
)

// ConditionField is the Field of the errors that [Condition.Holds] returns.
const ConditionField = "condition"

// Condition is a compiled filter, or the "if" of a step.
type Condition struct {
	expression *expression
}

// CompileCondition compiles a bare expression, or one wrapped whole in {{ }}.
func CompileCondition(source string) (*Condition, error) {
	source = strings.TrimSpace(source)
	parts, _ := split(source)
	if len(parts) == 1 && parts[0].slot {
		source, parts = parts[0].text, nil
	}
	e, err := compileExpression(source)
	if err != nil {
		if len(parts) > 1 {
			err = wrong("A condition needs no {{ }}; write it as in trigger.amount > 1000.")
		}
		return nil, mistake(nil, err)
	}
	return &Condition{expression: e}, nil
}

// Holds reports whether the condition's value is anything but missing, blank
// text, false or an empty list.
func (c *Condition) Holds(scope Scope) (bool, error) {
	value, err := c.expression.evaluate(&run{scope: scope})
	if err != nil {
		return false, failure(ConditionField, err)
	}
	return truthy(value), nil
}

// Refs returns the condition's uses of steps' outputs.
func (c *Condition) Refs() []Ref { return c.expression.refsAt(nil) }
