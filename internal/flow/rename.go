package flow

import (
	"regexp"

	"patchbay/internal/mapping"
	"patchbay/sdk"
)

var slots = regexp.MustCompile(`(?s)\{\{.*?\}\}`)

// RenameStep renames the step at a position, in the steps that use its result too.
func (d Definition) RenameStep(position int, to string) {
	redirect := redirecting(d.Steps[position].Name, to)
	d.Steps[position].Name = to
	for i := range d.Steps {
		d.Steps[i].If = redirect(d.Steps[i].If)
		rewriteSlots(d.Steps[i].Input, redirect)
	}
}

// redirecting returns what points an expression's uses of one step at another name.
func redirecting(from, to string) func(string) string {
	const edge = `[^\pL\pN_]`
	name := regexp.QuoteMeta(from)
	use := regexp.MustCompile(`(^|[^\pL\pN_.])steps(?:\??\.` + name + `($|` + edge + `)|(?:\?\.)?\[\s*["']` + name + `["']\s*\])`)
	return func(expression string) string {
		return use.ReplaceAllString(expression, "${1}"+mapping.Path("steps", to)+"${2}")
	}
}

// rewriteSlots changes objects and lists in place, and leaves text outside slots alone.
func rewriteSlots(value any, rewrite func(string) string) any {
	switch v := value.(type) {
	case string:
		return slots.ReplaceAllStringFunc(v, rewrite)
	case sdk.Values:
		for key, member := range v {
			v[key] = rewriteSlots(member, rewrite)
		}
	case []any:
		for i, item := range v {
			v[i] = rewriteSlots(item, rewrite)
		}
	}
	return value
}
