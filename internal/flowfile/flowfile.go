// Package flowfile applies and exports flow files: connections and flows as YAML.
package flowfile

import "fmt"

// Limits on a file. They also hold once its aliases are expanded.
const (
	MaxSize   = 10 << 20
	maxValues = 1_000_000
	maxDepth  = 64
)

// Error is a mistake in a flow file.
type Error struct {
	// Line counts from 1, and is 0 for a fault of the whole file.
	Line    int
	Message string
}

func (e *Error) Error() string {
	if e.Line == 0 {
		return e.Message
	}
	return fmt.Sprintf("line %d: %s", e.Line, e.Message)
}
