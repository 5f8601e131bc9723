// Package workspace keeps the spaces that own connections, flows and runs.
package workspace

import (
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"patchbay/internal/db"
	"patchbay/internal/i18n"
	"patchbay/sdk"
)

// Default names the workspace that is made on demand.
const Default = "default"

const maxName = 100

// Workspace is one business's or client's space.
type Workspace struct {
	ID   int64  `db:"id"`
	Name string `db:"name"`
}

// Title is the name as a reader is shown it. The default one is translated only
// here, since commands find it by what is stored.
func (w Workspace) Title(l i18n.Locale) string {
	if w.Name == Default {
		return l.T("default|workspace")
	}
	return w.Name
}

// Find returns the named workspace. The default one has id 0, and owns
// nothing, until [Ensure] makes it.
func Find(r db.Reader, name string) (Workspace, error) {
	w := Workspace{Name: name}
	err := r.Get(&w, `SELECT id, name FROM workspaces WHERE name = $1`, name)
	if err != nil && (name != Default || !errors.Is(err, db.ErrNotFound)) {
		return w, fmt.Errorf("workspace %q: %w", name, err)
	}
	return w, nil
}

// Ensure returns the named workspace, which it makes if need be.
func Ensure(tx *db.Tx, name string, now time.Time) (Workspace, error) {
	if err := CheckName(name); err != nil {
		return Workspace{}, fmt.Errorf("workspace: %w", err)
	}
	w, err := Find(tx.Reader, name)
	if w.ID != 0 || err != nil && !errors.Is(err, db.ErrNotFound) {
		return w, err
	}
	if w.ID, err = tx.NextID(); err != nil {
		return w, err
	}
	return w, tx.Exec(`INSERT INTO workspaces (id, name, created_at) VALUES ($1, $2, $3)`, w.ID, name, db.At(now))
}

// CheckName validates the name of a workspace, or of anything in one.
func CheckName(name string) error {
	_, err := (&sdk.Field{Key: "name", Type: sdk.TypeString, Required: true, MaxLength: maxName}).Clean(name)
	if err == nil && (!utf8.ValidString(name) || strings.ContainsFunc(name, unicode.IsControl) || name != strings.TrimSpace(name)) {
		return sdk.Invalid("name", "must be one line of text with no spaces around it")
	}
	return err
}

// Change says what saving something by its name did.
type Change string

// The changes.
const (
	Created   Change = "created"
	Updated   Change = "updated"
	Unchanged Change = "unchanged"
)
