package sdkfake

import (
	"context"
	"fmt"
	"slices"
	"sync"
)

// Log is an append-only record that is safe for concurrent use. The zero Log
// is empty and ready.
type Log[T any] struct {
	mu    sync.Mutex
	items []T
	grown chan struct{} // It exists only while someone waits.
}

// Add appends an item and returns its position, counting from 1.
func (l *Log[T]) Add(item T) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.items = append(l.items, item)
	if l.grown != nil {
		close(l.grown)
		l.grown = nil
	}
	return len(l.items)
}

// Len returns the number of items.
func (l *Log[T]) Len() int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.items)
}

// All returns a copy of the items, oldest first.
func (l *Log[T]) All() []T {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.items)
}

// Wait returns all the items once there are at least n. If ctx ends first, it
// returns those that there are, and an error.
func (l *Log[T]) Wait(ctx context.Context, n int) ([]T, error) {
	for grown := l.awaited(n); grown != nil; grown = l.awaited(n) {
		select {
		case <-grown:
		case <-ctx.Done():
			items := l.All()
			return items, fmt.Errorf("wait for %d items, with %d so far: %w", n, len(items), context.Cause(ctx))
		}
	}
	return l.All(), nil
}

// awaited returns a channel that the next Add closes, or nil if there are
// already n items.
func (l *Log[T]) awaited(n int) <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.items) >= n {
		return nil
	}
	if l.grown == nil {
		l.grown = make(chan struct{})
	}
	return l.grown
}
