// Package bundles holds the ready-made flows, one to a file. docs/bundles.md
// describes the format.
package bundles

import "embed"

// Files are the bundles. A file's name is its bundle's key.
//
//go:embed *.yaml
var Files embed.FS
