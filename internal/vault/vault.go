// Package vault encrypts secrets at rest, under a key that is kept outside the
// database.
package vault

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/tink-crypto/tink-go/v2/aead"
	"github.com/tink-crypto/tink-go/v2/insecurecleartextkeyset"
	"github.com/tink-crypto/tink-go/v2/keyset"
	"github.com/tink-crypto/tink-go/v2/tink"

	"patchbay/internal/db"
)

// keyCheck names the setting that proves which key the data belongs to.
const keyCheck = "key_check"

const advice = "Put the original key there, or point PATCHBAY_KEY_FILE at it. Nothing was changed"

// Vault seals and opens secrets.
type Vault struct{ aead tink.AEAD }

// Unlock returns the vault for a database. Empty data takes the key in the
// file, which is made if need be. Any other data opens only with its own key.
func Unlock(ctx context.Context, d *db.DB, keyFile string) (*Vault, error) {
	v, err := unlock(d.Read(ctx), keyFile)
	if !errors.Is(err, db.ErrNotFound) {
		return v, err
	}
	// A transaction keeps two first starts from choosing different keys.
	err = d.Write(ctx, func(tx *db.Tx) (err error) {
		if v, err = unlock(tx.Reader, keyFile); errors.Is(err, db.ErrNotFound) {
			v, err = adopt(tx, keyFile)
		}
		return err
	})
	return v, err
}

// Check returns the error that [Unlock] would for a missing or wrong key. It
// writes nothing.
func Check(r db.Reader, keyFile string) error {
	if _, err := unlock(r, keyFile); !errors.Is(err, db.ErrNotFound) {
		return err
	}
	return nil
}

func adopt(tx *db.Tx, keyFile string) (*Vault, error) {
	v, err := load(keyFile)
	if errors.Is(err, fs.ErrNotExist) {
		if err := createKey(keyFile); err != nil {
			return nil, fmt.Errorf("create the key: %w", err)
		}
		v, err = load(keyFile)
	}
	if err != nil {
		return nil, err
	}
	check, err := v.Seal([]byte(keyCheck), keyCheck)
	if err != nil {
		return nil, err
	}
	return v, tx.Exec(`INSERT INTO settings (name, value) VALUES ($1, $2)`, keyCheck, check)
}

// unlock returns [db.ErrNotFound] for data that has no key yet.
func unlock(r db.Reader, keyFile string) (*Vault, error) {
	var check []byte
	if err := r.Get(&check, `SELECT value FROM settings WHERE name = $1`, keyCheck); err != nil {
		return nil, err
	}
	v, err := load(keyFile)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the key file %s is missing, and this data is encrypted with it. %s", keyFile, advice)
	} else if err != nil {
		return nil, fmt.Errorf("%w. %s", err, advice)
	}
	if _, err := v.Open(check, keyCheck); err != nil {
		return nil, fmt.Errorf("the key in %s is the wrong key for this data. %s", keyFile, advice)
	}
	return v, nil
}

func load(keyFile string) (*Vault, error) {
	raw, err := os.ReadFile(keyFile)
	if err != nil {
		return nil, fmt.Errorf("read the key: %w", err)
	}
	// The parser's errors may quote the file, so they are not passed on.
	if handle, err := insecurecleartextkeyset.Read(keyset.NewJSONReader(bytes.NewReader(raw))); err == nil {
		if primitive, err := aead.New(handle); err == nil {
			return &Vault{primitive}, nil
		}
	}
	return nil, fmt.Errorf("the key file %s is damaged, or is not a Patchbay key", keyFile)
}

// Seal encrypts a secret for one place, such as a column of a row. The result
// opens nowhere else, so copying it to another row reveals nothing.
func (v *Vault) Seal(secret []byte, place string) ([]byte, error) {
	sealed, err := v.aead.Encrypt(secret, []byte(place))
	if err != nil {
		return nil, fmt.Errorf("encrypt %s: %w", place, err)
	}
	return sealed, nil
}

// Open decrypts what [Vault.Seal] made for the same place.
func (v *Vault) Open(sealed []byte, place string) ([]byte, error) {
	secret, err := v.aead.Decrypt(sealed, []byte(place))
	if err != nil {
		return nil, fmt.Errorf("decrypt %s: %w", place, err)
	}
	return secret, nil
}
