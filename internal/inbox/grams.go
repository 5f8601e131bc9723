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
)

// gramBits is how many bits a run of one, two, three or four characters sets. A
// short query has few runs, so each has to be the more telling.
var gramBits = [...]uint64{8, 3, 2, 2}

// eachProbe calls fn with one value for each bit of each run in a text.
func eachProbe(text string, fn func(probe uint64)) {
	runes := []rune(text)
	for start := range runes {
		var hash uint64
		for i, r := range runes[start:min(start+len(gramBits), len(runes))] {
			hash = mix(hash ^ uint64(r))
			for n := range gramBits[i] {
				fn(hash + n<<56)
			}
		}
	}
}

func mix(x uint64) uint64 {
	x = (x ^ x>>32) * 0x9e3779b97f4a7c15
	x = (x ^ x>>29) * 0xbf58476d1ce4e5b9
	return x ^ x>>32
}

// grams is a Bloom filter of every run of up to four characters in a block's
// texts. A text that has a bit which the filter lacks is part of none of them.
type grams struct {
	// block varies the bits, so that a rare run does not look like a common one in every block.
	block int64
	bits  []byte
}

func (g grams) place(probe uint64) (index uint64, mask byte) {
	bit := mix(probe^uint64(g.block)) % (8 * gramBytes)
	return bit / 8, 1 << (bit % 8)
}

func (g grams) add(probe uint64) {
	index, mask := g.place(probe)
	g.bits[index] |= mask
}

func (g grams) lacks(probe uint64) bool {
	index, mask := g.place(probe)
	return g.bits[index]&mask == 0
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
	summary, oldest, newest := grams{block, make([]byte, gramBytes)}, int64(math.MaxInt64), int64(math.MinInt64)
	for _, row := range rows {
		eachProbe(row.Folded, summary.add)
		oldest, newest = min(oldest, row.CreatedAt), max(newest, row.CreatedAt)
	}
	return tx.Exec(`
		INSERT INTO message_blocks (id, user_id, oldest, newest, grams) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (id) DO UPDATE SET oldest = $3, newest = $4, grams = $5`, block, userID, oldest, newest, summary.bits)
}
