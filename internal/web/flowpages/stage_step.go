package flowpages

import (
	"net/url"
	"slices"

	"patchbay/internal/fault"
	"patchbay/internal/flow"
	"patchbay/internal/studio"
	"patchbay/internal/web/ui"
	"patchbay/sdk"
)

const nameField = "step-name"

var stepPage = newPage("step")

type stepView struct {
	wizard

	Preview   previewView
	Number    int
	Name      ui.Input
	Picker    connectionPicker
	Condition conditionForm
	Sources   []studio.Source
	// Controls are the fields that matter most, and More the rest.
	Controls, More []control
	// MoreOpen unfolds the rest, if something is set or wrong there.
	MoreOpen bool
}

func (p pages) showStep(r *ui.Request) error {
	b, err := p.open(r, studio.EditStep(r.FormValue("step"), func(step *flow.StepDef) { chosenConnection(r, &step.ConnectionID) }))
	if err != nil {
		return err
	}
	return p.answerStep(r, b, nil)
}

// readStep returns the edit that the form asks for.
func (p pages) readStep(r *ui.Request) func(*flow.Draft) error {
	return func(d *flow.Draft) error {
		return studio.EditStep(r.FormValue("step"), func(step *flow.StepDef) {
			if _, action, err := p.Catalog.Pinned(d.Definition.Connectors).Action(step.Use); err == nil {
				step.Input = readValues(r.PostForm, action.InputSchema, step.Input)
			}
			chosenConnection(r, &step.ConnectionID)
			step.If, step.ResendWhenUnsure = readCondition(r, step.If), r.PostForm.Has("resend")
		})(d)
	}
}

func (p pages) saveStep(r *ui.Request) error {
	b, err := p.save(r, p.readStep(r))
	if err != nil {
		return err
	}
	name := r.FormValue("step")
	// The page's addresses hold the name, so it is not changed while someone types.
	if r.PostForm.Has(nameField) && !r.Partial() && r.FormValue("do") != "remove" {
		if name, err = p.RenameStep(r.Context(), r.Access, b, name, r.FormValue(nameField)); err != nil {
			return p.answerStep(r, b, err)
		}
		r.Form.Set("step", name)
		if b, err = p.open(r); err != nil {
			return err
		}
	}
	switch r.FormValue("do") {
	case "up":
		b, err = p.save(r, studio.MoveStep(name, -1))
	case "down":
		b, err = p.save(r, studio.MoveStep(name, 1))
	case "automap":
		b, err = p.autoMap(r, b, name)
	case "remove":
		if b, err = p.save(r, studio.RemoveStep(name)); err == nil {
			return r.Redirect(stepPath(r, b.Steps[0].Name), r.T("The step is removed."))
		}
	}
	if err != nil {
		return err
	}
	return p.answerStep(r, b, nil)
}

// autoMap fills a step's blank fields, and the members that its account offers.
func (p pages) autoMap(r *ui.Request, b *studio.Bench, name string) (*studio.Bench, error) {
	i, err := b.Position(name)
	if err != nil {
		return nil, err
	}
	step := b.Steps[i]
	mapped := b.AutoMap(r.Locale, step.Action, step.Input)
	for _, field := range step.Action.InputSchema {
		object, isObject := mapped[field.Key].(sdk.Values)
		if field.Type != sdk.TypeJSON || !field.AccountOptions || !isObject && mapped[field.Key] != nil {
			continue
		}
		// If the account cannot be asked, the page that follows says why.
		if offered, err := p.StepOptions(r.Context(), b, i, field.Key); err == nil {
			if members := b.MapMembers(r.Locale, step, object, offered); len(members) > 0 {
				mapped[field.Key] = members
			}
		}
	}
	return p.save(r, studio.EditStep(name, func(step *flow.StepDef) { step.Input = mapped }))
}

func (p pages) addStep(r *ui.Request) error {
	name, err := p.AddStep(r.Context(), r.Access, r.Locale, r.ID("id"), r.FormValue("action"))
	if err != nil {
		return err
	}
	return r.Redirect(stepPath(r, name), "")
}

