package flow

import (
	"errors"
	"slices"
	"strconv"

	"patchbay/internal/catalog"
	"patchbay/internal/db"
	"patchbay/sdk"
)

// Review is a definition compiled as far as it goes, with what is wrong in each
// of its parts. A part that has a mistake must not be run.
type Review struct {
	*Program

	Mistakes []*Mistake
}

// Mistake returns the first mistake at or under a path, or nil.
func (r *Review) Mistake(path ...string) *Mistake {
	for _, m := range r.Mistakes {
		if len(m.Path) >= len(path) && slices.Equal(m.Path[:len(path)], path) {
			return m
		}
	}
	return nil
}

// StepMistake is [Review.Mistake] for the step at a position.
func (r *Review) StepMistake(position int) *Mistake {
	return r.Mistake("steps", strconv.Itoa(position))
}

func (r *Review) note(m *Mistake, under ...string) {
	if m != nil {
		m.Path = append(under, m.Path...)
		r.Mistakes = append(r.Mistakes, m)
	}
}

func review(def Definition, connectors *catalog.Catalog) *Review {
	connectors = connectors.Pinned(def.Connectors)
	r := &Review{Program: &Program{Definition: def}}
	r.note(r.compileTrigger(connectors))
	r.note(r.compileFilter())
	if len(def.Steps) == 0 || len(def.Steps) > MaxSteps {
		r.note(at(StepCountError(len(def.Steps)), "steps"))
		return r
	}
	for i, stepDef := range def.Steps {
		step := &Step{StepDef: stepDef}
		r.note(r.compileStep(step, connectors), "steps", strconv.Itoa(i))
		r.Steps = append(r.Steps, step)
	}
	return r
}

// StepCountError refuses a number of steps.
func StepCountError(count int) error {
	return wrong("STEP_COUNT", "A flow takes 1 to %d steps, and this one has %d.", MaxSteps, count)
}

// Review compiles a definition, and makes sure that its connections are the
// workspace's own and have what their uses need.
func (s *Store) Review(r db.Reader, workspaceID int64, def Definition) (*Review, error) {
	result := review(def, s.Catalog)
	var errs []error
	check := func(id int64, connector *sdk.Connector, needs []string, path ...string) {
		mistake, err := s.checkConnection(r, workspaceID, id, connector, needs)
		result.note(mistake, path...)
		errs = append(errs, err)
	}
	if id, trigger := def.Trigger.ConnectionID, result.Trigger; trigger != nil && (id != 0 || !trigger.Anonymous) {
		check(id, result.Connector, trigger.Needs, "trigger")
	}
	for i, step := range result.Steps {
		if step.Action != nil {
			check(step.ConnectionID, step.Connector, step.Action.Needs, "steps", strconv.Itoa(i))
		}
	}
	return result, errors.Join(errs...)
}

// Check is [Store.Review] for a definition that has to be right. A fault is a
// [*Mistake].
func (s *Store) Check(r db.Reader, workspaceID int64, def Definition) (*Program, error) {
	result, err := s.Review(r, workspaceID, def)
	if err != nil {
		return nil, err
	} else if mistake := result.Mistake(); mistake != nil {
		return nil, mistake
	}
	return result.Program, nil
}

// Unserved returns why one of a flow's connections no longer serves it, or nil. An
// unfinished flow runs nothing yet, and so needs nothing.
func (s *Store) Unserved(r db.Reader, f *Flow) (*Mistake, error) {
	result, err := s.Review(r, f.WorkspaceID, f.Definition.V)
	if err != nil || f.Unfinished() {
		return nil, err
	}
	for _, m := range result.Mistakes {
		if m.Path[len(m.Path)-1] == "connection" {
			return m, nil
		}
	}
	return nil, nil
}

func (s *Store) checkConnection(r db.Reader, workspaceID, id int64, connector *sdk.Connector, needs []string) (*Mistake, error) {
	var cause error
	switch c, err := s.Connections.Get(r, workspaceID, id); {
	case errors.Is(err, db.ErrNotFound):
		cause = wrong("NO_CONNECTION", "This needs a connection to %s; choose one.", connector.Name)
	case err != nil:
		return nil, err
	case c.Connector.Key != connector.Key:
		cause = wrong("WRONG_CONNECTION", "The connection %q is to %s; choose one to %s.", c.Name, c.Connector.Name, connector.Name)
	case c.Lacks(needs) != "":
		cause = wrong("CONNECTION_LACKS", "The connection %q needs the setting %q for this use.", c.Name, c.Lacks(needs))
	default:
		return nil, nil
	}
	return at(cause, "connection"), nil
}

// CheckConnections makes sure that the connections of a program's steps still exist.
func (s *Store) CheckConnections(r db.Reader, workspaceID int64, p *Program) error {
	for _, step := range p.Steps {
		var exists bool
		err := r.Get(&exists, `SELECT EXISTS (SELECT 1 FROM connections WHERE workspace_id = $1 AND id = $2)`, workspaceID, step.ConnectionID)
		if err != nil {
			return err
		} else if !exists {
			return wrong("NO_CONNECTION", "The step %q used a connection that has been deleted.", step.Name)
		}
	}
	return nil
}
