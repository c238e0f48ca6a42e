package temporaltool

import (
	"runtime"
	"testing"
	"weak"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/workflow"

	"github.com/toolgen/toolgen/runtime/tool"
)

func TestAReplayWithTheSameInfoStartsAfresh(t *testing.T) {
	require.NoError(t, newRig(t, tool.Set{}).execute(func(ctx workflow.Context) error {
		first := stateOf(ctx)
		assert.Same(t, first, stateOf(workflow.WithValue(ctx, idempotencyKey{}, "")))
		assert.NotSame(t, first, findState(workflow.GetInfo(ctx), workflow.NewChannel(ctx)))
		assert.Empty(t, workflow.GetUnhandledSignalNames(ctx))
		return nil
	}))
}

func TestStateEndsWithItsRun(t *testing.T) {
	cleanups := map[*workflow.Info][]func(){}
	original := addCleanup
	t.Cleanup(func() { addCleanup = original })
	addCleanup = func(info *workflow.Info, cleanup func(any), arg any) (none runtime.Cleanup) {
		assert.Equal(t, weak.Make(info), arg, "the cleanup does not keep the run alive")
		cleanups[info] = append(cleanups[info], func() { cleanup(arg) })
		return none
	}

	var info *workflow.Info
	require.NoError(t, newRig(t, tool.Set{}).execute(func(ctx workflow.Context) error {
		info = workflow.GetInfo(ctx)
		_, err := Dispatcher{}.DispatchAll(ctx, nil)
		findState(info, workflow.NewChannel(ctx)) // a replay
		return err
	}))
	entry, _ := states.Load(weak.Make(info))
	assert.IsType(t, weak.Pointer[state]{}, entry, "nor does the entry")

	require.Len(t, cleanups[info], 1)
	cleanups[info][0]()
	_, kept := states.Load(weak.Make(info))
	assert.False(t, kept)
}
