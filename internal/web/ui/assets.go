package ui

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
)

// Everything in css is served as app.css, and everything in js as app.js, in
// the order of their names. What is in files is served under its own name.
//
//go:embed static
var static embed.FS

type asset struct {
	body    []byte
	version string
	gzipped func() []byte
}

var assets = sync.OnceValue(func() map[string]*asset {
	all := map[string]*asset{"app.css": newAsset("static/css/*.css"), "app.js": newAsset("static/js/*.js")}
	names, _ := fs.Glob(static, "static/files/*")
	for _, name := range names {
		all[path.Base(name)] = newAsset(name)
	}
	return all
})

func newAsset(pattern string) *asset {
	a := &asset{}
	names, _ := fs.Glob(static, pattern)
	for _, name := range names {
		part, _ := static.ReadFile(name)
		a.body = append(a.body, part...)
	}
	sum := sha256.Sum256(a.body)
	a.version = hex.EncodeToString(sum[:6])
	a.gzipped = sync.OnceValue(func() []byte {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, _ = w.Write(a.body) // A buffer cannot fail.
		_ = w.Close()
		return packed.Bytes()
	})
	return a
}

// assetPath changes with the file's content, so browsers may keep it for good.
func assetPath(name string) string { return "/static/" + name + "?v=" + assets()[name].version }

func serveAsset(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("name")
	a := assets()[name]
	if a == nil {
		http.NotFound(w, r)
		return
	}
	header, body := w.Header(), a.body
	header.Set("Content-Type", mime.TypeByExtension(path.Ext(name)))
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Vary", "Accept-Encoding")
	if r.URL.Query().Get("v") == a.version {
		header.Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		header.Set("Content-Encoding", "gzip")
		body = a.gzipped()
	}
	_, _ = w.Write(body)
}
