package forward

import (
	"context"
	"slices"

	"patchbay/internal/connection"
	"patchbay/internal/db"
	"patchbay/internal/workspace"
)

// Link is a connection that carries a user's inbox, or that is free to.
type Link struct {
	ConnectionID int64  `db:"id"`
	Name         string `db:"name"`
	WorkspaceID  int64  `db:"workspace_id"`
	Workspace    string `db:"workspace"`
	Linked       bool   `db:"linked"`
}

// Where returns the workspace whose members could read the messages.
func (l Link) Where() workspace.Workspace { return workspace.Workspace{Name: l.Workspace} }

// Adopt links a new inbox connection to the person who has added it.
func Adopt(tx *db.Tx, by workspace.Access, c *connection.Connection) error {
	if c.Connector.Key != connector || by.UserID == 0 {
		return nil
	}
	return link(tx, c.ID, by.UserID)
}

func link(tx *db.Tx, connectionID, userID int64) error {
	return tx.Exec(`INSERT INTO inbox_links (connection_id, user_id) VALUES ($1, $2)`, connectionID, userID)
}

// Links returns a user's links, and the free connections of the workspaces that they can edit.
func (s *Service) Links(ctx context.Context, userID int64) ([]Link, error) {
	return links(s.DB.Read(ctx), userID)
}

func links(r db.Reader, userID int64) (all []Link, err error) {
	err = r.Select(&all, `
		SELECT c.id, c.name, c.workspace_id, w.name AS workspace, l.user_id IS NOT NULL AS linked
		FROM members m JOIN workspaces w ON w.id = m.workspace_id JOIN connections c ON c.workspace_id = w.id
		LEFT JOIN inbox_links l ON l.connection_id = c.id
		WHERE m.user_id = $1 AND c.connector = $2 AND (l.user_id = $1 OR l.user_id IS NULL AND m.role <> $3)
		ORDER BY c.id`, userID, connector, workspace.Viewer)
	return all, err
}

// SetLinked makes one of a user's [Service.Links] carry their inbox, or stop.
func (s *Service) SetLinked(ctx context.Context, userID, connectionID int64, linked bool) error {
	return s.DB.Write(ctx, func(tx *db.Tx) error {
		all, err := links(tx.Reader, userID)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(all, func(l Link) bool { return l.ConnectionID == connectionID })
		if i < 0 {
			return db.ErrNotFound
		} else if all[i].Linked == linked {
			return nil
		}
		change := "Linked their inbox to the connection %q."
		if linked {
			err = link(tx, connectionID, userID)
		} else {
			change = "Unlinked their inbox from the connection %q."
			err = tx.Exec(`DELETE FROM inbox_links WHERE connection_id = $1`, connectionID)
		}
		if err != nil {
			return err
		}
		by := workspace.Access{Workspace: workspace.Workspace{ID: all[i].WorkspaceID}, UserID: userID}
		return by.Record(tx, s.Now(), change, all[i].Name)
	})
}
