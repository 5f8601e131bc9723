package db

import (
	"context"
	"database/sql/driver"
	"fmt"
)

// maxStatements is well above the number of distinct queries that a
// connection sees, so eviction need not be clever.
const maxStatements = 512

// cachingConnector keeps each connection's prepared statements, which the
// SQLite driver does not. Sitting below database/sql, it serves River's
// queries too.
type cachingConnector struct{ driver.Connector }

type sqliteConn interface {
	driver.Conn
	driver.ConnBeginTx
	driver.ConnPrepareContext
	driver.Pinger
	driver.SessionResetter
	driver.Validator
}

type sqliteStmt interface {
	driver.Stmt
	driver.StmtExecContext
	driver.StmtQueryContext
}

func (c cachingConnector) Connect(ctx context.Context) (driver.Conn, error) {
	conn, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	full, ok := conn.(sqliteConn)
	if !ok {
		return nil, fmt.Errorf("the SQLite driver's %T lacks a needed method", conn)
	}
	return &cachingConn{sqliteConn: full, idle: map[string]sqliteStmt{}}, nil
}

// cachingConn holds only statements that are not in use, so a query can run
// inside a loop over its own rows. Closing the connection finalizes them.
type cachingConn struct {
	sqliteConn

	idle map[string]sqliteStmt
}

func (c *cachingConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	stmt, err := c.take(ctx, query)
	if err != nil {
		return nil, err
	}
	defer c.put(query, stmt)
	return stmt.ExecContext(ctx, args)
}

func (c *cachingConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Rows, error) {
	stmt, err := c.take(ctx, query)
	if err != nil {
		return nil, err
	}
	rows, err := stmt.QueryContext(ctx, args)
	if err != nil {
		c.put(query, stmt)
		return nil, err
	}
	return &cachingRows{rows, c, query, stmt}, nil
}

func (c *cachingConn) take(ctx context.Context, query string) (sqliteStmt, error) {
	if stmt := c.idle[query]; stmt != nil {
		delete(c.idle, query)
		return stmt, nil
	}
	prepared, err := c.PrepareContext(ctx, query)
	if err != nil {
		return nil, err
	}
	stmt, ok := prepared.(sqliteStmt)
	if !ok {
		return nil, fmt.Errorf("the SQLite driver's %T lacks a needed method", prepared)
	}
	return stmt, nil
}

func (c *cachingConn) put(query string, stmt sqliteStmt) {
	for other, evicted := range c.idle {
		if len(c.idle) < maxStatements {
			break
		}
		delete(c.idle, other)
		_ = evicted.Close()
	}
	if twin := c.idle[query]; twin != nil {
		_ = twin.Close()
	}
	c.idle[query] = stmt
}

type cachingRows struct {
	driver.Rows

	conn  *cachingConn
	query string
	stmt  sqliteStmt
}

func (r *cachingRows) Close() error {
	defer r.conn.put(r.query, r.stmt)
	return r.Rows.Close()
}
