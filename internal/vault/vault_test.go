package vault_test

import (
	"bytes"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"patchbay/internal/db"
	"patchbay/internal/db/dbtest"
	"patchbay/internal/vault"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

const secret = "a secret that is long enough to find"

func unlock(t *testing.T, d *db.DB, keyFile string) *vault.Vault {
	t.Helper()
	v, err := vault.Unlock(t.Context(), d, keyFile)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func seal(t *testing.T, v *vault.Vault, place string) []byte {
	t.Helper()
	sealed, err := v.Seal([]byte(secret), place)
	if err != nil {
		t.Fatal(err)
	}
	return sealed
}

func opens(v *vault.Vault, sealed []byte, place string) bool {
	got, err := v.Open(sealed, place)
	return err == nil && string(got) == secret
}

func TestASealedValueOpensOnlyInItsPlace(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		d, keyFile := dbtest.Open(t, cfg), filepath.Join(cfg.Dir, "key")
		v := unlock(t, d, keyFile)
		stranger := unlock(t, dbtest.Open(t, dbtest.SQLite(t)), keyFile+".other")
		sealed := seal(t, v, "row 1")
		if bytes.Contains(sealed, []byte(secret)) || bytes.Equal(sealed, seal(t, v, "row 1")) {
			t.Error("a sealed value shows its secret, or that it equals another")
		}
		altered := bytes.Clone(sealed)
		altered[len(altered)/2] ^= 1

		for _, tc := range []struct {
			name      string
			got, want bool
		}{
			{"after a restart", opens(unlock(t, d, keyFile), sealed, "row 1"), true},
			{"in another place", opens(v, sealed, "row 2"), false},
			{"with another key", opens(stranger, sealed, "row 1"), false},
			{"altered", opens(v, altered, "row 1"), false},
			{"cut short", opens(v, sealed[:3], "row 1"), false},
		} {
			if tc.got != tc.want {
				t.Errorf("%s it opens: %t, want %t", tc.name, tc.got, tc.want)
			}
		}
	})
}

func TestFirstStartsAgreeOnOnePrivateKey(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		dir := filepath.Join(t.TempDir(), "keys")
		keyFile := filepath.Join(dir, "key")
		handles := []*db.DB{dbtest.Open(t, cfg), dbtest.Open(t, cfg), dbtest.Open(t, cfg)}
		vaults, errs := make([]*vault.Vault, len(handles)), make([]error, len(handles))
		var wg sync.WaitGroup
		for i, d := range handles {
			wg.Go(func() { vaults[i], errs[i] = vault.Unlock(t.Context(), d, keyFile) })
		}
		wg.Wait()
		for i, v := range vaults {
			if errs[i] != nil || !opens(unlock(t, handles[0], keyFile), seal(t, v, "place"), "place") {
				t.Errorf("start %d did not get the key in the file: %v", i, errs[i])
			}
		}

		if files, err := os.ReadDir(dir); err != nil || len(files) != 1 {
			t.Errorf("the folder holds %v, %v; want only the key", files, err)
		}
		for path, want := range map[string]os.FileMode{dir: 0o700, keyFile: 0o600} {
			if info, err := os.Stat(path); err != nil {
				t.Error(err)
			} else if info.Mode().Perm() != want && runtime.GOOS != "windows" {
				t.Errorf("%s has mode %v, want %v", path, info.Mode(), want)
			}
		}
	})
}

func TestEmptyDataTakesTheKeyThatIsThere(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		keyFile := filepath.Join(cfg.Dir, "key")
		sealed := seal(t, unlock(t, dbtest.Open(t, dbtest.SQLite(t)), keyFile), "place")
		if !opens(unlock(t, dbtest.Open(t, cfg), keyFile), sealed, "place") {
			t.Error("the key was replaced")
		}
	})
}

func TestEmptyDataDoesNotReplaceADamagedKey(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		keyFile := filepath.Join(cfg.Dir, "key")
		if err := os.WriteFile(keyFile, []byte(secret), 0o600); err != nil {
			t.Fatal(err)
		}
		_, err := vault.Unlock(t.Context(), dbtest.Open(t, cfg), keyFile)
		if kept, _ := os.ReadFile(keyFile); err == nil || string(kept) != secret {
			t.Errorf("Unlock = %v and the file holds %q, want an error and no change", err, kept)
		}
	})
}

func TestUnlockDoesNotWaitForAWrite(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, cfg db.Config) {
		d, keyFile := dbtest.Open(t, cfg), filepath.Join(cfg.Dir, "key")
		unlock(t, d, keyFile)
		err := d.Write(t.Context(), func(*db.Tx) error {
			command, err := db.Open(t.Context(), cfg)
			if err != nil {
				return err
			}
			defer command.Close()
			_, err = vault.Unlock(t.Context(), command, keyFile)
			return err
		})
		if err != nil {
			t.Error(err)
		}
	})
}
