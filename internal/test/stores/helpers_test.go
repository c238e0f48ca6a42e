//go:build unix

package stores

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib"
	_ "github.com/lib/pq"
	"github.com/stretchr/testify/require"
	_ "modernc.org/sqlite"

	"github.com/toolgen/toolgen/internal/test/postgres"
	"github.com/toolgen/toolgen/runtime/sqlstore"
	"github.com/toolgen/toolgen/runtime/tool"
)

// database says how to reach one.
type database struct{ driver, dsn string }

func newSQLite(t testing.TB, options string) database {
	return database{"sqlite", "file:" + filepath.Join(t.TempDir(), "approvals.db") + "?" + options}
}

var databases atomic.Int64

// newPostgres creates an empty database, with options for CREATE DATABASE.
func newPostgres(t testing.TB, server *postgres.Server, options string) database {
	name := "test" + strconv.FormatInt(databases.Add(1), 10)
	execute(t, database{"pgx", server.DSN()}.connect(t), "CREATE DATABASE "+name+" "+options)
	return database{"pgx", server.DSN() + " dbname=" + name}
}

// onBoth runs a test on an empty database of each kind.
func onBoth(t *testing.T, test func(t *testing.T, d database)) {
	t.Run("sqlite", func(t *testing.T) { test(t, newSQLite(t, "")) })
	t.Run("postgres", func(t *testing.T) { test(t, database{"pgx", postgres.Start(t).DSN()}) })
}

func (d database) isSQLite() bool { return d.driver == "sqlite" }

func (d database) with(driver, settings string) database {
	return database{driver, d.dsn + " " + settings}
}

func (d database) connect(t testing.TB) *sql.DB {
	db, err := sql.Open(d.driver, d.dsn)
	require.NoError(t, err)
	t.Cleanup(func() { _ = db.Close() }) // It fails if the test has crashed the server.
	return db
}

func (d database) store(t testing.TB) tool.Store { return storeIn(t, d.connect(t)) }

func storeIn(t testing.TB, db *sql.DB) tool.Store {
	store, err := sqlstore.New(t.Context(), db)
	require.NoError(t, err)
	return store
}

func execute(t testing.TB, db *sql.DB, statements string, args ...any) {
	t.Helper()
	_, err := db.ExecContext(t.Context(), statements, args...)
	require.NoError(t, err)
}

// column returns the last column of each row.
func column(t testing.TB, db *sql.DB, query string, args ...any) (values []string) {
	t.Helper()
	rows, err := db.QueryContext(t.Context(), query, args...)
	require.NoError(t, err)
	defer rows.Close()
	names, err := rows.Columns()
	require.NoError(t, err)
	var value string
	targets := make([]any, len(names))
	for i := range targets {
		targets[i] = &value
	}
	for rows.Next() {
		require.NoError(t, rows.Scan(targets...))
		values = append(values, value)
	}
	require.NoError(t, rows.Err())
	return values
}

func record(id string, revision int) tool.Record {
	return tool.Record{ID: id, Revision: revision, Waiting: revision == 1, Expires: time.UnixMilli(4e12).UTC(), Data: "{}"}
}

func put(t testing.TB, store tool.Store, r tool.Record) {
	t.Helper()
	stored, err := store.Put(t.Context(), r)
	require.NoError(t, err)
	require.True(t, stored)
}

// refundTool needs approval, and returns its arguments.
func refundTool(t testing.TB) tool.Set {
	set, err := tool.Dynamic(tool.Definition{Name: "refund", NeedsApproval: true},
		func(_ context.Context, arguments []byte) (tool.Result, error) { return tool.JSONResult(arguments), nil })
	require.NoError(t, err)
	return set
}

func refunds(t testing.TB, store tool.Store) *tool.Dispatcher {
	return tool.NewDispatcher(refundTool(t), tool.KeepApprovals(store), tool.ApprovalTTL(24*time.Hour))
}

func ask(t testing.TB, d *tool.Dispatcher, arguments string) tool.Pending {
	result := d.Dispatch(t.Context(), tool.Call{Name: "refund", Arguments: []byte(arguments)})
	require.NotNil(t, result.Pending, result.Text())
	return *result.Pending
}

// interceptor is given each statement, and the function that runs it.
type interceptor func(query string, args []driver.NamedValue, run func() error) error

func (d database) intercepted(t testing.TB, intercept interceptor) *sql.DB {
	db := sql.OpenDB(interceptingConnector{d.connect(t).Driver(), d.dsn, intercept})
	t.Cleanup(func() { _ = db.Close() })
	return db
}

type interceptingConnector struct {
	driver    driver.Driver
	dsn       string
	intercept interceptor
}

func (c interceptingConnector) Driver() driver.Driver { return c.driver }

func (c interceptingConnector) Connect(context.Context) (driver.Conn, error) {
	conn, err := c.driver.Open(c.dsn)
	return interceptingConn{conn, c.intercept}, err
}

type interceptingConn struct {
	driver.Conn
	intercept interceptor
}

func (c interceptingConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (result driver.Result, err error) {
	err = c.intercept(query, args, func() error {
		result, err = c.Conn.(driver.ExecerContext).ExecContext(ctx, query, args)
		return err
	})
	return result, err
}

func (c interceptingConn) QueryContext(ctx context.Context, query string, args []driver.NamedValue) (rows driver.Rows, err error) {
	err = c.intercept(query, args, func() error {
		rows, err = c.Conn.(driver.QueryerContext).QueryContext(ctx, query, args)
		return err
	})
	return rows, err
}
