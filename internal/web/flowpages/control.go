package flowpages

import (
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"patchbay/internal/flow"
	"patchbay/internal/web/ui"
	"patchbay/sdk"
)

const fieldPrefix = "in."

// control edits one field of a manifest, whose value may be a template.
type control struct {
	ui.Input

	// Mappable says that fields of the event can be inserted.
	Mappable bool
	// Slots names the form in which they are: "cell", "text", or "" for as they come.
	Slots string
	// Awaits is the label of a field that must be filled in before there are choices.
	Awaits string
	// List says that the value is several, with commas between them.
	List bool
	// Keyed says that the value is an object, edited as Rows.
	Keyed bool
	Rows  []row
	// Listed says that the account has named all the members that there can be.
	Listed bool
	// Source is where to ask for the account's choices, if it has any.
	Source string
	// Choices can be picked instead of typing.
	Choices []sdk.Option
}

// row is a member of an object. One that the account offers has a Label, and one
// that it was asked for and lacks is Unknown.
type row struct {
	Key, Label, Value string
	Unknown           bool
}

// newControl is given the start of the address that lists an account's choices.
func newControl(r *ui.Request, field sdk.Field, value any, options string, connected bool) control {
	c := control{List: field.Type == sdk.TypeMultiselect, Input: ui.Input{
		Name: fieldPrefix + field.Key, Label: r.T(field.Label), Help: r.T(field.Help), Type: "text", Autocomplete: "off",
		Value: spell(field, value), Placeholder: field.Placeholder, Required: field.Required,
	}}
	if field.AccountOptions && connected {
		c.Source = options + "key=" + url.QueryEscape(field.Key)
	}
	for _, option := range field.Options {
		c.Choices = append(c.Choices, sdk.Option{Value: option.Value, Label: r.T(option.Label)})
	}
	// A template or an unknown choice stays in a text box, where it can be seen.
	clean, err := field.Clean(value)
	fixed := err == nil || sdk.Blank(value)
	switch {
	case field.Type == sdk.TypeJSON && (isFlat(value) || value == nil && field.AccountOptions):
		object, _ := value.(sdk.Values)
		c.Keyed = true
		for _, key := range slices.Sorted(maps.Keys(object)) {
			c.Rows = append(c.Rows, row{Key: key, Value: flow.Text(object[key])})
		}
	case field.Type == sdk.TypeJSON, field.Type == sdk.TypeText, strings.Contains(c.Value, "\n"):
		c.Type = "textarea"
	case field.Type == sdk.TypeBoolean && fixed:
		c.Type, c.Value = "checkbox", flow.Text(clean)
	case field.Type == sdk.TypeSelect && fixed && len(c.Choices) > 0 && !field.AccountOptions:
		c.Type, c.Value, c.Options, c.Choices = "select", flow.Text(clean), c.Choices, nil
		if field.Default == nil {
			c.Options = slices.Insert(c.Options, 0, sdk.Option{Label: r.T("Choose…")})
		}
	}
	return c
}

// offer adds the account's choices. An object gets a row for each, in their order.
func (c *control) offer(options []sdk.Option) {
	if !c.Keyed {
		c.Choices = options
		return
	}
	offered := make([]row, len(options))
	for i, option := range options {
		offered[i] = row{Key: option.Value, Label: option.Label}
		if j := slices.IndexFunc(c.Rows, func(r row) bool { return sdk.Pick(options, r.Key) == i }); j >= 0 {
			offered[i].Value = c.Rows[j].Value
			c.Rows = slices.Delete(c.Rows, j, j+1)
		}
	}
	for i := range c.Rows {
		c.Rows[i].Unknown = true
	}
	c.Rows, c.Listed = append(offered, c.Rows...), len(offered) > 0
}

// isFlat reports an object whose members are all one line of text.
func isFlat(value any) bool {
	object, _ := value.(sdk.Values)
	for _, member := range object {
		if text, _ := member.(string); sdk.Blank(text) || strings.Contains(text, "\n") {
			return false
		}
	}
	return len(object) > 0
}

// spell returns a value as its text box shows it.
func spell(field sdk.Field, value any) string {
	if items, isList := value.([]any); isList && field.Type == sdk.TypeMultiselect {
		texts := make([]string, len(items))
		for i, item := range items {
			texts[i] = flow.Text(item)
		}
		return strings.Join(texts, ", ")
	}
	return display(value)
}

// readValues is the reverse of [newControl]. A value that was not edited keeps
// its exact form, so that looking at a step is never a change to it.
func readValues(form url.Values, schema sdk.Schema, current sdk.Values) sdk.Values {
	values := sdk.Values{}
	for _, field := range schema {
		if value := readValue(form, field, current[field.Key]); value != nil {
			values[field.Key] = value
		}
	}
	return values
}

func readValue(form url.Values, field sdk.Field, current any) any {
	name := fieldPrefix + field.Key
	if form.Has(name + ".key") {
		return readRows(form[name+".key"], form[name+".value"])
	}
	var typed any = typedText(form, name)
	if field.Type == sdk.TypeBoolean && sdk.Blank(typed) {
		typed = false // A browser sends nothing for a box that is not ticked.
	}
	text := flow.Text(typed)
	was, _ := field.Clean(current)
	switch {
	case text == spell(field, current), was != nil && text == flow.Text(was), typed == false && was == nil && current == nil:
		return current
	case sdk.Blank(typed):
		return nil
	case field.Type == sdk.TypeMultiselect:
		return readList(text)
	case field.Type == sdk.TypeJSON:
		if parsed, err := sdk.ParseJSON([]byte(text)); err == nil {
			return parsed
		}
	}
	return typed
}

// typedText undoes the line ends that browsers send.
func typedText(form url.Values, name string) string {
	return strings.ReplaceAll(form.Get(name), "\r\n", "\n")
}

func readRows(keys, values []string) any {
	object := sdk.Values{}
	for i, key := range keys[:min(len(keys), len(values))] {
		if !sdk.Blank(values[i]) {
			object[key] = values[i]
		}
	}
	if len(object) == 0 {
		return nil
	}
	return object
}

// listItem runs to the next comma that is outside a slot.
var listItem = regexp.MustCompile(`(?:\{\{.*?\}\}|[^,])+`)

func readList(text string) (items []any) {
	for _, item := range listItem.FindAllString(text, -1) {
		if !sdk.Blank(item) {
			items = append(items, strings.TrimSpace(item))
		}
	}
	return items
}

// meantAsJSON starts like an object or a list, and not like a slot.
var meantAsJSON = regexp.MustCompile(`^\s*(\[|\{[^{])`)

// brokenJSON finds JSON with a slip in it, which would be sent as one string.
func brokenJSON(step *flow.Step, position int) *flow.Mistake {
	for _, field := range step.Action.InputSchema {
		if text, _ := step.Input[field.Key].(string); field.Type == sdk.TypeJSON && meantAsJSON.MatchString(text) {
			return &flow.Mistake{
				Path:  []string{"steps", strconv.Itoa(position), "input", field.Key},
				Cause: sdk.Invalid(field.Key, "is not valid JSON; check the commas, and put quotes around each {{ }}"),
			}
		}
	}
	return nil
}
