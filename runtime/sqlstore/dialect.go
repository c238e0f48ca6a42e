package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// dialect is what differs between the databases.
type dialect struct {
	byteOrder       string   // the collation that compares bytes
	hasVersionTable string   // a query for 1 or 0
	beginMigration  []string // starts a transaction, and keeps other migrations out until it ends

	// check refuses a database that would lose or change records.
	check func(ctx context.Context, db *sql.DB) error

	// write runs an INSERT or UPDATE, and returns how many rows it changed. It waits for the disk even
	// where the application's own writes do not: if a crash undid "started", the call could run again.
	write func(ctx context.Context, db *sql.DB, statement string, args ...any) (int64, error)
}

// dialectOf asks the database, since a driver may be wrapped, as for tracing.
func dialectOf(ctx context.Context, db *sql.DB) (*dialect, error) {
	if err := retry(ctx, func() error { return db.PingContext(ctx) }); err != nil {
		return nil, fmt.Errorf("connecting to the database: %w", err)
	}
	var version string
	scanVersion := func(query string) error {
		return retry(ctx, func() error { return db.QueryRowContext(ctx, query).Scan(&version) })
	}
	postgresErr := scanVersion(`SELECT version()`)
	switch {
	case postgresErr == nil && strings.HasPrefix(version, "PostgreSQL"):
		return postgres(), nil
	case postgresErr == nil:
		return nil, fmt.Errorf("the database is neither PostgreSQL nor SQLite: its version is %q", version)
	}
	if sqliteErr := scanVersion(`SELECT sqlite_version()`); sqliteErr != nil {
		return nil, fmt.Errorf("the database answers neither as PostgreSQL (%w) nor as SQLite (%w)", postgresErr, sqliteErr)
	}
	return sqlite(), nil
}

func postgres() *dialect {
	return &dialect{
		byteOrder: `"C"`,
		hasVersionTable: `SELECT count(*) FROM pg_catalog.pg_class
			WHERE relname = 'toolgen_approvals_version' AND pg_catalog.pg_table_is_visible(oid)`,
		beginMigration: []string{
			`BEGIN ISOLATION LEVEL READ COMMITTED`,            // to see what was committed during the wait for the lock
			`SELECT pg_advisory_xact_lock(32773608597644654)`, // Every release must use this number.
		},
		check: checkEncoding,
		write: func(ctx context.Context, db *sql.DB, statement string, args ...any) (int64, error) {
			const durably = ` RETURNING CASE current_setting('synchronous_commit')
				WHEN 'off' THEN set_config('synchronous_commit', 'on', true) END`
			return rowsAffected(db.ExecContext(ctx, statement+durably, args...))
		},
	}
}

func checkEncoding(ctx context.Context, db *sql.DB) error {
	var encoding string
	if err := db.QueryRowContext(ctx, `SELECT current_setting('server_encoding')`).Scan(&encoding); err != nil {
		return err
	}
	if encoding != "UTF8" && encoding != "SQL_ASCII" { // The latter keeps bytes as they are.
		return fmt.Errorf("the database's encoding is %s, which cannot hold every call; use a database in UTF8", encoding)
	}
	return nil
}

func sqlite() *dialect {
	// SQLite has one writer at a time. A queue is quicker and fairer than having goroutines retry against each other.
	writer := make(chan struct{}, 1)
	return &dialect{
		byteOrder:       `BINARY`,
		hasVersionTable: `SELECT count(*) FROM sqlite_master WHERE name = 'toolgen_approvals_version'`,
		beginMigration:  []string{`BEGIN IMMEDIATE`},
		check:           checkConnectionsShareData,
		write: func(ctx context.Context, db *sql.DB, statement string, args ...any) (int64, error) {
			select {
			case writer <- struct{}{}:
				defer func() { <-writer }()
				return writeAndSync(ctx, db, statement, args...)
			case <-ctx.Done():
				return 0, ctx.Err()
			}
		},
	}
}

func checkConnectionsShareData(ctx context.Context, db *sql.DB) error {
	var file string
	if err := db.QueryRowContext(ctx, `SELECT file FROM pragma_database_list WHERE name = 'main'`).Scan(&file); err != nil {
		return err
	}
	if file == "" && db.Stats().MaxOpenConnections != 1 {
		return errors.New("this SQLite database has no file, so each connection may get an empty one of its own; " +
			"use a file, or call db.SetMaxOpenConns(1)")
	}
	return nil
}

// writeAndSync raises the connection's synchronous setting to FULL for one statement.
func writeAndSync(ctx context.Context, db *sql.DB, statement string, args ...any) (int64, error) {
	const full = 2
	conn, err := db.Conn(ctx)
	if err != nil {
		return 0, err
	}
	defer conn.Close()
	var level int
	if err := conn.QueryRowContext(ctx, `PRAGMA synchronous`).Scan(&level); err != nil {
		return 0, err
	}
	if level < full {
		defer func() { // If this fails, the connection is only slower.
			_, _ = conn.ExecContext(context.WithoutCancel(ctx), `PRAGMA synchronous = `+strconv.Itoa(level))
		}()
		if _, err := conn.ExecContext(ctx, `PRAGMA synchronous = FULL`); err != nil {
			return 0, err
		}
	}
	return rowsAffected(conn.ExecContext(ctx, statement, args...))
}
