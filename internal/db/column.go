package db

import (
	"bytes"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"time"
)

// Time is an instant stored as Unix milliseconds. The zero time is stored as 0.
type Time struct{ time.Time }

// At wraps t for storage.
func At(t time.Time) Time { return Time{t} }

// Value implements [driver.Valuer].
func (t Time) Value() (driver.Value, error) {
	if t.IsZero() {
		return int64(0), nil
	}
	return t.UnixMilli(), nil
}

// Scan implements [database/sql.Scanner].
func (t *Time) Scan(src any) error {
	ms, ok := src.(int64)
	if !ok && src != nil {
		return fmt.Errorf("cannot read %T as a time", src)
	}
	*t = Time{}
	if ms != 0 {
		t.Time = time.UnixMilli(ms).UTC()
	}
	return nil
}

// JSON is a document stored as bytes, since PostgreSQL's text types refuse
// characters that users can send. A value whose JSON is null is stored as NULL.
type JSON[T any] struct{ V T }

// Doc wraps v for storage.
func Doc[T any](v T) JSON[T] { return JSON[T]{v} }

// Value implements [driver.Valuer].
func (j JSON[T]) Value() (driver.Value, error) {
	raw, err := json.Marshal(j.V)
	if err != nil || string(raw) == "null" {
		return nil, err
	}
	return raw, nil
}

// Scan implements [database/sql.Scanner]. Untyped numbers keep their digits.
func (j *JSON[T]) Scan(src any) error {
	*j = JSON[T]{}
	if src == nil {
		return nil
	}
	raw, ok := src.([]byte)
	if !ok {
		return fmt.Errorf("cannot read %T as JSON", src)
	}
	dec := json.NewDecoder(bytes.NewReader(raw))
	dec.UseNumber()
	return dec.Decode(&j.V)
}

// MarshalJSON gives the document itself.
func (j JSON[T]) MarshalJSON() ([]byte, error) { return json.Marshal(j.V) }