// answerStep takes the refusal of a new name, if any.
func (p pages) answerStep(r *ui.Request, b *studio.Bench, misnamed error) error {
	i, err := b.Position(r.FormValue("step"))
	if err != nil {
		return err
	}
	step := b.Steps[i]
	v := stepView{wizard: p.wizard(r, b, firstStepStage+i), Preview: newPreview(r, b.Preview(i), nil), Number: i + 1, Sources: b.Sources(r.Locale, i)}
	mistake := b.StepMistake(i)
	if mistake == nil {
		mistake = brokenJSON(step, i)
	}
	mistake = blocking(r, mistake)
	if v.Picker, err = p.picker(r, v.wizard, step.Connector, step.Action.Needs, step.ConnectionID, r.T("Choose…")); err != nil {
		return err
	}
	v.Picker.Error = problemAt(r, mistake, "", "connection")
	v.Condition = newConditionForm(r, step.If, v.Sources)
	v.Condition.Expression.Error = problemAt(r, mistake, "", "if")
	for _, field := range step.Action.InputSchema {
		c := stepControl(r, step, field)
		c.Error = problemAt(r, mistake, c.Label, "input", field.Key)
		if field.Required || field.Semantic != "" || field.AccountOptions {
			v.Controls = append(v.Controls, c)
		} else {
			v.More, v.MoreOpen = append(v.More, c), v.MoreOpen || step.Input[field.Key] != nil
		}
	}
	v.Name = ui.Input{Name: nameField, Label: r.T("Step name"), Value: step.Name, Type: "text", Help: r.T("It is shown in runs, and later steps use the result by this name.")}
	if misnamed != nil {
		v.Name.Value, v.Name.Error, v.MoreOpen = r.FormValue(nameField), r.Locale.Problem(fault.Of(misnamed)), true
		return r.Reject(stepPage, v, misnamed)
	}
	return v.answer(r, stepPage, v, mistake)
}

func stepControl(r *ui.Request, step *flow.Step, field sdk.Field) control {
	options := flowPath(r, r.ID("id")) + "/edit/options?step=" + url.QueryEscape(step.Name) + "&"
	c := newControl(r, field, step.Input[field.Key], options, step.ConnectionID != 0)
	c.Mappable = true
	if c.Keyed && studio.IsTable(step) {
		c.Slots = "cell"
	} else if field.Type == sdk.TypeText {
		c.Slots = "text"
	}
	return c
}

// options answers with a field's choices from the account, given the form as it stands.
func (p pages) options(r *ui.Request) error {
	edit, key := p.readTrigger(r), r.FormValue("key")
	if r.Form.Has("step") {
		edit = p.readStep(r)
	}
	b, err := p.open(r, edit)
	if err != nil {
		return err
	}
	var c control
	var options []sdk.Option
	schema, values := b.Trigger.SettingsSchema, b.Definition.Trigger.Settings
	if i := slices.IndexFunc(b.Steps, func(s *flow.Step) bool { return s.Name == r.FormValue("step") }); i >= 0 {
		field := b.Steps[i].Action.InputSchema.Field(key)
		if field == nil {
			return fault.ErrNotFound
		}
		c, schema, values = stepControl(r, b.Steps[i], *field), b.Steps[i].Action.InputSchema, b.Steps[i].Input
		options, err = p.StepOptions(r.Context(), b, i, key)
	} else if field := b.Trigger.SettingsSchema.Field(key); field != nil {
		c = newControl(r, *field, b.Definition.Trigger.Settings[key], flowPath(r, b.Flow.ID)+"/edit/options?", true)
		options, err = p.TriggerOptions(r.Context(), b, key)
	} else {
		return fault.ErrNotFound
	}
	if err == nil {
		c.offer(options)
	} else if first := schema.Field(fault.Of(err).Field); first != nil && sdk.Blank(values[first.Key]) {
		c.Awaits = r.T(first.Label)
	} else {
		return r.RejectBlock(stepPage, "offered", c, err)
	}
	return r.RenderBlock(stepPage, "offered", c)
}

// test saves the form, and then sends the step for real.
func (p pages) test(r *ui.Request) error {
	b, err := p.save(r, p.readStep(r))
	if err != nil {
		return err
	}
	i, err := b.Position(r.FormValue("step"))
	if err != nil {
		return err
	}
	trial, err := p.Test(r.Context(), r.Access, b, i)
	if problem := fault.Of(err); err != nil && problem.Kind == sdk.KindValidation {
		trial.Problem = problem
	} else if err != nil {
		return err
	}
	action := b.Steps[i].Action
	return r.RenderBlock(stepPage, "trial", struct {
		studio.Trial

		Message string
		Result  []shownValue
	}{trial, describe(r, action.InputSchema, trial.Problem), showValues(r, action.OutputSchema, trial.Output, nil)})
}
