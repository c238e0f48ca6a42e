package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
)

// migrations returns the statements that make each version of the tables from the one before, starting with version 1.
// Users' databases have had them, so never change one: add a version. See testdata/tables1.
func migrations(d *dialect) [][]string {
	return [][]string{{
		`CREATE TABLE toolgen_approvals_version (version INTEGER NOT NULL PRIMARY KEY)`,
		`CREATE TABLE toolgen_approvals (
			id TEXT COLLATE ` + d.byteOrder + ` NOT NULL PRIMARY KEY,
			revision BIGINT NOT NULL,
			waiting BOOLEAN NOT NULL,
			expires_ms BIGINT NOT NULL,
			data TEXT NOT NULL
		)`,
		`CREATE INDEX toolgen_approvals_by_expiry ON toolgen_approvals (expires_ms, id)`,
		`CREATE INDEX toolgen_approvals_waiting ON toolgen_approvals (expires_ms, id) WHERE waiting`,
	}}
}

// migrate brings the tables up to date. If they are, it needs no right but to read them.
func migrate(ctx context.Context, db *sql.DB, d *dialect) error {
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	if statements, err := missingMigrations(ctx, conn, d); err != nil || len(statements) == 0 {
		return err
	}
	if err := migrateUnderLock(ctx, conn, d); err != nil {
		_, _ = conn.ExecContext(context.WithoutCancel(ctx), `ROLLBACK`) // It fails if no transaction is open.
		return fmt.Errorf("creating or upgrading the tables: %w", err)
	}
	return nil
}

// migrateUnderLock does without sql.Tx, which has no way to ask for SQLite's write lock at the start.
func migrateUnderLock(ctx context.Context, conn *sql.Conn, d *dialect) error {
	if err := execAll(ctx, conn, d.beginMigration); err != nil {
		return err
	}
	statements, err := missingMigrations(ctx, conn, d) // Another process may have had the lock first.
	if err != nil {
		return err
	}
	return execAll(ctx, conn, append(statements, `COMMIT`))
}

func missingMigrations(ctx context.Context, conn *sql.Conn, d *dialect) (statements []string, err error) {
	all := migrations(d)
	version, err := readVersion(ctx, conn, d)
	switch {
	case err != nil:
		return nil, fmt.Errorf("reading the version of the tables: %w", err)
	case version > len(all):
		return nil, fmt.Errorf("the tables have version %d, and this program knows none after %d; upgrade its toolgen", version, len(all))
	}
	for ; version < len(all); version++ {
		statements = slices.Concat(statements, all[version],
			[]string{fmt.Sprintf(`INSERT INTO toolgen_approvals_version (version) VALUES (%d)`, version+1)})
	}
	return statements, nil
}

// readVersion returns 0 if there are no tables.
func readVersion(ctx context.Context, conn *sql.Conn, d *dialect) (version int, err error) {
	var tables int
	if err := conn.QueryRowContext(ctx, d.hasVersionTable).Scan(&tables); err != nil || tables == 0 {
		return 0, err
	}
	err = conn.QueryRowContext(ctx, `SELECT coalesce(max(version), 0) FROM toolgen_approvals_version`).Scan(&version)
	if err == nil && version < 1 {
		err = errors.New("toolgen_approvals_version has no version in it; copy its rows along with the tables")
	}
	return version, err
}

func execAll(ctx context.Context, conn *sql.Conn, statements []string) error {
	for _, statement := range statements {
		if _, err := conn.ExecContext(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}
