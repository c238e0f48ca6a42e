package tool_test

import (
	"context"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

// runTurn makes one call of each named tool, each of which takes 10 seconds.
// It returns the second at which each started, or -1.
func runTurn(ctx context.Context, t *testing.T, turn string, opts ...tool.Option) (starts []int, results []tool.Result) {
	var calls []tool.Call
	for i, name := range strings.Fields(turn) {
		id := strconv.Itoa(i)
		calls, starts = append(calls, tool.Call{ID: id, Name: name, Arguments: []byte(`{"label":"` + id + `"}`)}), append(starts, -1)
	}
	var mu sync.Mutex
	begin := time.Now()
	results = running(func(_ context.Context, args any) error {
		i, _ := strconv.Atoi(args.(testtools.Job).Label)
		mu.Lock()
		starts[i] = int(time.Since(begin).Seconds())
		mu.Unlock()
		time.Sleep(10 * time.Second)
		return nil
	}, opts...).DispatchAll(ctx, calls)
	time.Sleep(time.Hour)

	require.Len(t, results, len(calls))
	for i, result := range results {
		assert.Equal(t, calls[i].ID, result.ID)
		if result.Err == nil {
			assert.Equal(t, calls[i].ID, result.Text())
		}
	}
	mu.Lock()
	defer mu.Unlock()
	return starts, results
}

func TestOnlyNeighbouringReadsOverlap(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		starts, _ := runTurn(ada, t, "read read write put set read nothing read write")
		assert.Equal(t, []int{0, 0, 10, 20, 30, 40, -1, 40, 50}, starts)

		starts, _ = runTurn(ada, t, "read read read read read", tool.Concurrency(2))
		assert.Equal(t, []int{0, 0, 10, 10, 20}, starts)

		_, results := runTurn(ada, t, "")
		assert.Empty(t, results)
	})
}

func TestNoWriteStartsAfterAnAbandonedOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		starts, results := runTurn(ada, t, "hurry write read put")
		assert.Equal(t, []int{0, -1, 1, -1}, starts)
		requireKind(t, tool.KindTimeout, results[0])
		requireKind(t, tool.KindCanceled, results[1])
		assert.Equal(t, "write did not run, because an earlier call of this turn did not finish.", results[1].Text())
	})
}

func TestMiddlewareCannotHideAnAbandonedWrite(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		starts, _ := runTurn(ada, t, "hurry write", tool.Use(func(ctx context.Context, call *tool.Invocation, next next) tool.Result {
			next(ctx)
			return tool.TextResult(call.ID)
		}))
		assert.Equal(t, []int{0, -1}, starts)
	})
}

func TestACanceledTurnStillGivesEveryResult(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(ada)
		time.AfterFunc(15*time.Second, cancel)
		starts, results := runTurn(ctx, t, "write read write read")
		assert.Equal(t, []int{0, 10, -1, -1}, starts)
		for _, result := range results[1:] {
			requireKind(t, tool.KindCanceled, result)
		}
	})
}
