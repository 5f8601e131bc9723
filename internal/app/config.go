package app

import (
	"cmp"
	"errors"
	"io"
	"log/slog"
	"net/url"
	"path/filepath"
	"slices"

	"patchbay/internal/egress"
)

// Config is the operator's settings. Its tags make each a variable and a flag.
// Those that may hold a password are variables only, since other users of the
// machine can read a command line.
type Config struct {
	Data          string           `default:"./patchbay-data" env:"PATCHBAY_DATA" placeholder:"DIR" help:"Folder for the database and the key."`
	KeyFile       string           `env:"PATCHBAY_KEY_FILE" placeholder:"FILE" help:"Encryption key; by default secret.key in the data folder."`
	Listen        string           `default:"127.0.0.1:8080" env:"PATCHBAY_LISTEN" placeholder:"ADDR" help:"Address to serve on."`
	PublicURL     string           `env:"PATCHBAY_PUBLIC_URL" placeholder:"URL" help:"Base of every address that is shown."`
	AllowPrivate  egress.Prefixes  `env:"PATCHBAY_ALLOW_PRIVATE" placeholder:"RANGES" help:"Private addresses that connections may reach."`
	HostOverrides egress.Overrides `env:"PATCHBAY_HOST_OVERRIDES" placeholder:"HOST=URL" help:"Send a provider's traffic elsewhere."`
	LogLevel      slog.Level       `default:"info" env:"PATCHBAY_LOG_LEVEL" placeholder:"LEVEL" help:"One of debug, info, warn, error."`

	DatabaseURL string `kong:"-"`
	ProxyURL    string `kong:"-"`
}

// ReadSecrets fills in the settings that are never flags.
func (c *Config) ReadSecrets(getenv func(string) string) {
	c.DatabaseURL = getenv("PATCHBAY_DATABASE_URL")
	c.ProxyURL = getenv("PATCHBAY_PROXY_URL")
}

// Logger returns a logger that writes a JSON object a line.
func (c *Config) Logger(w io.Writer) *slog.Logger {
	return slog.New(slog.NewJSONHandler(w, &slog.HandlerOptions{Level: c.LogLevel}))
}

func (c *Config) keyFile() string { return cmp.Or(c.KeyFile, filepath.Join(c.Data, "secret.key")) }

func (c *Config) egress() (egress.Config, error) {
	cfg := egress.Config{AllowPrivate: c.AllowPrivate, Overrides: c.HostOverrides}
	if c.ProxyURL == "" {
		return cfg, nil
	}
	proxy, err := url.Parse(c.ProxyURL)
	if err != nil || proxy.Host == "" || !slices.Contains([]string{"http", "https", "socks5", "socks5h"}, proxy.Scheme) {
		return cfg, errors.New("PATCHBAY_PROXY_URL must look like http://host:3128 or socks5://user:password@host:1080")
	}
	cfg.Proxy = proxy
	return cfg, nil
}
