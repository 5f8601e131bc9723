// Package vault encrypts secrets at rest, under a key that is kept outside the
// database.
package vault

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"sync/atomic"

	"patchbay/internal/db"
)

// keyCheck names the setting that proves which key the data belongs to.
const keyCheck = "key_check"

const advice = "Put the original key there, or point PATCHBAY_KEY_FILE at it. Nothing was changed"

// Vault seals and opens secrets.
type Vault struct{ keys atomic.Pointer[keys] }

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

// Reload takes up the key of data that has been replaced.
func (v *Vault) Reload(r db.Reader, keyFile string) error {
	fresh, err := unlock(r, keyFile)
	if err == nil {
		v.keys.Store(fresh.keys.Load())
	}
	return err
}

func adopt(tx *db.Tx, keyFile string) (*Vault, error) {
	v, err := Load(keyFile)
	if errors.Is(err, fs.ErrNotExist) {
		if err := createKey(keyFile); err != nil {
			return nil, fmt.Errorf("create the key: %w", err)
		}
		v, err = Load(keyFile)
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
	v, err := Load(keyFile)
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

// Seal encrypts a secret for one place, such as a column of a row. The result
// opens nowhere else, so copying it to another row reveals nothing.
func (v *Vault) Seal(secret []byte, place string) ([]byte, error) {
	sealed, err := v.keys.Load().aead.Encrypt(secret, []byte(place))
	if err != nil {
		return nil, fmt.Errorf("encrypt %s: %w", place, err)
	}
	return sealed, nil
}

// Open decrypts what [Vault.Seal] made for the same place.
func (v *Vault) Open(sealed []byte, place string) ([]byte, error) {
	secret, err := v.keys.Load().aead.Decrypt(sealed, []byte(place))
	if err != nil {
		return nil, fmt.Errorf("decrypt %s: %w", place, err)
	}
	return secret, nil
}

// Hash is what is stored of a random token, by which it can be found but not read.
func Hash(token string) []byte {
	sum := sha256.Sum256([]byte(token))
	return sum[:]
}
