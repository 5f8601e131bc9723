// Reference writes docs/connectors from the manifests. Run it from the root of
// the checkout.
package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"text/template"

	"patchbay/internal/app"
)

//go:embed pages.tmpl
var source string

func main() {
	pages, err := render()
	for name, text := range pages {
		if err == nil {
			err = os.WriteFile(filepath.Join("docs", "connectors", name), []byte(text), 0o644)
		}
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// render returns each page by its file's name.
func render() (map[string]string, error) {
	cell := strings.NewReplacer("|", `\|`, "<", "&lt;").Replace
	templates, err := template.New("").Funcs(template.FuncMap{"cell": cell}).Parse(source)
	pages := map[string]string{}
	write := func(name, page string, data any) {
		var text bytes.Buffer
		if err == nil {
			err = templates.ExecuteTemplate(&text, page, data)
		}
		pages[name] = text.String()
	}
	write("README.md", "index", app.Connectors())
	for _, connector := range app.Connectors() {
		if _, older := pages[connector.Key+".md"]; !older {
			write(connector.Key+".md", "connector", connector)
		}
	}
	return pages, err
}
