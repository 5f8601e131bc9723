package connect

import (
	"errors"
	"fmt"

	"patchbay/internal/db"
	"patchbay/internal/workspace"
	"patchbay/sdk"
)

var errNameTaken = sdk.Invalid("name", "is already that of another connection")

// claimName makes sure that no connection but the given one has a name.
func (s *Service) claimName(tx *db.Tx, in workspace.Access, id int64, name string) error {
	if err := workspace.CheckName(name); err != nil {
		return err
	}
	other, err := s.Connections.Named(tx.Reader, in.ID, name)
	if errors.Is(err, db.ErrNotFound) || err == nil && other.ID == id {
		return nil
	} else if err != nil {
		return err
	}
	return errNameTaken
}

// freeName names a connection after its service, and if that is taken, after
// its account or with a number.
func (s *Service) freeName(tx *db.Tx, in workspace.Access, service string, account *sdk.Account) (string, error) {
	for n := 1; ; n++ {
		name := service
		if n == 2 && account != nil && workspace.CheckName(service+" "+account.Name) == nil {
			name += " " + account.Name
		} else if n > 1 {
			name = fmt.Sprint(service, " ", n)
		}
		if err := s.claimName(tx, in, 0, name); err != errNameTaken { //nolint:errorlint // Other faults share its code.
			return name, err
		}
	}
}
