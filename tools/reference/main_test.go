package main

import (
	"os"
	"testing"
)

func TestTheReferenceIsUpToDate(t *testing.T) {
	pages, err := render()
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range pages {
		if got, _ := os.ReadFile("../../docs/connectors/" + name); string(got) != want {
			t.Errorf("docs/connectors/%s is out of date; run: go run ./tools/reference", name)
		}
	}
}
