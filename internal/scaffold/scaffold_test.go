package scaffold_test

import (
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"patchbay/internal/scaffold"
)

func TestANewConnectorPassesTheContractSuite(t *testing.T) {
	scratch := t.TempDir()
	dir, err := scaffold.Connector(scratch, "my-crm", time.Now())
	if err != nil {
		t.Fatal(err)
	}
	// An overlay shows the files to the compiler without touching the checkout.
	root, _ := filepath.Abs("../..")
	files := map[string]string{}
	err = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[root+strings.TrimPrefix(path, scratch)] = path
		}
		return err
	})
	overlay, _ := json.Marshal(map[string]map[string]string{"Replace": files})
	if err != nil || os.WriteFile(filepath.Join(scratch, "overlay.json"), overlay, 0o600) != nil {
		t.Fatalf("cannot write the overlay: %v", err)
	}
	binary := filepath.Join(scratch, "contract.test")
	build := exec.CommandContext(t.Context(), "go", "test", "-c", "-vet=off", "-o", binary, "-overlay", filepath.Join(scratch, "overlay.json"), "patchbay/connectors/my-crm")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	if out, err := exec.CommandContext(t.Context(), binary, "-test.v").CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS: TestContract") {
		t.Errorf("%v\n%s", err, out)
	}
	for _, key := range []string{"my-crm", "../up", "My", "func"} {
		if _, err := scaffold.Connector(scratch, key, time.Now()); err == nil {
			t.Errorf("the key %q was accepted", key)
		}
	}
}
