package egress

import (
	"fmt"
	"strings"
	"testing"
)

func TestPrefixesUnmarshalText(t *testing.T) {
	for _, tc := range []struct{ text, want, wantErr string }{
		{text: "", want: "[]"},
		{text: " 127.0.0.1 ,, 10.1.2.3/16,", want: "[127.0.0.1/32 10.1.0.0/16]"},
		{text: "::1,fe80::1%eth0,fd00::/8", want: "[::1/128 fe80::1/128 fd00::/8]"},
		{text: "::ffff:10.0.0.1,::ffff:10.0.0.0/104", want: "[10.0.0.1/32 10.0.0.0/8]"},
		{text: "localhost", wantErr: `"localhost" is not an address`},
		{text: "10.0.0.1,10.0.0.0/33", wantErr: `"10.0.0.0/33"`},
		{text: "127.0.0.1:80", wantErr: `"127.0.0.1:80"`},
	} {
		t.Run(tc.text, func(t *testing.T) {
			var got Prefixes
			err := got.UnmarshalText([]byte(tc.text))
			checkParsed(t, got, err, tc.want, tc.wantErr)
		})
	}
}

func TestOverridesUnmarshalText(t *testing.T) {
	for _, tc := range []struct{ text, want, wantErr string }{
		{text: " , ", want: "map[]"},
		{text: "A.test = http://127.0.0.1:9000/a ,b.test=https://c.test", want: "map[a.test:http://127.0.0.1:9000/a b.test:https://c.test]"},
		{text: "a.test", wantErr: "override 1 must be a host name and a URL"},
		{text: "a.test=http://b.test,https://c.test=http://b.test", wantErr: "override 2 must be"},
		{text: "a.test=127.0.0.1:9000", wantErr: "starts with http://"},
		{text: "a.test=ftp://b.test", wantErr: "starts with http://"},
		{text: "a.test=http://me:secret@b.test", wantErr: "must not hold a user name"},
		{text: "a.test=http://b.test,A.test=http://c.test", wantErr: "a.test is overridden twice"},
	} {
		t.Run(tc.text, func(t *testing.T) {
			var got Overrides
			err := got.UnmarshalText([]byte(tc.text))
			checkParsed(t, got, err, tc.want, tc.wantErr)
		})
	}
}

func checkParsed(t *testing.T, got any, err error, want, wantErr string) {
	t.Helper()
	if wantErr == "" && (err != nil || fmt.Sprint(got) != want) {
		t.Errorf("got %v, %v; want %s", got, err, want)
	}
	if wantErr != "" && (err == nil || !strings.Contains(err.Error(), wantErr) || strings.Contains(err.Error(), "secret")) {
		t.Errorf("error = %v, want one with %q and no password", err, wantErr)
	}
}
