package db

import (
	"slices"

	"github.com/jmoiron/sqlx"
)

// Tx is a write transaction; see [DB.Write]. Nothing else writes while it runs.
type Tx struct {
	Reader

	db     *DB
	tx     *sqlx.Tx
	lastID int64
	before []keyedFunc
	after  []func()
}

type keyedFunc struct {
	key any
	fn  func(*Tx) error
}

// Exec runs a statement.
func (tx *Tx) Exec(query string, args ...any) error {
	_, err := tx.tx.ExecContext(tx.ctx, query, args...)
	return wrap(err)
}

// Changed runs a statement, and reports whether it changed any row.
func (tx *Tx) Changed(query string, args ...any) (bool, error) {
	result, err := tx.tx.ExecContext(tx.ctx, query, args...)
	if err != nil {
		return false, wrap(err)
	}
	rows, err := result.RowsAffected()
	return rows > 0, wrap(err)
}

// NextID returns a new id for a row of any table. Ids grow in the order of
// their commits and are never used again, which keyset paging relies on.
func (tx *Tx) NextID() (int64, error) {
	if tx.lastID == 0 {
		if err := tx.Get(&tx.lastID, `SELECT last_id FROM id_counter`); err != nil {
			return 0, err
		}
	}
	tx.lastID++
	tx.BeforeCommit(saveID{}, func(tx *Tx) error {
		return tx.Exec(`UPDATE id_counter SET last_id = $1`, tx.lastID)
	})
	return tx.lastID, nil
}

type saveID struct{}

// BeforeCommit runs fn at the end of the transaction, once for each distinct
// key however many of the writes that share the commit ask for it. An error
// from fn fails them all. The key must be comparable, and fn may not call
// [Tx.NextID].
func (tx *Tx) BeforeCommit(key any, fn func(*Tx) error) {
	if !slices.ContainsFunc(tx.before, func(f keyedFunc) bool { return f.key == key }) {
		tx.before = append(tx.before, keyedFunc{key, fn})
	}
}

// AfterCommit runs fn once the transaction is on disk. It must not block.
func (tx *Tx) AfterCommit(fn func()) { tx.after = append(tx.after, fn) }
