package crm

import (
	"cmp"

	"patchbay/sdk"
)

// Filter is a trigger's settings.
type Filter interface {
	// Ignored says why a record starts nothing, if it does not. Own says that
	// Patchbay made the record.
	Ignored(r Record, own bool) string
}

// Creations is the [Filter] for new records. By default it keeps flows from
// setting themselves or each other off for ever.
type Creations struct {
	IncludeOwn bool `json:"include_own" label:"Include records that Patchbay made" help:"Leave this off if the flow itself makes such records, or each would start it again."`
}

// Ignored implements [Filter].
func (c Creations) Ignored(_ Record, own bool) string {
	if own && !c.IncludeOwn {
		return "Patchbay made this record itself."
	}
	return ""
}

// Moves is the [Filter] for changes of stage, which Patchbay itself never makes.
type Moves struct {
	Stage string `json:"stage" field:"type=select" help:"Leave it empty for any stage."`
}

// Ignored implements [Filter].
func (m Moves) Ignored(r Record, _ bool) string {
	if m.Stage != "" && sdk.Pick([]sdk.Option{{Value: r.StageID, Label: r.Stage}}, m.Stage) < 0 {
		return "The record moved to another stage."
	}
	return ""
}

// Pipeline narrows a form or a trigger to one pipeline.
type Pipeline struct {
	PipelineID string `json:"pipeline" field:"type=select"`
}

func (p Pipeline) excludes(r Record) string {
	if p.PipelineID != "" && p.PipelineID != r.PipelineID {
		return "The record is in another pipeline."
	}
	return ""
}

// DealCreations is [Creations] within a pipeline.
type DealCreations struct {
	Pipeline
	Creations
}

// Ignored implements [Filter].
func (d DealCreations) Ignored(r Record, own bool) string {
	return cmp.Or(d.excludes(r), d.Creations.Ignored(r, own))
}

// DealMoves is [Moves] within a pipeline.
type DealMoves struct {
	Pipeline
	Moves
}

// Ignored implements [Filter].
func (d DealMoves) Ignored(r Record, own bool) string {
	return cmp.Or(d.excludes(r), d.Moves.Ignored(r, own))
}
