package sqlite

import (
	"context"
	"database/sql"
	"fmt"
)

// conn is one connection, used by one goroutine at a time. It connects when
// first needed, and prepares each statement once.
type conn struct {
	db         *sql.DB
	cacheKB    int // Its page cache, if not SQLite's 2,000.
	held       *sql.Conn
	statements map[string]*sql.Stmt
}

func (c *conn) prepared(query string) (statement *sql.Stmt, err error) {
	if statement = c.statements[query]; statement != nil {
		return statement, nil
	}
	if c.held == nil {
		if c.held, err = c.db.Conn(context.Background()); err != nil {
			return nil, err
		}
		c.statements = map[string]*sql.Stmt{}
		if c.cacheKB != 0 { // A failure costs only memory, and a lasting one shows in the query.
			_, _ = c.held.ExecContext(context.Background(), fmt.Sprintf("PRAGMA cache_size = -%d", c.cacheKB))
		}
	}
	if statement, err = c.held.PrepareContext(context.Background(), query); err == nil {
		c.statements[query] = statement
	}
	return statement, err
}

// change runs a statement and returns the number of rows that it changed.
func (c *conn) change(query string, args ...any) (int64, error) {
	statement, err := c.prepared(query)
	if err != nil {
		return 0, err
	}
	result, err := statement.Exec(args...)
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

func (c *conn) exec(query string, args ...any) error {
	_, err := c.change(query, args...)
	return err
}

// each calls visit on a query's rows for as long as it asks for more.
func (c *conn) each(query string, args []any, visit func(*sql.Rows) (more bool, err error)) error {
	statement, err := c.prepared(query)
	if err != nil {
		return err
	}
	rows, err := statement.Query(args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		if more, err := visit(rows); err != nil || !more {
			return err
		}
	}
	return rows.Err()
}

// first scans a query's first row, if it has one.
func (c *conn) first(query string, args []any, into ...any) (found bool, err error) {
	err = c.each(query, args, func(row *sql.Rows) (bool, error) {
		found = true
		return false, row.Scan(into...)
	})
	return found, err
}

// transact runs work between begin and a commit, or undoes it.
func (c *conn) transact(begin string, work func() error) error {
	if err := c.exec(begin); err != nil {
		return err
	}
	err := work()
	if err == nil {
		err = c.exec("COMMIT")
	}
	if err != nil {
		_ = c.exec("ROLLBACK") // After some errors SQLite has rolled back already.
	}
	return err
}

func (c *conn) release() {
	for _, statement := range c.statements {
		statement.Close()
	}
	if c.held != nil {
		c.held.Close()
	}
}
