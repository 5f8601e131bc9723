package connect

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"net/http"
	"net/url"
	"strings"

	"patchbay/internal/connection"
	"patchbay/internal/db"
	"patchbay/internal/delivery"
	"patchbay/internal/fault"
	"patchbay/internal/flow"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

// CodeOtherAccount marks new credentials that are not those of the old account.
const CodeOtherAccount = "OTHER_ACCOUNT"

// Edit is a new connection, or a change to one.
type Edit struct {
	// Name is by default the old one, or else the account's or the connector's.
	Name      string
	Connector string
	Auth      sdk.AuthType
	// Settings that are left out keep their values, and nil removes one.
	Settings sdk.Values
	// Unverified saves credentials without trying them.
	Unverified bool
	// OtherAccount accepts credentials for a different account than before.
	OtherAccount bool
}

// Create makes a connection, once its credentials have been seen to work.
func (s *Service) Create(ctx context.Context, in workspace.Access, edit Edit) (id int64, err error) {
	name := strings.TrimSpace(edit.Name)
	spec := connection.Spec{Name: cmp.Or(name, "-"), Connector: edit.Connector, Auth: edit.Auth, Settings: edit.Settings}
	draft, account, err := s.try(ctx, in, spec, edit)
	if err != nil {
		return 0, err
	}
	err = s.DB.Write(ctx, func(tx *db.Tx) (err error) {
		if spec.Name = name; name == "" {
			spec.Name, err = s.freeName(tx, in, draft.Connector.Name, account)
		} else {
			err = s.claimName(tx, in, 0, name)
		}
		if err != nil {
			return err
		}
		c, _, err := s.Connections.Save(tx, in.ID, spec)
		if err != nil {
			return err
		}
		if id = c.ID; account != nil {
			if err := s.noteCheck(tx, id, account, nil); err != nil {
				return err
			}
		}
		return in.Record(tx, s.Now(), "Added the connection %q.", c.Name)
	})
	return id, err
}

// Update renames a connection or changes its settings, which releases the steps
// that it was holding. Flows keep their mappings.
func (s *Service) Update(ctx context.Context, in workspace.Access, id int64, edit Edit) error {
	old, err := s.Get(ctx, in, id)
	if err != nil {
		return err
	}
	spec, err := merge(old.Connection, edit)
	if err != nil {
		return err
	}
	// The same credentials are tried again only if they have been refused.
	draft, err := s.Connections.Draft(in.ID, spec)
	if err == nil && draft.SameSettings(old.Connection) && old.Health != delivery.Revoked {
		edit.Unverified = true
	}
	_, account, err := s.try(ctx, in, spec, edit)
	if err != nil {
		return err
	}
	if was := old.Account.V; account != nil && was.ID != "" && was.ID != account.ID && !edit.OtherAccount {
		return fault.New(http.StatusConflict, CodeOtherAccount,
			"These credentials belong to %s, and this connection was to %s. Held work would go to the new account.", account.Name, was.Name)
	}
	return s.DB.Write(ctx, func(tx *db.Tx) error { return s.update(tx, in, id, spec, account) })
}

func (s *Service) update(tx *db.Tx, in workspace.Access, id int64, spec connection.Spec, account *sdk.Account) error {
	old, err := s.get(tx.Reader, in.ID, id)
	if err != nil {
		return err
	}
	if spec.Name != old.Name {
		if err := s.claimName(tx, in, id, spec.Name); err != nil {
			return err
		}
		if err := tx.Exec(`UPDATE connections SET name = $2 WHERE id = $1`, id, spec.Name); err != nil {
			return err
		}
		if err := in.Record(tx, s.Now(), "Renamed the connection %q to %q.", old.Name, spec.Name); err != nil {
			return err
		}
	}
	if _, change, err := s.Connections.Save(tx, in.ID, spec); err != nil || change == workspace.Unchanged && old.Health != delivery.Revoked {
		return err
	}
	for _, f := range old.Flows {
		_, err := s.Flows.Check(tx.Reader, in.ID, f.Definition.V)
		if mistake, ok := errors.AsType[*flow.Mistake](err); ok {
			broken := sdk.Errorf(sdk.KindValidation, "BREAKS_FLOW", "The flow %q needs a setting that this would remove.", f.Name)
			broken.Details = mistake.Cause.Message
			return broken
		} else if err != nil {
			return err
		}
	}
	if err := tx.Exec(`DELETE FROM connection_checks WHERE connection_id = $1`, id); err != nil {
		return err
	}
	if account != nil {
		if err := s.noteCheck(tx, id, account, nil); err != nil {
			return err
		}
	}
	if err := s.Engine.Reconnected(tx, in.ID, id); err != nil {
		return err
	}
	return in.Record(tx, s.Now(), "Changed the settings of the connection %q.", spec.Name)
}

// merge applies an edit to a connection. A stored secret does not follow the
// connection to another server, where whoever chose that server could read it.
func merge(old *connection.Connection, edit Edit) (connection.Spec, error) {
	spec := connection.Spec{
		Name: cmp.Or(strings.TrimSpace(edit.Name), old.Name), Connector: old.Connector.Key, Auth: cmp.Or(edit.Auth, old.Auth.Type),
		Settings: sdk.Values{}, Variables: maps.Clone(old.Variables),
	}
	if spec.Auth == old.Auth.Type {
		maps.Copy(spec.Settings, old.Settings)
	}
	for key, value := range edit.Settings {
		spec.Settings[key] = value
		delete(spec.Variables, key)
	}
	moved := false
	for _, field := range old.Auth.Fields {
		moved = moved || field.Server && spec.Settings[field.Key] != nil && origin(spec.Settings[field.Key]) != origin(old.Settings[field.Key])
	}
	for _, field := range old.Auth.Fields {
		if _, given := edit.Settings[field.Key]; moved && field.Secret && !given && spec.Settings[field.Key] != nil {
			return spec, sdk.Invalid(field.Key, "has to be entered again when the address changes")
		}
	}
	return spec, nil
}

func origin(address any) string {
	text, _ := address.(string)
	u, err := url.Parse(strings.TrimSpace(text))
	if err != nil {
		return text
	}
	return u.Scheme + "://" + u.Host
}

// try validates a spec, and verifies it if it can and should.
func (s *Service) try(ctx context.Context, in workspace.Access, spec connection.Spec, edit Edit) (*connection.Connection, *sdk.Account, error) {
	draft, err := s.Connections.Draft(in.ID, spec)
	if err != nil || edit.Unverified || draft.Connector.Verify == nil {
		return draft, nil, err
	}
	account, err := s.Connections.Verify(ctx, draft)
	return draft, &account, err
}
