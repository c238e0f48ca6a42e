package tool_test

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/internal/testtools/monitor"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestRefuseUsesTheDispatchersWords(t *testing.T) {
	s := newSpy()
	own := &tool.Error{Kind: tool.KindCanceled, Message: "Not now."}
	for want, err := range map[string]error{
		"Invalid arguments for write. Correct them and call it again:\n- /label: too odd": tool.Invalid("label", "too odd"),
		"The call of write was denied, and did not run: it is Sunday":                     errors.New("it is Sunday"),
		"Not now.": own,
	} {
		refused := call("write", "").Refuse(err).Refuse(errors.New("a later reason"))
		assert.Equal(t, want, s.Dispatch(ada, refused).Text())
	}
	assert.Empty(t, s.runs)
	assert.Nil(t, call("write", "").Refuse(nil).Refuse((*tool.Error)(nil)).Refusal)
}

func TestSettings(t *testing.T) {
	unscoped := running(nil).Set().Filter(func(def tool.Definition) bool { return def.Name == "read" })
	assert.Equal(t, tool.Settings{Concurrency: 8}, tool.NewDispatcher(unscoped).Settings())
	assert.Equal(t, tool.Settings{Concurrency: 2, HaltOnFailure: true, OnDemand: true, MaxResultBytes: 99, PerCaller: true},
		running(nil, tool.Concurrency(2), tool.HaltOnFailure(), tool.OnDemand(nil), tool.MaxResultBytes(99)).Settings())

	withEnum := monitor.NewTools().Filter(func(def tool.Definition) bool { return def.Scopes == nil })
	assert.True(t, tool.NewDispatcher(withEnum).Settings().PerCaller)
}

func TestDeferredDefinitionsSayNothingOfCallTool(t *testing.T) {
	listed, hidden := running(nil, allButRead).DeferredDefinitions(ada)
	require.Equal(t, []string{"read", tool.SearchToolsName}, names(listed))
	assert.NotContains(t, listed[1].Description, tool.CallToolName)
	assert.Contains(t, names(hidden), "write")

	listed, hidden = running(nil).DeferredDefinitions(ada)
	assert.Equal(t, running(nil).Definitions(ada), listed)
	assert.Nil(t, hidden)
}

func TestCanonicalArgumentsAreThoseOfThePending(t *testing.T) {
	s, refund := newSpy(), call("pay_back", `{"cents": "5"}`)
	arguments, ok := s.CanonicalArguments(ada, refund)
	assert.True(t, ok)
	assert.Equal(t, s.Dispatch(ada, refund).Pending.Arguments, arguments)

	for _, refused := range []tool.Call{call("refund", `{}`), call("audit_books", ""), call("nothing", "")} {
		_, ok = s.CanonicalArguments(ada, refused)
		assert.False(t, ok, refused.Name)
	}
	assert.Empty(t, s.runs)
}

func TestABatchRunsAWriteAloneWhenItsCallsComeAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var (
			batch        tool.Batch
			callers      sync.WaitGroup
			inside, most atomic.Int32
		)
		body := func(context.Context, any) error {
			most.Store(max(most.Load(), inside.Add(1)))
			defer inside.Add(-1)
			time.Sleep(time.Second)
			return nil
		}
		start := time.Now()
		for _, name := range []string{"read", "read", "write", "put", "read"} {
			callers.Go(func() { assert.Nil(t, batch.Dispatch(ada, running(body), call(name, "")).Err) })
			synctest.Wait()
		}
		callers.Wait()
		assert.Equal(t, 4*time.Second, time.Since(start), "only the first two overlap")
		assert.EqualValues(t, 2, most.Load())
	})
}

