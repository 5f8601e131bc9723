package flow

import (
	"errors"
	"strconv"

	"patchbay/internal/db"
	"patchbay/sdk"
)

// Check compiles a definition, and makes sure that its connections are the
// workspace's own and have what their uses need. A fault is a [*Mistake].
func (s *Store) Check(r db.Reader, workspaceID int64, def Definition) (*Program, error) {
	p, err := Compile(def, s.Catalog)
	if err != nil {
		return nil, err
	}
	if id := def.Trigger.ConnectionID; id != 0 || !p.Trigger.Anonymous {
		if err := s.checkConnection(r, workspaceID, id, p.Connector, p.Trigger.Needs, "trigger"); err != nil {
			return nil, err
		}
	}
	for i, step := range p.Steps {
		if err := s.checkConnection(r, workspaceID, step.ConnectionID, step.Connector, step.Action.Needs, "steps", strconv.Itoa(i)); err != nil {
			return nil, err
		}
	}
	return p, nil
}

func (s *Store) checkConnection(r db.Reader, workspaceID, id int64, connector *sdk.Connector, needs []string, path ...string) error {
	path = append(path, "connection")
	c, err := s.Connections.Get(r, workspaceID, id)
	switch {
	case errors.Is(err, db.ErrNotFound):
		return at(wrong("NO_CONNECTION", "This needs a connection to %s; name one.", connector.Key), path...)
	case err != nil:
		return err
	case c.Connector != connector:
		return at(wrong("WRONG_CONNECTION", "The connection %q is to %s; name one to %s.", c.Name, c.Connector.Key, connector.Key), path...)
	case c.Lacks(needs) != "":
		return at(wrong("CONNECTION_LACKS", "The connection %q needs the setting %q for this use.", c.Name, c.Lacks(needs)), path...)
	}
	return nil
}
