package flowpages

import (
	"fmt"
	"net/http"
	"slices"

	"patchbay/internal/flow"
	"patchbay/internal/studio"
	"patchbay/internal/web/ui"
)

var triggerPage = newPage("trigger")

type triggerView struct {
	wizard

	Intake   studio.Intake
	Picker   connectionPicker
	Controls []control
	// Fields are those of the event that have a value.
	Fields []studio.Field
	// Seen changes whenever there is news to show.
	Seen string
}

func (p pages) showTrigger(r *ui.Request) error {
	b, err := p.open(r, func(d *flow.Draft) error {
		chosenConnection(r, &d.Definition.Trigger.ConnectionID)
		return nil
	})
	if err != nil {
		return err
	}
	return p.answerTrigger(r, b)
}

// readTrigger returns the edit that the form asks for.
func (p pages) readTrigger(r *ui.Request) func(*flow.Draft) error {
	return func(d *flow.Draft) error {
		def := &d.Definition.Trigger
		_, trigger, err := p.Catalog.Pinned(d.Definition.Connectors).Trigger(def.Use)
		if err != nil {
			return err
		}
		chosenConnection(r, &def.ConnectionID)
		def.Settings = readValues(r.PostForm, trigger.SettingsSchema, def.Settings)
		return nil
	}
}

func (p pages) saveTrigger(r *ui.Request) error {
	b, err := p.save(r, p.readTrigger(r))
	if err != nil {
		return err
	}
	return p.answerTrigger(r, b)
}

func (p pages) answerTrigger(r *ui.Request, b *studio.Bench) error {
	v, err := p.captured(r, b)
	if err != nil {
		return err
	}
	def, mistake := b.Definition.Trigger, blocking(r, b.Mistake("trigger"))
	none := r.T("Choose…")
	if b.Trigger.Anonymous {
		none = r.T("None: the secret address is enough")
	}
	if v.Picker, err = p.picker(r, v.wizard, b.Connector, b.Trigger.Needs, def.ConnectionID, none); err != nil {
		return err
	}
	v.Picker.Error = problemAt(r, mistake, "", "trigger", "connection")
	for _, field := range b.Trigger.SettingsSchema {
		c := newControl(r, field, def.Settings[field.Key], v.Path+"/edit/options?", def.ConnectionID != 0)
		c.Error = problemAt(r, mistake, c.Label, "trigger", "settings", field.Key)
		v.Controls = append(v.Controls, c)
	}
	return v.answer(r, triggerPage, v, mistake)
}

func (p pages) captured(r *ui.Request, b *studio.Bench) (triggerView, error) {
	intake, err := p.intake(r, b.Flow, b.Definition)
	return triggerView{
		wizard: p.wizard(r, b, triggerStage),
		Intake: intake,
		Fields: slices.DeleteFunc(b.EventFields(r.Locale), func(f studio.Field) bool { return f.Value == "" || f.Computed }),
		Seen:   fmt.Sprint(b.Event.RunID, "-", b.Flow.PingedAt.IsZero(), "-", intake.WorkedAt.IsZero(), "-", intake.Problem == nil),
	}, err
}

// capture is polled for a ping or a new event.
func (p pages) capture(r *ui.Request) error {
	b, err := p.open(r)
	if err != nil {
		return err
	}
	v, err := p.captured(r, b)
	if err != nil {
		return err
	}
	if v.Seen == r.FormValue("seen") {
		r.W.WriteHeader(http.StatusNoContent)
		return nil
	}
	return r.RenderBlock(triggerPage, "live", v)
}
