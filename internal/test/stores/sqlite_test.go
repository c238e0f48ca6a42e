//go:build unix

package stores

import (
	"context"
	"database/sql/driver"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/sqlstore"
	"github.com/toolgen/toolgen/runtime/storetest"
)

func TestSQLitePassesTheSuite(t *testing.T) {
	for name, options := range map[string]string{
		"no busy timeout": "",
		"WAL":             "_pragma=journal_mode(WAL)&_pragma=synchronous(NORMAL)",
		"busy timeout":    "_pragma=journal_mode(WAL)&_pragma=busy_timeout(5000)",
		"shared cache":    "cache=shared",
	} {
		t.Run(name, func(t *testing.T) {
			d := newSQLite(t, options)
			assert.NoError(t, storetest.TestStore(t.Context(), d.store(t), d.store(t)))
		})
	}
}

func TestSQLiteInMemoryNeedsAPoolOfOne(t *testing.T) {
	db := database{"sqlite", ":memory:"}.connect(t)
	_, err := sqlstore.New(t.Context(), db)
	require.ErrorContains(t, err, "SetMaxOpenConns(1)")

	db.SetMaxOpenConns(1)
	assert.NoError(t, storetest.TestStore(t.Context(), storeIn(t, db)))
}

func TestSQLiteSyncsEachPutAndRestoresTheSetting(t *testing.T) {
	db := newSQLite(t, "_pragma=synchronous(OFF)").connect(t)
	db.SetMaxOpenConns(1)
	store := storeIn(t, db)
	execute(t, db, `CREATE TABLE levels (level);
		CREATE TRIGGER on_insert AFTER INSERT ON toolgen_approvals BEGIN INSERT INTO levels SELECT * FROM pragma_synchronous; END;
		CREATE TRIGGER on_update AFTER UPDATE ON toolgen_approvals BEGIN INSERT INTO levels SELECT * FROM pragma_synchronous; END`)
	put(t, store, record("a", 1))
	put(t, store, record("a", 2))
	assert.Equal(t, []string{"2", "2"}, column(t, db, `SELECT level FROM levels`))
	assert.Equal(t, []string{"0"}, column(t, db, `PRAGMA synchronous`))
}

func TestALockedFileIsWaitedForUntilTheContextEnds(t *testing.T) {
	d := newSQLite(t, "")
	onBusy := func() {}
	store := storeIn(t, d.intercepted(t, func(_ string, _ []driver.NamedValue, run func() error) error {
		err := run()
		if err != nil {
			onBusy()
		}
		return err
	}))
	other := d.connect(t)
	other.SetMaxOpenConns(1)
	execute(t, other, `BEGIN EXCLUSIVE`)

	ctx, cancel := context.WithCancel(t.Context())
	onBusy = cancel
	_, err := store.Put(ctx, record("a", 1))
	require.ErrorIs(t, err, context.Canceled)

	onBusy = func() { execute(t, other, `COMMIT`) }
	put(t, store, record("a", 1))
}