func TestAResumeThatABatchRefusesLeavesTheApproval(t *testing.T) {
	s := newSpy(tool.HaltOnFailure(), tool.SingleUse(nil))
	p := *s.Dispatch(ada, call("refund", `{"cents":5}`)).Pending
	var halted, fresh tool.Batch
	halted.Dispatch(ada, s.Dispatcher, call("write", `{`))
	abandoned, failed := halted.Halted()
	assert.False(t, abandoned)
	assert.True(t, failed)

	requireKind(t, tool.KindCanceled, halted.Resume(ada, s.Dispatcher, p))
	requireKind(t, tool.KindDenied, new(tool.Batch).Resume(as("eve"), s.Dispatcher, p))
	assert.Empty(t, s.runs)
	assert.Nil(t, fresh.Resume(ada, s.Dispatcher, p).Err)
	requireKind(t, tool.KindDenied, fresh.Resume(ada, s.Dispatcher, p))
	assert.Len(t, s.runs, 1)
}

func TestABatchKnowsWhetherAToolHasStarted(t *testing.T) {
	cached := tool.Use(func(context.Context, *tool.Invocation, func(context.Context) tool.Result) tool.Result {
		return tool.TextResult("cached")
	})
	hidden := tool.Use(func(ctx context.Context, _ *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		next(ctx)
		return tool.Result{Err: &tool.Error{Kind: tool.KindDenied}}
	})
	var batch tool.Batch
	batch.Dispatch(ada, running(nil), call("write", `{`))
	batch.Dispatch(ada, running(nil), call("refund", `{"cents":5}`))
	batch.Dispatch(ada, running(nil, cached), call("write", ""))
	assert.False(t, batch.Started())
	batch.Dispatch(ada, running(nil, hidden), call("write", ""))
	assert.True(t, batch.Started())
}

func TestABatchGoesOnOnceTheWriteThatHaltedItIsResumed(t *testing.T) {
	refund, write := call("refund", `{"cents":5}`), call("write", "")
	s := newSpy(tool.HaltOnFailure(), tool.Use(func(ctx context.Context, _ *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		return next(ctx)
	}))
	var batch tool.Batch
	p := *batch.Dispatch(ada, s.Dispatcher, refund).Pending
	require.Nil(t, batch.Dispatch(ada, s.Dispatcher, call("read", "")).Err)
	requireKind(t, tool.KindDenied, new(tool.Batch).Resume(as("eve"), s.Dispatcher, p))
	require.Nil(t, batch.Resume(ada, s.Dispatcher, p).Err)
	require.Nil(t, batch.Dispatch(ada, s.Dispatcher, write).Err)

	for name, between := range map[string]func(*tool.Batch, tool.Pending){
		"another write is refused":                    func(b *tool.Batch, _ tool.Pending) { b.Dispatch(ada, s.Dispatcher, write) },
		"another call is resumed":                     func(b *tool.Batch, _ tool.Pending) { b.Resume(ada, s.Dispatcher, p) },
		"it fails on a dispatcher that does not halt": func(b *tool.Batch, own tool.Pending) { b.Resume(as("eve"), running(nil), own) },
		"its own resume fails":                        func(b *tool.Batch, own tool.Pending) { b.Resume(as("eve"), s.Dispatcher, own) },
	} {
		var batch tool.Batch
		own, runs := *batch.Dispatch(ada, s.Dispatcher, refund).Pending, len(s.runs)
		between(&batch, own)
		requireKind(t, tool.KindCanceled, batch.Resume(ada, s.Dispatcher, own))
		requireKind(t, tool.KindCanceled, batch.Dispatch(ada, s.Dispatcher, write))
		assert.Len(t, s.runs, runs, name)
	}
}

func TestABatchStaysHaltedAtAWriteWhoseInnerCallWaits(t *testing.T) {
	var d *tool.Dispatcher
	d = running(func(ctx context.Context, args any) error {
		if _, isJob := args.(testtools.Job); isJob {
			return d.Dispatch(ctx, call("refund", `{"cents":1}`)).Err
		}
		return nil
	}, tool.HaltOnFailure())
	var batch, plain tool.Batch
	requireKind(t, tool.KindCanceled, batch.Resume(ada, d, *batch.Dispatch(ada, d, call("write", "")).Pending))
	require.Nil(t, plain.Resume(ada, d, *plain.Dispatch(ada, d, call("refund", `{"cents":1}`)).Pending).Err)
}
