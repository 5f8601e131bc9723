// Package scaffold writes the first files of a new connector.
package scaffold

import (
	"bytes"
	"embed"
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"
	"time"
)

//go:embed templates
var files embed.FS

var keyPattern = regexp.MustCompile(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`)

// Connector makes connectors/<key> under the root of a checkout, and returns its path.
func Connector(root, key string, today time.Time) (string, error) {
	data := struct{ Key, Package, Name, Today string }{Key: key, Package: strings.ReplaceAll(key, "-", ""), Today: today.Format(time.DateOnly)}
	if !keyPattern.MatchString(key) || token.IsKeyword(data.Package) || slices.Contains(reserved, data.Package) {
		return "", fmt.Errorf("%q cannot be a key; use lower-case letters, digits and hyphens, as in my-crm", key)
	}
	data.Name = strings.ToUpper(key[:1]) + strings.ReplaceAll(key[1:], "-", " ")
	dir := filepath.Join(root, "connectors", key)
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return "", err
	}
	for _, folder := range []string{dir, filepath.Join(dir, "fake")} {
		if err := os.Mkdir(folder, 0o755); err != nil {
			return "", err
		}
	}
	templates, err := template.ParseFS(files, "templates/*")
	if err != nil {
		return "", err
	}
	for name, path := range map[string]string{
		"connector": data.Package + ".go", "test": data.Package + "_test.go", "fake": "fake/fake.go", "icon": "icon.svg", "locales": "locales.yaml",
	} {
		var text bytes.Buffer
		if err := templates.ExecuteTemplate(&text, name+".tmpl", data); err != nil {
			return "", err
		}
		if err := os.WriteFile(filepath.Join(dir, path), text.Bytes(), 0o644); err != nil {
			return "", err
		}
	}
	return dir, nil
}

// reserved names would clash with the imports or folders beside the connector.
var reserved = []string{"fake", "main", "sdk", "sdktest", "testdata", "testing"}
