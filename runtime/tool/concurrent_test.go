package tool_test

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

// synctest.Test fails if a goroutine outlives it, which is the check for leaks.
func TestManyGoroutinesLoseNoResult(t *testing.T) {
	const goroutines, rounds = 64, 10
	kinds := []struct {
		name, arguments string // # stands for the call's ID
		kind            tool.Kind
	}{
		{"read", `{"label":"#"}`, ""},
		{"write", "```json\n{\"LABEL\":\"\\u0020#\",}\n```", ""},
		{"submit", `{"order_id":"#","ratio":0.3,"tags":["#","#"]}`, tool.KindInvalidArguments},
		{"read", `{"label":"#`, tool.KindInvalidArguments},
		{"#", `{}`, tool.KindUnknownTool},
		{"refund", `{"cents":1}`, tool.KindApprovalRequired},
		{"read", `{"label":"slow"}`, tool.KindTimeout},
		{"write", `{"label":"panic"}`, tool.KindPanic},
		{"write", `{"label":"exit"}`, tool.KindPanic},
		{"trip", `{"text":"panic"}`, tool.KindPanic},
		{"write", `{"label":"error"}`, tool.KindFailed},
	}
	synctest.Test(t, func(t *testing.T) {
		var seen, results atomic.Int64
		d := running(func(ctx context.Context, args any) error {
			label := args.(testtools.Job).Label
			if label == "slow" {
				time.Sleep(time.Minute)
			}
			tool.ReportProgress(ctx, 1, 1, label)
			return testtools.Spring(label)
		}, tool.DefaultTimeout(time.Second), watch(func(call *tool.Invocation) { call.JSON(); seen.Add(1) }))
		ctx := tool.WithProgress(ada, func(p tool.Progress) { assert.NotEqual(t, "slow", p.Message) })

		round := func(g, r int) {
			calls := make([]tool.Call, len(kinds))
			for i := range calls {
				id, k := fmt.Sprintf("%d-%d-%d", g, r, i), kinds[(g+i)%len(kinds)]
				calls[i] = call(strings.ReplaceAll(k.name, "#", id), strings.ReplaceAll(k.arguments, "#", id))
				calls[i].ID = id
			}
			var got []tool.Result
			if g%2 == 0 {
				got = d.DispatchAll(ctx, calls)
			} else {
				for _, c := range calls {
					got = append(got, d.Dispatch(ctx, c))
				}
			}
			for i, result := range got {
				results.Add(1)
				assert.Equal(t, calls[i].ID, result.ID)
				if want := kinds[(g+i)%len(kinds)].kind; want == "" {
					assert.Equal(t, result.ID, strings.TrimSpace(result.Text()))
				} else if assert.NotNil(t, result.Err) {
					assert.Equal(t, want, result.Err.Kind)
				}
			}
		}
		var all sync.WaitGroup
		for g := range goroutines {
			all.Go(func() {
				for r := range rounds {
					round(g, r)
				}
			})
		}
		all.Wait()
		time.Sleep(time.Minute) // The abandoned calls end.
		assert.EqualValues(t, goroutines*rounds*len(kinds), results.Load())
		assert.Equal(t, results.Load(), seen.Load())
	})
}
