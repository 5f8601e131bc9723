package sheets

import (
	"crypto/sha256"
	"encoding/binary"
	"maps"
	"slices"
)

// mark is the fingerprint of a cell or a row. Of its 48 bits, a new row shares
// all with one of 50,000 others about once in five billion times.
type mark uint64

const markMask = 1<<48 - 1

func markOf(text string) mark {
	sum := sha256.Sum256([]byte(text))
	return mark(binary.BigEndian.Uint64(sum[:])) & markMask
}

// marks counts rows, since a table may hold the same one twice.
type marks map[mark]int

// take uses up one row, and reports whether there was one.
func (m marks) take(key mark) bool {
	if m[key] == 0 {
		return false
	}
	m[key]--
	return true
}

func (m marks) total() (count int) {
	for _, n := range m {
		count += n
	}
	return count
}

// pack writes the gaps between the sorted marks, at about five bytes a row.
func (m marks) pack() (packed []byte) {
	var last mark
	for _, key := range slices.Sorted(maps.Keys(m)) {
		for range m[key] {
			packed, last = binary.AppendUvarint(packed, uint64(key-last)), key
		}
	}
	return packed
}

func unpack(packed []byte) marks {
	m := make(marks, len(packed)/5)
	var last mark
	for gap, n := binary.Uvarint(packed); n > 0; gap, n = binary.Uvarint(packed) {
		last, packed = last+mark(gap), packed[n:]
		m[last]++
	}
	return m
}

// cursor is what a poll knows of a table. It does not depend on the order of
// rows or columns. Its JSON is a stored format.
type cursor struct {
	// Start and Fired make each event's key, so that a row which is deleted and
	// later added again is a new event.
	Start int64 `json:"start"`
	Fired int   `json:"fired"`
	// Columns is how many headings there were.
	Columns int `json:"columns"`
	// Seen is the rows that are not new, and Waiting the contents of those that
	// were new at the last poll.
	Seen    []byte `json:"seen"`
	Waiting []byte `json:"waiting"`
}
