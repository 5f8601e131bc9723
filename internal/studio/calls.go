package studio

import (
	"context"
	"encoding/json"
	"strconv"

	"patchbay/internal/connection"
	"patchbay/internal/db"
	"patchbay/internal/delivery"
	"patchbay/internal/flow"
	"patchbay/internal/mapping"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

// Trial is the outcome of a test that reached for the service.
type Trial struct {
	Output  sdk.Values
	Problem *sdk.Error
	// Unsure says that some or all of it may have arrived despite the problem.
	Unsure bool
}

// Test runs a step for real, once, whatever the filter and its condition say.
// It makes no run. Its output replaces the action's sample for later steps,
// which cannot be tested before it, lest they act on a made-up id.
func (s *Service) Test(ctx context.Context, a workspace.Access, b *Bench, position int) (Trial, error) {
	if mistake := b.StepMistake(position); mistake != nil {
		return Trial{}, mistake
	}
	p := b.Preview(position)
	if p.Problem != nil {
		return Trial{}, p.Problem
	}
	for _, need := range p.Needs {
		if b.Draft.Outputs[need] == nil {
			return Trial{}, sdk.Errorf(sdk.KindValidation, "TEST_EARLIER_STEP",
				"This step uses the result of step %d; send a test of that one first.", b.Definition.Position(need)+1)
		}
	}
	if err := delivery.CheckPause(s.DB.Read(ctx), p.ConnectionID, s.Flows.Now()); err != nil {
		return Trial{Problem: sdk.AsError(err)}, nil
	}
	err := s.DB.Write(ctx, func(tx *db.Tx) error {
		return a.Record(tx, s.Flows.Now(), "Sent a test of the step %q in the flow %q.", p.Name, b.Flow.Name)
	})
	if err != nil {
		return Trial{}, err
	}
	// A closed tab must not cut a write short. Each call has its own time limit.
	ctx = context.WithoutCancel(ctx)
	trial := s.send(ctx, a.ID, p)
	if trial.Problem != nil {
		return trial, nil //nolint:nilerr // The refusal is what the test found out.
	}
	return trial, s.Flows.EditDraft(ctx, a, b.Flow.ID, func(d *flow.Draft) error {
		if d.Outputs == nil {
			d.Outputs = sdk.Values{}
		}
		d.Outputs[p.Name] = trial.Output
		return nil
	})
}

func (s *Service) send(ctx context.Context, workspaceID int64, p StepPreview) (trial Trial) {
	for i, part := range p.parts {
		var output json.RawMessage
		key, done := sdk.NewID(), connection.Scratch{}
		err := s.call(ctx, workspaceID, p.ConnectionID, func(env *sdk.Env) (err error) {
			env.IdempotencyKey, env.Checkpoints = key, done
			output, err = p.Action.Run(ctx, env, part)
			return err
		})
		if err == nil && i == 0 {
			trial.Output, err = sdk.DecodeValues(output)
		}
		if problem := sdk.AsError(err); problem != nil {
			return Trial{Problem: problem, Unsure: problem.MayHaveActed || i > 0 || len(done) > 0}
		}
	}
	return trial
}

// StepOptions asks a step's account for the choices of one of its fields, and
// keeps their [Names].
func (s *Service) StepOptions(ctx context.Context, b *Bench, position int, key string) ([]sdk.Option, error) {
	step := b.Steps[position]
	if mistake := b.Mistake("steps", strconv.Itoa(position), "connection"); mistake != nil {
		return nil, mistake
	}
	options, err := s.options(ctx, b, step.ConnectionID, step.Action.Options[key], step.Action.InputSchema, step.Input)
	if err != nil {
		return nil, err
	}
	return options, s.keepNames(ctx, b.Flow, step, key, options)
}

// TriggerOptions is [Service.StepOptions] for a setting of the trigger.
func (s *Service) TriggerOptions(ctx context.Context, b *Bench, key string) ([]sdk.Option, error) {
	if mistake := b.Mistake("trigger", "connection"); mistake != nil {
		return nil, mistake
	}
	def := b.Definition.Trigger
	if def.ConnectionID == 0 {
		return nil, nil
	}
	return s.options(ctx, b, def.ConnectionID, b.Trigger.Options[key], b.Trigger.SettingsSchema, def.Settings)
}

// options hands the lister those of the values that are usable so far.
func (s *Service) options(ctx context.Context, b *Bench, connectionID int64, list sdk.Lister, schema sdk.Schema, values sdk.Values) (options []sdk.Option, err error) {
	if list == nil {
		return nil, db.ErrNotFound
	}
	usable, scope := sdk.Values{}, b.scope()
	for _, field := range schema {
		if value := usableValue(field, values[field.Key], scope); value != nil {
			usable[field.Key] = value
		}
	}
	input, err := sdk.Encode(usable)
	if err != nil {
		return nil, err
	}
	err = s.call(ctx, b.Flow.WorkspaceID, connectionID, func(env *sdk.Env) (err error) {
		options, err = list(ctx, env, input)
		return err
	})
	return options, err
}

// usableValue returns nil for a value that is missing or has any mistake.
func usableValue(field sdk.Field, value any, scope mapping.Scope) any {
	input, err := mapping.CompileInput(sdk.Schema{field}, sdk.Values{field.Key: value})
	if err != nil {
		return nil
	}
	rendered, _ := input.Render(scope)
	clean, _ := field.Clean(rendered[field.Key])
	return clean
}

func (s *Service) call(ctx context.Context, workspaceID, connectionID int64, fn func(*sdk.Env) error) error {
	c, err := s.Connections.Get(s.DB.Read(ctx), workspaceID, connectionID)
	if err != nil {
		return err
	}
	return s.Connections.Call(connection.WithDraft(ctx), c, sdk.NewID(), fn)
}
