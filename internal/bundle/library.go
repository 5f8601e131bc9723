package bundle

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
	"sync"

	"go.yaml.in/yaml/v4"

	"patchbay/internal/fault"
)

// Library is a folder of bundles. It is read on first use, so start-up does not
// pay for it; [Bundle.Validate] belongs in a test.
type Library struct{ all func() ([]*Bundle, error) }

// NewLibrary returns the library of the YAML files at the top of files.
func NewLibrary(files fs.FS) *Library {
	return &Library{sync.OnceValues(func() ([]*Bundle, error) {
		names, err := fs.Glob(files, "*.yaml")
		all := make([]*Bundle, len(names))
		for i, name := range names {
			if all[i], err = read(files, name); err != nil {
				return nil, fmt.Errorf("read bundle %s: %w", name, err)
			}
		}
		return all, err
	})}
}

// All returns the bundles, which must not be changed.
func (l *Library) All() ([]*Bundle, error) { return l.all() }

// Get returns the bundle with the given key.
func (l *Library) Get(key string) (*Bundle, error) {
	all, err := l.all()
	if err != nil {
		return nil, err
	}
	for _, b := range all {
		if b.Key == key {
			return b, nil
		}
	}
	return nil, fault.ErrNotFound
}

// read goes through JSON, which gives values the types that flows use.
func read(files fs.FS, name string) (*Bundle, error) {
	source, err := fs.ReadFile(files, name)
	if err != nil {
		return nil, err
	}
	var document map[string]any
	if err := yaml.Unmarshal(source, &document); err != nil {
		return nil, err
	}
	raw, err := json.Marshal(document)
	if err != nil {
		return nil, err
	}
	decoder, b := json.NewDecoder(bytes.NewReader(raw)), new(Bundle)
	decoder.UseNumber()
	decoder.DisallowUnknownFields()
	err = decoder.Decode(b)
	b.Key = strings.TrimSuffix(name, ".yaml")
	return b, err
}
