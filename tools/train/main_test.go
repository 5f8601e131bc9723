package main

import (
	"io"
	"strings"
	"testing"

	"patchbay/internal/moderation/model"
)

func TestTrainingIsDeterministicAndLearns(t *testing.T) {
	var runs [2]model.Weights
	for i := range runs {
		rows, err := readExamples()
		if err != nil {
			t.Fatal(err)
		}
		runs[i] = train(rows, io.Discard)
	}
	if runs[0] != runs[1] {
		t.Error("two runs gave different weights")
	}
	odds := func(text string) float64 {
		m := model.Read(text, runs[0].Vocabulary())
		return runs[0].Predict(&m)[model.Abuse]
	}
	if cruel, kind := odds("You are a stain on this school"), odds("You have such a kind heart"); cruel <= kind {
		t.Errorf("the odds of abuse are %.2f for a cruel example and %.2f for a kind one", cruel, kind)
	}
}

func TestAFolderWithoutDataIsRefused(t *testing.T) {
	if _, err := load(t.TempDir()); err == nil || !strings.Contains(err.Error(), "no .tsv.gz files") {
		t.Errorf("got %v", err)
	}
}
