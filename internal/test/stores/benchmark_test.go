//go:build unix

package stores

import (
	"database/sql"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/test/postgres"
	"github.com/toolgen/toolgen/runtime/tool"
)

const pageSize = 100

// fill adds n records that a list of the waiting ones must get past: half expired unanswered, and half answered but not yet
// expired. A page of waiting ones comes after them. It returns a query for the middle of the history. db is nil for a store in memory.
func fill(t testing.TB, store tool.Store, db *sql.DB, n int) (middle tool.RecordQuery) {
	d := refunds(t, store)
	var waiting tool.Pending
	for range pageSize {
		waiting = ask(t, d, `{"cents":250}`)
	}
	finished := ask(t, d, `{"cents":250}`)
	require.Nil(t, d.Resume(t.Context(), finished).Err)

	random, now := rand.New(rand.NewPCG(1, 2)), time.Now().Truncate(time.Millisecond)
	var records []tool.Record
	for id, start := range map[string]time.Time{waiting.ID: now.Add(-time.Hour), finished.ID: now.Add(time.Hour)} {
		r, _, err := store.Get(t.Context(), id)
		require.NoError(t, err)
		for i := range n / 2 {
			r.ID, r.Revision = strconv.FormatUint(random.Uint64(), 36)+"-"+strconv.FormatUint(random.Uint64(), 36), 1
			r.Expires = start.Add(time.Duration(i) * time.Millisecond)
			records = append(records, r)
		}
	}
	for batch := range slices.Chunk(records, 1000) {
		putAll(t, store, db, batch)
	}
	return tool.RecordQuery{AfterExpires: now}
}

// putAll uses one statement, since a commit for each record would take minutes.
func putAll(t testing.TB, store tool.Store, db *sql.DB, records []tool.Record) {
	if db == nil {
		for _, r := range records {
			put(t, store, r)
		}
		return
	}
	rows := make([]string, len(records))
	for i, r := range records {
		rows[i] = fmt.Sprintf(`('%s', %d, %t, %d, '%s')`, r.ID, r.Revision, r.Waiting, r.Expires.UnixMilli(), r.Data)
	}
	execute(t, db, `INSERT INTO toolgen_approvals (id, revision, waiting, expires_ms, data) VALUES `+strings.Join(rows, ","))
}

func BenchmarkSize(b *testing.B) {
	b.Run("memory", func(b *testing.B) {
		compareSizes(b, func() (tool.Store, *sql.DB) { return tool.MemoryStore(), nil })
	})
	open := func(b *testing.B, d database) (tool.Store, *sql.DB) {
		db := d.connect(b)
		return storeIn(b, db), db
	}
	b.Run("sqlite", func(b *testing.B) {
		compareSizes(b, func() (tool.Store, *sql.DB) { return open(b, newSQLite(b, "_pragma=journal_mode(WAL)")) })
	})
	b.Run("postgres", func(b *testing.B) {
		server := postgres.Start(b, "fsync=on")
		compareSizes(b, func() (tool.Store, *sql.DB) { return open(b, newPostgres(b, server, "")) })
	})
}

// compareSizes times each operation on a small and a large store in turn, so that the machine's load falls on both alike.
// It reports the median for the small one, and the large one's as a ratio to that. The number of samples is fixed, since answering adds records.
func compareSizes(b *testing.B, open func() (tool.Store, *sql.DB)) {
	const samples = 200
	type sized struct {
		store      tool.Store
		dispatcher *tool.Dispatcher
		middle     tool.RecordQuery
	}
	list := func(s sized, q tool.RecordQuery) time.Duration {
		start := time.Now()
		page, err := tool.ListApprovals(b.Context(), s.store, q)
		elapsed := time.Since(start)
		require.NoError(b, err)
		require.Len(b, page, pageSize)
		return elapsed
	}
	operations := map[string]func(sized) time.Duration{
		"waiting": func(s sized) time.Duration { return list(s, tool.RecordQuery{OnlyWaiting: true}) },
		"history": func(s sized) time.Duration { return list(s, s.middle) },
		"answer": func(s sized) time.Duration {
			pending, start := ask(b, s.dispatcher, `{"cents":250}`), time.Now()
			result := s.dispatcher.Resume(b.Context(), pending)
			elapsed := time.Since(start)
			require.Nil(b, result.Err)
			return elapsed
		},
	}
	times := map[string]*[2][]time.Duration{"waiting": {}, "history": {}, "answer": {}}
	for b.Loop() {
		var stores [2]sized
		for i, n := range []int{1000, 100_000} {
			store, db := open()
			stores[i] = sized{store, refunds(b, store), fill(b, store, db, n)}
		}
		for name, operation := range operations {
			for sample := range 2 * samples {
				i := (sample + 1) / 2 % 2 // small, large, large, small, so that neither always goes first
				times[name][i] = append(times[name][i], operation(stores[i]))
			}
		}
	}
	b.ReportMetric(0, "ns/op") // That would be the time to fill the stores.
	for name, both := range times {
		b.ReportMetric(median(both[0])/1000, name+"-µs")
		b.ReportMetric(median(both[1])/median(both[0]), name+"-ratio")
	}
}

func median(times []time.Duration) float64 {
	slices.Sort(times)
	return float64(times[len(times)/2])
}
