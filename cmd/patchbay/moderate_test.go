package main

import (
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"

	"patchbay/internal/moderation"
)

func TestModerateAnswersEachLineAsItComes(t *testing.T) {
	cmd := exec.CommandContext(patiently(t), binary, "moderate")
	cmd.Dir = t.TempDir()
	in, err := cmd.StdinPipe()
	must(t, err)
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())

	verdicts := json.NewDecoder(out)
	for _, c := range []struct {
		line string
		want moderation.Level
	}{
		{"What are you reading?\n", moderation.LevelNone},
		{"\n", moderation.LevelNone},
		{"I will kill you\r\n", moderation.LevelSevere},
		{"\xff\xfe you idiot\n", moderation.LevelHurtful},
		{strings.Repeat("hello there ", 100_000) + "\n", moderation.LevelNone},
		{"you idiot", moderation.LevelHurtful},
	} {
		_, err := io.WriteString(in, c.line)
		must(t, err)
		if !strings.HasSuffix(c.line, "\n") {
			must(t, in.Close())
		}
		var got moderation.Verdict
		must(t, verdicts.Decode(&got))
		if got.Level != c.want {
			t.Errorf("%.30q is %+v, want %s", c.line, got, c.want)
		}
	}
	if verdicts.More() {
		t.Error("there are more verdicts than lines")
	}
	must(t, cmd.Wait())
	if left, err := os.ReadDir(cmd.Dir); err != nil || len(left) > 0 {
		t.Errorf("the command left %v behind (%v)", left, err)
	}
}
