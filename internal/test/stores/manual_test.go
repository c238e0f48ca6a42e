//go:build unix

package stores

import (
	"context"
	"database/sql"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/test/postgres"
	"github.com/toolgen/toolgen/runtime/sqlstore"
	"github.com/toolgen/toolgen/runtime/storetest"
	"github.com/toolgen/toolgen/runtime/tool"
)

// The code of docs/stores.md.

func newDispatcher(ctx context.Context, tools tool.Set) (*tool.Dispatcher, error) {
	db, err := sql.Open("pgx", os.Getenv("DATABASE_URL")) // import _ "github.com/jackc/pgx/v5/stdlib"
	if err != nil {
		return nil, err
	}
	store, err := sqlstore.New(ctx, db)
	if err != nil {
		return nil, err
	}
	return tool.NewDispatcher(tools, tool.KeepApprovals(store)), nil
}

func openStore(ctx context.Context) (tool.Store, error) {
	db, err := sql.Open("sqlite", "file:approvals.db?_pragma=journal_mode(WAL)") // import _ "modernc.org/sqlite"
	if err != nil {
		return nil, err
	}
	return sqlstore.New(ctx, db)
}

func TestTheManualOnPostgres(t *testing.T) {
	t.Setenv("DATABASE_URL", postgres.Start(t).DSN())
	asks, err := newDispatcher(t.Context(), refundTool(t))
	require.NoError(t, err)
	answers, err := newDispatcher(t.Context(), refundTool(t))
	require.NoError(t, err)
	assert.Equal(t, `{"cents":5}`, answers.Resume(t.Context(), ask(t, asks, `{"cents":5}`)).Text())
}

func TestTheManualOnSQLite(t *testing.T) {
	t.Chdir(t.TempDir())
	ctx := t.Context()
	store, err := openStore(ctx)
	require.NoError(t, err)
	replica, err := openStore(ctx)
	require.NoError(t, err)
	if err := storetest.TestStore(t.Context(), store, replica); err != nil {
		t.Fatal(err)
	}

	for id, days := range map[string]int{"old": -91, "recent": -89} {
		put(t, store, tool.Record{ID: id, Revision: 1, Expires: time.Now().AddDate(0, 0, days), Data: "{}"})
	}
	removed, err := store.Delete(ctx, time.Now().AddDate(0, 0, -90))
	require.NoError(t, err)
	assert.Equal(t, 1, removed)
}
