package tool_test

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/runtime/tool"
)

func TestWaitForToolsReturnsALateResult(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var ended error
		store := tool.MemoryStore()
		d := running(func(ctx context.Context, _ any) error {
			time.Sleep(2 * time.Hour)
			ended = ctx.Err()
			return nil
		}, tool.WaitForTools(), tool.DefaultTimeout(time.Hour), tool.MaxRunning(1), tool.KeepApprovals(store))

		assert.Equal(t, "a", d.Dispatch(ada, call("write", `{"label":"a"}`)).Text())
		assert.Equal(t, context.DeadlineExceeded, ended, "nobody has asked for Done, and the context has ended all the same")

		p := askRefund(t, d)
		canceled, cancel := context.WithTimeout(ada, time.Minute)
		defer cancel()
		assert.JSONEq(t, refundReceipt, d.Resume(canceled, p).Text())
		assert.Equal(t, tool.StateFinished, recordOf(t, store, p.ID).State)
	})
}

func TestWaitForToolsKnowsTheContextsError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := running(func(ctx context.Context, _ any) error {
			<-ctx.Done()
			return fmt.Errorf("saving: %w", ctx.Err())
		}, tool.WaitForTools(), tool.DefaultTimeout(time.Hour))
		results := d.DispatchAll(ada, []tool.Call{call("write", `{}`), call("write", `{}`)})
		requireKind(t, tool.KindTimeout, results[0])
		assert.True(t, results[0].Err.MayHaveTakenEffect)
		requireKind(t, tool.KindCanceled, results[1])
		assert.False(t, results[1].Err.MayHaveTakenEffect)
	})
}

func TestWaitForToolsEndsTheContextAndFreesTheSlotAfterAPanic(t *testing.T) {
	var kept context.Context
	d := running(func(ctx context.Context, _ any) error { kept = ctx; panic("no") }, tool.WaitForTools(), tool.DefaultTimeout(time.Hour), tool.MaxRunning(1))
	for range 2 {
		result := d.Dispatch(ada, call("write", `{}`))
		assert.True(t, result.Err.MayHaveTakenEffect)
		assert.Equal(t, context.Canceled, kept.Err())
	}
}
