//go:build unix

package stores

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/tool"
)

// If a test here fails, mend the code or add a migration. Never change the samples: internal/test/frozen has their checksums.

func readSample(t *testing.T, path string) string {
	content, err := os.ReadFile("../../../testdata/" + path)
	require.NoError(t, err)
	return string(content)
}

func loadTables1(t *testing.T, d database) {
	tables := map[string]string{"sqlite": "sqlite.sql", "pgx": "postgres.sql"}[d.driver]
	execute(t, d.connect(t), readSample(t, "tables1/"+tables)+readSample(t, "tables1/rows.sql"))
}

func TestTablesOfVersion1StillWork(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		loadTables1(t, d)
		ctx, store := tool.WithPrincipal(t.Context(), "customer-1"), d.store(t)
		all, err := tool.ListApprovals(ctx, store, tool.RecordQuery{})
		require.NoError(t, err)
		require.Len(t, all, 14)
		waiting, err := tool.ListApprovals(ctx, store, tool.RecordQuery{OnlyWaiting: true})
		require.NoError(t, err)
		require.Len(t, waiting, 1)
		assert.Equal(t, `{"order":"waiting"}`, waiting[0].Pending.Arguments)

		dispatcher, states := refunds(t, store), map[tool.ApprovalState]int{}
		for _, a := range all {
			var arguments struct{ Order string } // the name of its sample in record1
			require.NoError(t, json.Unmarshal([]byte(a.Pending.Arguments), &arguments))
			r, _, err := store.Get(ctx, a.Pending.ID)
			require.NoError(t, err)
			assert.Equal(t, readSample(t, "record1/"+arguments.Order+".json"), r.Data)

			states[a.State]++
			switch text := dispatcher.Resume(ctx, a.Pending).Text(); a.State {
			case tool.StateWaiting:
				assert.Equal(t, a.Pending.Arguments, text)
				answered, _, err := tool.FindApproval(ctx, store, a.Pending.ID)
				require.NoError(t, err)
				assert.Equal(t, tool.StateFinished, answered.State)
			case tool.StateExpired:
				assert.Contains(t, text, "expired")
				assert.Contains(t, text, "denied")
			case tool.StateStarted:
				assert.Contains(t, text, "may have taken effect")
			default:
				assert.Equal(t, a.Outcome.Text(), text)
			}
		}
		assert.Equal(t, map[tool.ApprovalState]int{
			tool.StateWaiting: 1, tool.StateExpired: 1, tool.StateStarted: 1, tool.StateDeclined: 2, tool.StateFinished: 9,
		}, states)
	})
}

// This fails if a migration is edited, which would leave users' databases behind.
func TestTablesOfVersion1BecomeTheSameAsNewOnes(t *testing.T) {
	onBoth(t, func(t *testing.T, d database) {
		db := d.connect(t)
		describe := func() []string {
			storeIn(t, db)
			if d.isSQLite() {
				return column(t, db, `SELECT replace(sql, char(9), '') FROM sqlite_master WHERE sql NOT NULL ORDER BY name`)
			}
			return column(t, db, `SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' UNION
				SELECT concat_ws(' ', table_name, column_name, data_type, collation_name, is_nullable)
				FROM information_schema.columns WHERE table_schema = 'public' ORDER BY 1`)
		}
		created := describe()
		require.NotEmpty(t, created)
		execute(t, db, `DROP TABLE toolgen_approvals; DROP TABLE toolgen_approvals_version`)
		loadTables1(t, d)
		assert.Equal(t, created, describe())
	})
}
