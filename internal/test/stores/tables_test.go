//go:build unix

package stores

import (
	"database/sql/driver"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/sqlstore"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestManyMayCreateTheTablesAtOnce(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		if !d.isSQLite() {
			d = d.with("pgx", "default_transaction_isolation=serializable")
		}
		const starters = 6
		var sawNoTables, done sync.WaitGroup
		sawNoTables.Add(starters)
		for range starters {
			arrive := sync.OnceFunc(sawNoTables.Done)
			db := d.intercepted(t, func(query string, _ []driver.NamedValue, run func() error) error {
				if strings.HasPrefix(query, "BEGIN") {
					arrive()
					sawNoTables.Wait()
				}
				return run()
			})
			done.Go(func() {
				defer arrive()
				_, err := sqlstore.New(t.Context(), db)
				assert.NoError(t, err)
			})
		}
		done.Wait()
		assert.Equal(t, []string{"1"}, column(t, d.connect(t), `SELECT version FROM toolgen_approvals_version`))
	})
}

func TestTablesThatAreNotOursAreRefused(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		db := d.connect(t)
		db.SetMaxOpenConns(1)
		put(t, storeIn(t, db), record("kept", 1))
		for _, step := range [][2]string{
			{`INSERT INTO toolgen_approvals_version VALUES (2)`, "the tables have version 2, and this program knows none after 1"},
			{`DELETE FROM toolgen_approvals_version`, "has no version in it"},
			{`DROP TABLE toolgen_approvals_version`, "already exists"},
			{`SELECT 1`, "already exists"}, // The failed try has left nothing behind.
		} {
			execute(t, db, step[0])
			_, err := sqlstore.New(t.Context(), db)
			assert.ErrorContains(t, err, step[1])
		}
		assert.Equal(t, []string{"kept"}, column(t, db, `SELECT id FROM toolgen_approvals`))
	})
}

func TestAMissingOrClosedDatabaseIsAnError(t *testing.T) {
	_, err := sqlstore.New(t.Context(), nil)
	require.ErrorContains(t, err, "needs a database")

	db := newSQLite(t, "").connect(t)
	store := storeIn(t, db)
	require.NoError(t, db.Close())
	_, newErr := sqlstore.New(t.Context(), db)
	_, _, getErr := store.Get(t.Context(), "a")
	_, putErr := store.Put(t.Context(), record("a", 1))
	_, listErr := store.List(t.Context(), tool.RecordQuery{Limit: 1})
	_, deleteErr := store.Delete(t.Context(), time.Now())
	for _, err := range []error{newErr, getErr, putErr, listErr, deleteErr} {
		assert.ErrorContains(t, err, "database is closed")
	}
}

func TestALateWriteMissesANewRecordWithTheSameID(t *testing.T) {
	store := newSQLite(t, "").store(t)
	renewed := record("a", 1)
	renewed.Expires = renewed.Expires.Add(time.Hour)
	put(t, store, renewed)
	stored, err := store.Put(t.Context(), record("a", 2))
	require.NoError(t, err)
	assert.False(t, stored)
}

// The benchmark shows what this is worth; the plans show it without a clock.
func TestEachStatementSearchesAnIndex(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		db := d.connect(t)
		var plan string
		store := storeIn(t, d.intercepted(t, func(query string, named []driver.NamedValue, run func() error) error {
			if len(named) > 0 {
				var args []any
				for _, arg := range named {
					args = append(args, arg.Value)
				}
				explain := map[string]string{"sqlite": "EXPLAIN QUERY PLAN ", "pgx": "EXPLAIN "}[d.driver]
				plan = strings.Join(column(t, db, explain+query, args...), "\n")
			}
			return run()
		}))
		fill(t, store, db, 10_000)
		check := func(index string, err error) {
			t.Helper()
			require.NoError(t, err)
			assert.Regexp(t, `(SEARCH .* INDEX|Index Scan using) (`+index+`)`, plan)
			assert.NotRegexp(t, `Sort|TEMP B-TREE`, plan)
		}
		const primaryKey = "toolgen_approvals_pkey|sqlite_autoindex"
		_, _, err := store.Get(t.Context(), "a")
		check(primaryKey, err)
		_, err = store.Put(t.Context(), record("a", 2))
		check(primaryKey+"|toolgen_approvals_by_expiry", err)
		_, err = tool.ListApprovals(t.Context(), store, tool.RecordQuery{Limit: 10})
		check("toolgen_approvals_by_expiry", err)
		_, err = tool.ListApprovals(t.Context(), store, tool.RecordQuery{Limit: 10, OnlyWaiting: true})
		check("toolgen_approvals_waiting", err)
	})
}
