//go:build unix

package stores

import (
	"database/sql/driver"
	"io"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/test/postgres"
	"github.com/toolgen/toolgen/runtime/sqlstore"
	"github.com/toolgen/toolgen/runtime/storetest"
)

var postgresDrivers = []string{"pgx", "postgres"} // The second is lib/pq.

func TestPostgresPassesTheSuite(t *testing.T) {
	server := postgres.Start(t)
	for name, c := range map[string]struct {
		driver, settings, options string
		connections               int
	}{
		"pgx":                    {driver: "pgx"},
		"pq":                     {driver: "postgres"},
		"one connection":         {driver: "pgx", connections: 1},
		"pgx, serializable":      {driver: "pgx", settings: "default_transaction_isolation=serializable"},
		"pq, serializable":       {driver: "postgres", settings: "default_transaction_isolation=serializable"},
		"pgx, for a pooler":      {driver: "pgx", settings: "default_query_exec_mode=exec"},
		"pgx, simple protocol":   {driver: "pgx", settings: "default_query_exec_mode=simple_protocol"},
		"pq, for a pooler":       {driver: "postgres", settings: "binary_parameters=yes"},
		"a language's collation": {driver: "pgx", options: "TEMPLATE template0 LOCALE_PROVIDER icu ICU_LOCALE 'en'"},
		"no encoding":            {driver: "postgres", options: "TEMPLATE template0 ENCODING 'SQL_ASCII'"},
	} {
		t.Run(name, func(t *testing.T) {
			admin := database{"pgx", server.DSN()}.connect(t)
			const hasICU = `SELECT current_setting('server_version_num')::int >= 150000 AND EXISTS (SELECT FROM pg_collation WHERE collprovider = 'i')`
			if name == "a language's collation" && column(t, admin, hasICU)[0] != "true" {
				t.Skip("this PostgreSQL cannot give a database an ICU collation")
			}
			d := newPostgres(t, server, c.options).with(c.driver, c.settings)
			db := d.connect(t)
			db.SetMaxIdleConns(8)
			db.SetMaxOpenConns(c.connections)
			replica := d.connect(t)
			replica.SetMaxIdleConns(8)
			assert.NoError(t, storetest.TestStore(t.Context(), storeIn(t, db), storeIn(t, replica)))
		})
	}

	t.Run("a user who cannot create tables", func(t *testing.T) {
		d := newPostgres(t, server, "")
		admin, limited := d.connect(t), d.with("pgx", "user=limited").connect(t)
		execute(t, admin, `CREATE USER limited; REVOKE CREATE ON SCHEMA public FROM PUBLIC`)
		limited.SetMaxOpenConns(1) // A transaction that was left open would fail all that follows.
		_, err := sqlstore.New(t.Context(), limited)
		require.ErrorContains(t, err, "creating or upgrading the tables")

		storeIn(t, admin)
		execute(t, admin, `GRANT SELECT ON toolgen_approvals_version TO limited;
			GRANT SELECT, INSERT, UPDATE, DELETE ON toolgen_approvals TO limited`)
		assert.NoError(t, storetest.TestStore(t.Context(), storeIn(t, limited)))
	})

	t.Run("a schema of its own", func(t *testing.T) {
		d := newPostgres(t, server, "")
		put(t, d.store(t), record("in public", 1))
		execute(t, d.connect(t), `CREATE SCHEMA billing`)
		assert.NoError(t, storetest.TestStore(t.Context(), d.with("pgx", "search_path=billing").store(t)))
	})

	t.Run("an encoding that cannot hold every call is refused", func(t *testing.T) {
		_, err := sqlstore.New(t.Context(), newPostgres(t, server, "TEMPLATE template0 ENCODING 'LATIN1'").connect(t))
		assert.ErrorContains(t, err, "encoding is LATIN1")
	})
}

// With these settings, a commit that did not ask to be written is in the server's memory when it crashes.
func TestAPutSurvivesACrashAndThePoolRecovers(t *testing.T) {
	server := postgres.Start(t, "synchronous_commit=off", "wal_writer_delay=10s")
	for _, driver := range postgresDrivers {
		db := database{driver, server.DSN()}.connect(t)
		store := storeIn(t, db)
		for revision := 1; revision <= 2; revision++ {
			put(t, store, record(driver, revision))
			require.Equal(t, []string{"off"}, column(t, db, `SHOW synchronous_commit`), "the application's setting is left alone")
			server.Crash()
			server.Recover()
			got, _, err := store.Get(t.Context(), driver)
			require.NoError(t, err)
			require.Equal(t, record(driver, revision), got)
		}
	}
}

func TestAPutWhoseConnectionIsLost(t *testing.T) {
	var lose func(run func() error)
	d := database{"postgres", postgres.Start(t).DSN()}
	store := storeIn(t, d.intercepted(t, func(_ string, _ []driver.NamedValue, run func() error) error {
		if lose == nil {
			return run()
		}
		lose(run)
		lose = nil
		return io.ErrUnexpectedEOF
	}))
	for revision := 1; revision <= 2; revision++ {
		t.Run("revision "+strconv.Itoa(revision), func(t *testing.T) {
			lose = func(func() error) {}
			put(t, store, record("never sent", revision))

			lose = func(run func() error) { require.NoError(t, run()) }
			stored, err := store.Put(t.Context(), record("committed", revision))
			assert.False(t, stored, "an equal write of another process would look the same")
			assert.ErrorIs(t, err, io.ErrUnexpectedEOF, "false alone would say that nothing was changed")
		})
	}
}
