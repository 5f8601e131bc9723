package flow

import (
	"errors"

	"patchbay/internal/db"
)

// Address is where a trigger's service is to send its webhooks.
type Address struct {
	// Path is empty if the trigger takes none, or still lacks its connection.
	Path string
	// Shared says that the path is the connection's. The service takes one address for
	// an account, so a flow's own would cut the account's other flows off.
	Shared bool
}

// AddressOf returns the address for a flow's definition, or for its draft's.
func (s *Store) AddressOf(r db.Reader, f *Flow, def Definition) (Address, error) {
	connector, trigger, _ := s.Catalog.Pinned(def.Connectors).Trigger(def.Trigger.Use)
	if trigger == nil || trigger.Receive == nil {
		return Address{}, nil
	} else if !connector.SharedWebhook {
		return Address{Path: f.WebhookPath()}, nil
	}
	c, err := s.Connections.Get(r, f.WorkspaceID, def.Trigger.ConnectionID)
	if errors.Is(err, db.ErrNotFound) {
		return Address{}, nil
	} else if err != nil {
		return Address{}, err
	}
	return Address{c.WebhookPath(), true}, nil
}
