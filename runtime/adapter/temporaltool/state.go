package temporaltool

import (
	"runtime"
	"sync"
	"weak"

	"go.temporal.io/sdk/workflow"
)

// state is what every [Dispatcher] shares in one pass through a workflow's code. The
// workflow's coroutines take turns, so it needs no lock, and a replay builds it afresh.
type state struct {
	pass    workflow.ReceiveChannel // stands for the pass; nothing is sent on it
	serving bool                    // the query and the updates have their handlers
	waiting []*waiter
	sending int // bytes of the activities that have not ended

	upgraded     bool // see upgrade
	upgradeTries int
}

// states maps a weak.Pointer[workflow.Info] to a weak.Pointer[state]; it is the
// workflow's handlers that keep a state alive. A workflow has one handler of each
// name, and the SDK's only storage for it is a context that callers would have to
// pass along, where forgetting to would hide approvals.
//
// An entry goes when the SDK lets go of the Info. A worker does so when the run leaves its cache. The
// test environment seldom does, since it leaves a timer running for the run's timeout of ten years.
var states sync.Map

// addCleanup is a variable so that a test need not wait for the garbage collector.
var addCleanup = runtime.AddCleanup[workflow.Info, any]

func stateOf(ctx workflow.Context) *state {
	// A worker whose cache is stale replays with the same Info, but with new signal channels.
	options := workflow.SignalChannelOptions{Description: "Reserved. To answer an approval, use an update."}
	return findState(workflow.GetInfo(ctx), workflow.GetSignalChannelWithOptions(ctx, "toolgen_reserved", options))
}

//workflowcheck:ignore No two passes share a state.
func findState(info *workflow.Info, pass workflow.ReceiveChannel) *state {
	key := weak.Make(info)
	if entry, found := states.Load(key); !found {
		addCleanup(info, states.Delete, key)
	} else if s := entry.(weak.Pointer[state]).Value(); s != nil && s.pass == pass {
		return s
	}
	s := &state{pass: pass}
	states.Store(key, weak.Make(s))
	return s
}

// reserve waits until size more bytes may be sent, or ctx is canceled. Activities
// that start together go to the server in one message, which has a size limit of its own.
func (s *state) reserve(ctx workflow.Context, size, limit int) (release func()) {
	_ = workflow.Await(ctx, func() bool { return s.sending == 0 || s.sending+size <= limit })
	s.sending += size
	return func() { s.sending -= size }
}
