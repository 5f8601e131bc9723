package api

import (
	"errors"
	"strings"
	"time"

	"patchbay/internal/flow"
	"patchbay/internal/studio"
	"patchbay/internal/web/gate"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

// exactObject is an object whose numbers keep their digits.
type exactObject sdk.Values

func (v *exactObject) UnmarshalJSON(raw []byte) (err error) {
	*v, err = sdk.DecodeValues(raw)
	return err
}

// FlowDefinition is what a flow does.
type FlowDefinition struct {
	Trigger FlowTrigger `json:"trigger"`
	Filter  string      `json:"filter,omitempty" doc:"An expression that an event has to satisfy."`
	Steps   []FlowStep  `json:"steps"`
}

// FlowTrigger is what starts a flow.
type FlowTrigger struct {
	Use          string      `json:"use" example:"tilda.form_submitted"`
	ConnectionID ID          `json:"connectionId,omitempty"`
	Settings     exactObject `json:"settings,omitempty"`
}

// FlowStep is one action in a flow.
type FlowStep struct {
	Name             string      `json:"name"`
	Use              string      `json:"use" example:"telegram.send_message"`
	ConnectionID     ID          `json:"connectionId,omitempty"`
	If               string      `json:"if,omitempty"`
	Input            exactObject `json:"input,omitempty" doc:"Values, whose text may hold {{ }} slots."`
	ResendWhenUnsure bool        `json:"resendWhenUnsure,omitempty"`
}

func flowDefinitionOf(def flow.Definition) FlowDefinition {
	t := def.Trigger
	out := FlowDefinition{FlowTrigger{t.Use, idOf(t.ConnectionID), t.Settings}, def.Filter, []FlowStep{}}
	for _, s := range def.Steps {
		out.Steps = append(out.Steps, FlowStep{s.Name, s.Use, idOf(s.ConnectionID), s.If, s.Input, s.ResendWhenUnsure})
	}
	return out
}

func (d FlowDefinition) stored() *flow.Definition {
	t := d.Trigger
	def := &flow.Definition{Trigger: flow.TriggerDef{Use: t.Use, ConnectionID: t.ConnectionID.Int(), Settings: t.Settings}, Filter: d.Filter}
	for _, s := range d.Steps {
		def.Steps = append(def.Steps, flow.StepDef{
			Name: s.Name, Use: s.Use, ConnectionID: s.ConnectionID.Int(), If: s.If, Input: s.Input, ResendWhenUnsure: s.ResendWhenUnsure,
		})
	}
	return def
}

// Flow is a flow as the API shows it.
type Flow struct {
	FlowDefinition

	ID            ID        `json:"id"`
	Name          string    `json:"name"`
	Enabled       bool      `json:"enabled"`
	Draft         bool      `json:"draft" doc:"The flow is unfinished, and its definition is the work so far."`
	RevisionID    ID        `json:"revisionId"`
	WebhookURL    string    `json:"webhookUrl,omitempty" doc:"Only for a trigger that takes webhooks, and not for viewers. Flows share it if their service takes one address for an account."`
	WebhookPath   string    `json:"webhookPath,omitempty" doc:"Only for a trigger that takes webhooks, and not for viewers. Flows share it if their service takes one address for an account."`
	Bundle        string    `json:"bundle,omitempty"`
	BundleVersion string    `json:"bundleVersion,omitempty"`
	PingedAt      time.Time `json:"pingedAt,omitzero" required:"false"`
	CreatedAt     time.Time `json:"createdAt"`
}

// addressed is a flow with the address of its webhooks.
type addressed struct {
	studio.Overview
	flow.Address
}

func flowOf(c gate.Caller, baseURL string, f addressed) Flow {
	out := Flow{
		FlowDefinition: flowDefinitionOf(f.Shown), ID: idOf(f.ID), Name: f.Name, Enabled: f.Enabled, Draft: f.Unfinished(),
		RevisionID: idOf(f.RevisionID), Bundle: f.Bundle, BundleVersion: f.BundleVersion, PingedAt: f.PingedAt.Time, CreatedAt: f.CreatedAt.Time,
	}
	if f.Path != "" && c.Access.Role.Includes(workspace.Editor) {
		out.WebhookURL, out.WebhookPath = baseURL+f.Path, f.Path
	}
	return out
}

// located gives a mistake in a definition its whole path as its field.
func located(err error) error {
	mistake, found := errors.AsType[*flow.Mistake](err)
	if !found {
		return err
	}
	cause := *mistake.Cause
	cause.Field = strings.Join(mistake.Path, ".")
	return &cause
}

func connectionIDs(ids map[string]ID) map[string]int64 {
	out := make(map[string]int64, len(ids))
	for name, id := range ids {
		out[name] = id.Int()
	}
	return out
}
