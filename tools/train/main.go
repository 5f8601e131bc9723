// Train makes the moderation weights from a folder of labelled texts, and
// prints how they do on sources that were left out. The same data and lexicon
// give the same bytes. docs/moderation.md describes the folder and the method.
//
//	go run ./tools/train FOLDER internal/moderation/weights.bin
package main

import (
	"fmt"
	"io"
	"os"

	"patchbay/internal/moderation/model"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: train DATA-FOLDER WEIGHTS-FILE")
		os.Exit(2)
	}
	rows, err := load(os.Args[1])
	if err == nil {
		err = os.WriteFile(os.Args[2], []byte(train(rows, os.Stdout)), 0o644)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "train:", err)
		os.Exit(1)
	}
}

func train(rows []*row, out io.Writer) model.Weights {
	common := commonWords(rows)
	for _, r := range rows {
		r.Message = model.Read(r.text, common)
	}
	var heads [model.Heads][]float32
	for head := range model.Heads {
		heads[head] = fit(rows, head)
	}
	trials := leaveOut(rows, heads)
	thresholds := calibrate(trials, common)
	report(out, trials, common, thresholds)
	fmt.Fprintf(out, "\nThresholds of %v: %.2f\n", languages, thresholds)
	return model.Encode(common, heads, thresholds)
}
