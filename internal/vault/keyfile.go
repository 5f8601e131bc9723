package vault

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/tink-crypto/tink-go/v2/aead"
	"github.com/tink-crypto/tink-go/v2/insecurecleartextkeyset"
	"github.com/tink-crypto/tink-go/v2/keyset"
	"github.com/tink-crypto/tink-go/v2/tink"

	"patchbay/internal/spool"
)

// keys is what a key file holds: the primary key, which seals, and any older
// ones, which only open.
type keys struct {
	set  *keyset.Handle
	aead tink.AEAD
}

// Load returns the vault of a key file, whatever data it may belong to.
func Load(keyFile string) (*Vault, error) {
	raw, err := os.ReadFile(keyFile)
	if err != nil {
		return nil, fmt.Errorf("read the key: %w", err)
	}
	if v, ok := Parse(raw); ok {
		return v, nil
	}
	return nil, fmt.Errorf("the key file %s is damaged, or is not a Patchbay key", keyFile)
}

// Parse is [Load] for a file's content. It gives no reason, since the parser's
// errors may quote the key.
func Parse(raw []byte) (v *Vault, ok bool) {
	set, err := insecurecleartextkeyset.Read(keyset.NewJSONReader(bytes.NewReader(raw)))
	if err != nil {
		return nil, false
	}
	v = new(Vault)
	return v, v.use(set) == nil
}

func (v *Vault) use(set *keyset.Handle) error {
	primitive, err := aead.New(set)
	if err == nil {
		v.keys.Store(&keys{set, primitive})
	}
	return err
}

// Install makes a key file seal as this vault does. The keys that the file
// already holds stay in it, so whatever they opened still opens.
func (v *Vault) Install(keyFile string) error {
	ours := v.keys.Load().set
	present, err := Load(keyFile)
	if errors.Is(err, fs.ErrNotExist) {
		return writeKey(keyFile, ours)
	} else if err != nil {
		return err
	}
	theirs := present.keys.Load().set
	both, changed := keyset.NewManagerFromHandle(theirs), present.primary() != v.primary()
	for i := range ours.Len() {
		entry, err := ours.Entry(i)
		if err == nil && !present.holds(entry.KeyID()) {
			_, err = both.AddKey(entry.Key())
			changed = true
		}
		if err != nil {
			return err
		}
	}
	if !changed {
		return nil
	}
	return present.save(keyFile, both, v.primary())
}

func (v *Vault) primary() uint32 { return v.keys.Load().set.KeysetInfo().GetPrimaryKeyId() }

func (v *Vault) holds(id uint32) bool { return slices.Contains(v.ids(), id) }

func (v *Vault) ids() (ids []uint32) {
	for _, info := range v.keys.Load().set.KeysetInfo().GetKeyInfo() {
		ids = append(ids, info.GetKeyId())
	}
	return ids
}

// save writes changed keys to the file, and only then uses them.
func (v *Vault) save(keyFile string, changed *keyset.Manager, primary uint32) error {
	if err := changed.SetPrimary(primary); err != nil {
		return err
	}
	set, err := changed.Handle()
	if err != nil {
		return err
	}
	if err := writeKey(keyFile, set); err != nil {
		return fmt.Errorf("write the key: %w", err)
	}
	return v.use(set)
}

func createKey(path string) error {
	set, err := keyset.NewHandle(aead.AES256GCMKeyTemplate())
	if err != nil {
		return err
	}
	return writeKey(path, set)
}

// writeKey has the file on disk before anything is sealed with it.
func writeKey(path string, handle *keyset.Handle) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return spool.Replace(path, func(file *os.File) error { return insecurecleartextkeyset.Write(handle, keyset.NewJSONWriter(file)) })
}
