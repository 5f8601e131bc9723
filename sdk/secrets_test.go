package sdk_test

import (
	"errors"
	"log/slog"
	"strings"
	"testing"

	"patchbay/sdk"
)

func TestRedact(t *testing.T) {
	for _, tc := range []struct{ name, secret, text, want string }{
		{"whole", "hunter22", "a hunter22 b hunter22", "a [secret] b [secret]"},
		{"in a query", "p@ss word", "?k=p%40ss+word", "?k=[secret]"},
		{"in a path", "p@ss word", "/p@ss%20word/", "/[secret]/"},
		{"without its prefix", "123:AAAABBBBCCCC", "bot 123 has AAAABBBBCCCC", "bot 123 has [secret]"},
		{"path of an address", "https://crm.example.com/rest/1/abc/", "crm.example.com has no /rest/1/abc/", "crm.example.com has no [secret]"},
		{"too short to tell from text", "the", "the end", "the end"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			if got := sdk.NewSecrets(tc.secret, "").Redact(tc.text); got != tc.want {
				t.Errorf("got %q, want %q", got, tc.want)
			}
		})
	}
}

func TestLoggerRedacts(t *testing.T) {
	const secret = "hunter22"
	var out strings.Builder
	log := sdk.NewSecrets(secret).Logger(slog.New(slog.NewTextHandler(&out, nil)))
	log.With("bound", secret).WithGroup("call").Info(secret,
		slog.String("text", secret), slog.Any("error", errors.New(secret)), slog.Group("group", "inner", secret), slog.Int("count", 3))
	if got := out.String(); strings.Contains(got, secret) || strings.Count(got, "[secret]") != 5 || !strings.Contains(got, "call.count=3") {
		t.Errorf("the log reads %s", got)
	}
}
