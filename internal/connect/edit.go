package connect

import (
	"cmp"
	"context"
	"maps"
	"net/http"
	"net/url"
	"strings"

	"patchbay/internal/connection"
	"patchbay/internal/db"
	"patchbay/internal/delivery"
	"patchbay/internal/fault"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

// CodeOtherAccount marks new credentials that are not those of the old account.
const CodeOtherAccount = "OTHER_ACCOUNT"

var errEditedMeanwhile = fault.New(http.StatusConflict, "EDITED_MEANWHILE", "Someone has just changed this connection. Look at it again, and repeat your change.")

// Edit is a new connection, or a change to one.
type Edit struct {
	// Name is by default the old one, or else the account's or the connector's.
	Name      string
	Connector string
	// Service is the connector's name in the user's language, if that is known.
	Service string
	Auth    sdk.AuthType
	// Settings that are left out keep their values, and nil removes one.
	Settings sdk.Values
	// Unverified saves credentials without trying them.
	Unverified bool
	// OtherAccount accepts credentials for a different account than before.
	OtherAccount bool
}

// change is an edit that has been validated, and is ready to be tried and saved.
type change struct {
	// ID is 0 for a new connection, whose name may then be empty.
	ID   int64           `json:"id"`
	Spec connection.Spec `json:"spec"`
	// Service is what a new connection without a name is called after.
	Service string `json:"service"`
	// Was is the account that new credentials must belong to, if any.
	Was        sdk.Account `json:"was"`
	Unverified bool        `json:"unverified"`
	// Edition is that of the settings which the edit was merged with.
	Edition int64 `json:"edition"`
}

// Create makes a connection, once its credentials have been seen to work.
func (s *Service) Create(ctx context.Context, in workspace.Access, edit Edit) (id int64, err error) {
	return s.save(ctx, in, 0, edit)
}

// Update renames a connection or changes its settings, which releases the steps
// that it was holding. Flows keep their mappings.
func (s *Service) Update(ctx context.Context, in workspace.Access, id int64, edit Edit) error {
	_, err := s.save(ctx, in, id, edit)
	return err
}

func (s *Service) save(ctx context.Context, in workspace.Access, id int64, edit Edit) (int64, error) {
	c, draft, err := s.prepare(ctx, in, id, edit)
	if err != nil {
		return 0, err
	}
	return s.commit(ctx, in, c, draft)
}

func (s *Service) prepare(ctx context.Context, in workspace.Access, id int64, edit Edit) (change, *connection.Connection, error) {
	c := change{ID: id, Service: edit.Service, Unverified: edit.Unverified}
	if id == 0 {
		c.Spec = connection.Spec{Name: strings.TrimSpace(edit.Name), Connector: edit.Connector, Auth: edit.Auth, Settings: edit.Settings}
		draft, err := s.draft(in, c)
		return c, draft, err
	}
	old, err := s.Get(ctx, in, id)
	if err != nil {
		return c, nil, err
	}
	if c.Spec, err = merge(old.Connection, edit); err != nil {
		return c, nil, err
	}
	if c.Edition = old.Edition; !edit.OtherAccount {
		c.Was = old.Account.V
	}
	draft, err := s.draft(in, c)
	// The same credentials are tried again only if they have been refused.
	if err == nil && draft.SameSettings(old.Connection) && old.Health != delivery.Revoked {
		c.Unverified = true
	}
	return c, draft, err
}

func (s *Service) draft(in workspace.Access, c change) (*connection.Connection, error) {
	c.Spec.Name = cmp.Or(c.Spec.Name, c.Spec.Connector, "-")
	return s.Connections.Draft(in.ID, c.Spec)
}

// commit verifies a draft, and saves it with any token that it has been issued.
func (s *Service) commit(ctx context.Context, in workspace.Access, c change, draft *connection.Connection) (id int64, err error) {
	var account *sdk.Account
	if !c.Unverified && draft.Connector.Verify != nil {
		found, err := s.Connections.Verify(ctx, draft)
		if err != nil {
			return 0, err
		} else if account = &found; c.Was.ID != "" && c.Was.ID != found.ID {
			return 0, fault.New(http.StatusConflict, CodeOtherAccount,
				"These credentials belong to %s, and this connection was to %s. Held work would go to the new account.", found.Name, c.Was.Name)
		}
	}
	err = s.DB.Write(ctx, func(tx *db.Tx) (err error) {
		if id = c.ID; id == 0 {
			id, err = s.create(tx, in, c.Spec, cmp.Or(c.Service, draft.Connector.Name), account)
		} else {
			err = s.update(tx, in, c, account)
		}
		if err != nil || draft.Token().Access == "" {
			return err
		}
		saved, err := s.Connections.Get(tx.Reader, in.ID, id)
		if err != nil {
			return err
		}
		return s.Connections.SetToken(tx, saved, draft.Token())
	})
	return id, err
}

func (s *Service) create(tx *db.Tx, in workspace.Access, spec connection.Spec, service string, account *sdk.Account) (id int64, err error) {
	if spec.Name == "" {
		spec.Name, err = s.freeName(tx, in, service, account)
	} else {
		err = s.claimName(tx, in, 0, spec.Name)
	}
	if err != nil {
		return 0, err
	}
	c, _, err := s.Connections.Save(tx, in.ID, spec)
	if err == nil && account != nil {
		err = s.noteCheck(tx, c.ID, account, nil)
	}
	if err != nil {
		return 0, err
	}
	if err := s.AfterCreate(tx, in, c); err != nil {
		return 0, err
	}
	return c.ID, in.Record(tx, s.Now(), "Added the connection %q.", c.Name)
}

func (s *Service) update(tx *db.Tx, in workspace.Access, c change, account *sdk.Account) error {
	id, spec := c.ID, c.Spec
	old, err := s.get(tx.Reader, in.ID, id)
	if err != nil {
		return err
	} else if old.Edition != c.Edition {
		return errEditedMeanwhile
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
	if _, change, err := s.Connections.Save(tx, in.ID, spec); err != nil || change == workspace.Unchanged && account == nil && old.Health != delivery.Revoked {
		return err
	}
	for _, f := range old.Flows {
		if mistake, err := s.Flows.Unserved(tx.Reader, f); err != nil {
			return err
		} else if mistake != nil {
			broken := sdk.Errorf(sdk.KindValidation, "BREAKS_FLOW", "The flow %q needs a setting that this would remove.", f.Name)
			broken.Details = mistake.Cause.Message
			return broken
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
	if err != nil || u.Host == "" { // A mail server is a bare host name.
		return text
	}
	return u.Scheme + "://" + u.Host
}
