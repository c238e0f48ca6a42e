// Package sqlstore keeps the records of [tool.KeepApprovals] in PostgreSQL or SQLite, so that approvals
// survive a restart, and any process that shares the database can answer them. It brings no driver.
package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/toolgen/toolgen/runtime/tool"
)

// New returns a store in db, which must be a PostgreSQL or SQLite database. The caller still owns db, and closes it.
//
// New creates the tables toolgen_approvals and toolgen_approvals_version if they are missing, which any number of
// processes may do at once. If they are up to date, it only reads. It refuses tables that a later release has changed.
//
// While its context lasts, an operation is tried again for up to 30 seconds if the database
// is locked or reports a serialization failure, and for up to 5 if it cannot be reached.
func New(ctx context.Context, db *sql.DB) (tool.Store, error) {
	if db == nil {
		return nil, errors.New("sqlstore: New needs a database")
	}
	d, err := dialectOf(ctx, db)
	if err == nil {
		err = retry(ctx, func() error { return d.check(ctx, db) })
	}
	if err == nil {
		err = retry(ctx, func() error { return migrate(ctx, db, d) })
	}
	if err != nil {
		return nil, fmt.Errorf("sqlstore: %w", err)
	}
	return &store{db, d}, nil
}

// Each operation is one statement, so the database makes it atomic, and a pooler may give it any connection.
// Placeholders first appear in the order of their numbers, since some SQLite drivers go by position.
const (
	selectRecords = `SELECT id, revision, waiting, expires_ms, data FROM toolgen_approvals WHERE `
	onePage       = `(expires_ms, id) > ($1, $2) ORDER BY expires_ms, id LIMIT $3`

	insertRecord = `INSERT INTO toolgen_approvals (revision, waiting, data, id, expires_ms) VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (id) DO NOTHING`
	// Comparing expires_ms keeps a late write off a new record that has the ID of a deleted one.
	updateRecord = `UPDATE toolgen_approvals SET revision = $1, waiting = $2, data = $3
		WHERE id = $4 AND expires_ms = $5 AND revision + 1 = $1`
	deleteRecords = `DELETE FROM toolgen_approvals WHERE expires_ms < $1`
)

type store struct {
	db      *sql.DB
	dialect *dialect
}

func (s *store) Get(ctx context.Context, id string) (tool.Record, bool, error) {
	if !utf8.ValidString(id) || strings.Contains(id, "\x00") { // No record has such an ID, and PostgreSQL would fail on it.
		return tool.Record{}, false, nil
	}
	records, err := s.query(ctx, selectRecords+`id = $1`, id)
	if len(records) == 0 {
		return tool.Record{}, false, err
	}
	return records[0], true, nil
}

func (s *store) List(ctx context.Context, q tool.RecordQuery) ([]tool.Record, error) {
	query := selectRecords + onePage
	if q.OnlyWaiting {
		query = selectRecords + `waiting AND ` + onePage // As a parameter, it would not match the partial index.
	}
	return s.query(ctx, query, q.AfterExpires.UnixMilli(), q.AfterID, q.Limit)
}

func (s *store) Put(ctx context.Context, r tool.Record) (bool, error) {
	statement := updateRecord
	if r.Revision == 1 {
		statement = insertRecord
	}
	var changed int64
	var lost error // from a try that may have been committed
	err := retry(ctx, func() (err error) {
		changed, err = s.dialect.write(ctx, s.db, statement, r.Revision, r.Waiting, r.Data, r.ID, r.Expires.UnixMilli())
		if isDisconnection(err) {
			lost = err
		}
		return err
	})
	if err == nil && changed == 0 {
		// Reading the record back could not tell whose write it was: two answers can be equal byte for byte.
		err = lost
	}
	if err != nil {
		return false, fmt.Errorf("sqlstore: writing the record %q: %w", r.ID, err)
	}
	return changed == 1, nil
}

func (s *store) Delete(ctx context.Context, expiresBefore time.Time) (int, error) {
	var removed int64
	err := retry(ctx, func() (err error) {
		removed, err = rowsAffected(s.db.ExecContext(ctx, deleteRecords, expiresBefore.UnixMilli()))
		return err
	})
	if err != nil {
		return 0, fmt.Errorf("sqlstore: deleting records: %w", err)
	}
	return int(removed), nil
}

func (s *store) query(ctx context.Context, query string, args ...any) (records []tool.Record, err error) {
	err = retry(ctx, func() (err error) {
		records, err = scanRecords(s.db.QueryContext(ctx, query, args...))
		return err
	})
	if err != nil {
		return nil, fmt.Errorf("sqlstore: reading records: %w", err)
	}
	return records, nil
}

func scanRecords(rows *sql.Rows, err error) ([]tool.Record, error) {
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var records []tool.Record
	for rows.Next() {
		var r tool.Record
		var expires int64
		if err := rows.Scan(&r.ID, &r.Revision, &r.Waiting, &expires, &r.Data); err != nil {
			return nil, err
		}
		r.Expires = time.UnixMilli(expires).UTC()
		records = append(records, r)
	}
	return records, rows.Err()
}

func rowsAffected(result sql.Result, err error) (int64, error) {
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}
