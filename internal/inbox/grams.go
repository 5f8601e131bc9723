package inbox

import (
	"math"

	"patchbay/internal/db"
)

const (
	// blockSize is how many messages share a summary.
	blockSize = 32
	// gramBytes keeps a summary's row small enough for both databases to store it inline.
	gramBytes = 1900
	gramRunes = 4
)

// grams is a Bloom filter of every run of up to four characters in some texts.
// A text that has a bit which the filter lacks is part of none of them.
type grams []byte

// eachBit calls fn with the two bits of each run in a text.
func eachBit(text string, fn func(bit uint32)) {
	runes := []rune(text)
	for start := range runes {
		var hash uint64
		for _, r := range runes[start:min(start+gramRunes, len(runes))] {
			hash = (hash ^ uint64(r)) * 0x9e3779b97f4a7c15
			hash ^= hash >> 29
			fn(uint32(hash) % (8 * gramBytes))
			fn(uint32(hash>>32) % (8 * gramBytes))
		}
	}
}

func (g grams) hasAll(bits []uint32) bool {
	for _, bit := range bits {
		if g[bit/8]&(1<<(bit%8)) == 0 {
			return false
		}
	}
	return true
}

// summarize writes a block's summary afresh, so that it keeps no trace of a text
// that is gone.
func summarize(tx *db.Tx, userID, block int64) error {
	var rows []struct {
		Folded    string `db:"folded"`
		CreatedAt int64  `db:"created_at"`
	}
	if err := tx.Select(&rows, `SELECT folded, created_at FROM messages WHERE block = $1`, block); err != nil {
		return err
	} else if len(rows) == 0 {
		return tx.Exec(`DELETE FROM message_blocks WHERE id = $1`, block)
	}
	summary, oldest, newest := make([]byte, gramBytes), int64(math.MaxInt64), int64(math.MinInt64)
	for _, row := range rows {
		eachBit(row.Folded, func(bit uint32) { summary[bit/8] |= 1 << (bit % 8) })
		oldest, newest = min(oldest, row.CreatedAt), max(newest, row.CreatedAt)
	}
	return tx.Exec(`
		INSERT INTO message_blocks (id, user_id, oldest, newest, grams) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (id) DO UPDATE SET oldest = $3, newest = $4, grams = $5`, block, userID, oldest, newest, summary)
}
