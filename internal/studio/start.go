package studio

import (
	"context"
	"maps"
	"slices"
	"strings"

	"patchbay/internal/connect"
	"patchbay/internal/db"
	"patchbay/internal/flow"
	"patchbay/internal/flowfile"
	"patchbay/internal/i18n"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

// Activation fills in what a bundle leaves to its user. All of it is optional.
type Activation struct {
	Name string
	// Connections maps a connector's key to a connection's id.
	Connections map[string]int64
	// Settings are the trigger's, and Inputs holds values by the name of their step.
	Settings sdk.Values
	Inputs   map[string]sdk.Values
	// Enable switches the flow on, which fails if anything is still missing.
	Enable bool
}

// Activate makes a flow from a bundle, with its texts in the reader's language.
// Unless it is enabled, the flow is unfinished.
func (s *Service) Activate(ctx context.Context, a workspace.Access, l i18n.Locale, key string, act Activation) (*flow.Flow, error) {
	b, err := s.Bundles.Get(key)
	if err != nil {
		return nil, err
	}
	def := b.Definition(l.Language)
	maps.Copy(def.Trigger.Settings, act.Settings)
	for _, name := range slices.Sorted(maps.Keys(act.Inputs)) {
		i := def.Position(name)
		if i < 0 {
			return nil, sdk.Invalid("inputs", "names the step %q, which the bundle does not have", name)
		}
		maps.Copy(def.Steps[i].Input, act.Inputs[name])
	}
	if sdk.Blank(act.Name) {
		act.Name = b.Name.In(l.Language)
	}
	return s.begin(ctx, a, l, def, flow.Origin{Bundle: b.Key, BundleVersion: b.Version}, act)
}

// Pair makes an unfinished flow from any trigger and action.
func (s *Service) Pair(ctx context.Context, a workspace.Access, l i18n.Locale, trigger, action string) (*flow.Flow, error) {
	from, _, err := s.Catalog.Trigger(trigger)
	if err != nil {
		return nil, sdk.Invalid("trigger", "needs one of the choices in the list")
	}
	to, use, err := s.Catalog.Action(action)
	if err != nil {
		return nil, sdk.Invalid("action", "needs one of the choices in the list")
	}
	def := flow.Definition{Trigger: flow.TriggerDef{Use: trigger}, Steps: []flow.StepDef{{Name: use.Key, Use: action}}}
	return s.begin(ctx, a, l, def, flow.Origin{}, Activation{Name: l.T(from.Name) + " → " + l.T(to.Name)})
}

// begin maps what is blank by meaning, picks the connections that are obvious, and
// names the steps in the reader's language.
func (s *Service) begin(ctx context.Context, a workspace.Access, l i18n.Locale, def flow.Definition, origin flow.Origin, act Activation) (f *flow.Flow, err error) {
	source, trigger, err := s.Catalog.Trigger(def.Trigger.Use)
	if err != nil {
		return nil, err
	}
	if def.Trigger.ConnectionID = act.Connections[source.Key]; def.Trigger.ConnectionID == 0 && !trigger.Anonymous {
		if def.Trigger.ConnectionID, err = s.onlyConnection(ctx, a, l, source, trigger.Needs); err != nil {
			return nil, err
		}
	}
	if err = s.presetZone(ctx, a.ID, trigger, &def.Trigger); err != nil {
		return nil, err
	}
	for i := range def.Steps {
		step := &def.Steps[i]
		connector, action, err := s.Catalog.Action(step.Use)
		if err != nil {
			return nil, err
		}
		if name := StepName(l, action); name != action.Key {
			def.RenameStep(i, freeStepName(def, name))
		}
		step.Input = autoMap(l, action.InputSchema, step.Input, eventFields(l, trigger, trigger.Sample))
		if step.ConnectionID = act.Connections[connector.Key]; step.ConnectionID == 0 {
			if step.ConnectionID, err = s.onlyConnection(ctx, a, l, connector, action.Needs); err != nil {
				return nil, err
			}
		} else if connector == source && trigger.Anonymous {
			def.Trigger.ConnectionID = 0 // The connection was meant for sending.
		}
	}
	err = s.DB.Write(ctx, func(tx *db.Tx) error {
		if f, err = s.Flows.Begin(tx, a, strings.TrimSpace(act.Name), origin, flow.Draft{Definition: def}); err != nil || !act.Enable {
			return err
		}
		return s.Flows.Apply(tx, a, f, flow.Patch{Definition: &def, Enabled: &act.Enable})
	})
	return f, err
}

// presetZone gives a trigger that asks for a time zone the workspace's.
func (s *Service) presetZone(ctx context.Context, workspaceID int64, trigger *sdk.Trigger, def *flow.TriggerDef) error {
	const key = "time_zone"
	if trigger.SettingsSchema.Field(key) == nil || !sdk.Blank(def.Settings[key]) {
		return nil
	}
	place, err := workspace.RegionOf(s.DB.Read(ctx), workspaceID)
	if def.Settings == nil {
		def.Settings = sdk.Values{}
	}
	def.Settings[key] = place.TimeZone
	return err
}

// onlyConnection returns 0 unless there is exactly one to choose from. A built-in
// service's connections are all alike, so it takes any, or makes the first.
func (s *Service) onlyConnection(ctx context.Context, a workspace.Access, l i18n.Locale, connector *sdk.Connector, needs []string) (int64, error) {
	usable, err := s.Usable(ctx, a.ID, connector, needs)
	switch {
	case err != nil, len(usable) != 1 && !connector.BuiltIn:
		return 0, err
	case len(usable) == 0:
		return s.Connect.Create(ctx, a, connect.Edit{Connector: connector.Key, Service: l.T(connector.Name)})
	}
	return usable[0].ID, nil
}

// Import adds a file's flows as new ones, switched off and with addresses of
// their own. The file's connections are never used: connections maps their names
// to this workspace's, and a flow that lacks any is left unfinished. A mistake
// in the file is a [*flowfile.Error].
func (s *Service) Import(ctx context.Context, a workspace.Access, file string, connections map[string]int64) (flows []*flow.Flow, err error) {
	portables, err := flowfile.ParseFlows(strings.NewReader(file), s.Catalog)
	if err != nil {
		return nil, err
	}
	err = s.DB.Write(ctx, func(tx *db.Tx) error {
		flows = make([]*flow.Flow, len(portables))
		for i, p := range portables {
			if flows[i], err = s.adopt(tx, a, p, connections); err != nil {
				return err
			}
		}
		return nil
	})
	return flows, err
}

func (s *Service) adopt(tx *db.Tx, a workspace.Access, p flowfile.Portable, connections map[string]int64) (*flow.Flow, error) {
	def, signed := p.Definition, p.TriggerConnection != ""
	def.Trigger.ConnectionID = connections[p.TriggerConnection]
	complete := !signed || def.Trigger.ConnectionID != 0
	for i, name := range p.StepConnections {
		def.Steps[i].ConnectionID = connections[name]
		complete = complete && connections[name] != 0
	}
	f, err := s.Flows.Begin(tx, a, p.Name, flow.Origin{}, flow.Draft{Definition: def, WasSigned: signed})
	if err != nil || !complete {
		return f, err
	}
	return f, s.Flows.Apply(tx, a, f, flow.Patch{Definition: &def})
}
