package tooltest

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/toolgen/toolgen/runtime/internal/message"
	"github.com/toolgen/toolgen/runtime/tool"
)

// patience is how long a tool with no timeout may take, and how far past its timeout another may go under tool.WaitForTools.
const patience = 10 * time.Second

// outcome is what came of one call.
type outcome struct {
	arguments string
	ran       bool
	err       *tool.Error
	fault     string // what the tool did wrong, as in "panicked"; empty if nothing
}

func (o outcome) hasSameFault(other outcome) bool {
	return o.fault == other.fault && panicSite(o.err.Stack) == panicSite(other.err.Stack)
}

const panicked, timedOut = "panicked", "timed out"

// calls numbers the calls, since the same ID twice might be taken for a retry.
var calls atomic.Uint64

func (s *subject) call(ctx context.Context, arguments string) outcome {
	call := tool.Call{ID: fmt.Sprint("tooltest_", calls.Add(1)), Name: s.name, Arguments: []byte(arguments)}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	// A goroutine, so that a tool that never returns is reported with its call.
	done := make(chan tool.Result, 1)
	var batch tool.Batch // It knows whether the tool has started.
	go func() {
		result := batch.Dispatch(ctx, s.dispatcher, call)
		// One that the tool has passed on is for another dispatcher's tool, which nobody has named.
		if result.Pending != nil && !batch.Started() {
			result = batch.Resume(ctx, s.dispatcher, *result.Pending)
		}
		done <- result
	}()
	out := outcome{arguments: arguments}
	select {
	case result := <-done:
		out.err, out.fault = result.Err, s.faultIn(result.Err)
	case <-time.After(s.timeout + patience):
		out.err, out.fault = &tool.Error{Message: fmt.Sprint("no result after ", s.timeout+patience)}, timedOut
	}
	out.ran = batch.Started()
	if out.fault == "" && ctx.Err() != nil {
		out.err, out.fault = &tool.Error{Message: "the context has ended: " + context.Cause(ctx).Error()}, timedOut
	}
	return out
}

func (s *subject) faultIn(err *tool.Error) string {
	switch {
	case err == nil:
	case err.Kind == tool.KindPanic:
		return panicked
	case err.Kind == tool.KindTimeout:
		return timedOut
	case strings.Contains(err.Message, strings.TrimSuffix(message.Unsent(s.name, ""), ".")):
		return "gave a result that cannot be sent"
	}
	return ""
}

// smoke makes all the calls, and reports each distinct fault with the shortest call that has it.
func (s *subject) smoke(ctx context.Context, t testing.TB) {
	t.Helper()
	ran, refusal := false, s.refusal
	var faults []outcome
	for i, arguments := range s.calls {
		out := s.call(ctx, arguments)
		ran = ran || out.ran
		if i == 0 {
			refusal = out
		}
		if out.fault == "" {
			continue
		}
		if known := slices.IndexFunc(faults, out.hasSameFault); known < 0 {
			faults = append(faults, out)
		} else if len(arguments) < len(faults[known].arguments) {
			faults[known] = out
		}
		if out.fault == timedOut { // Each further one would take as long, and this call may still be running.
			break
		}
	}
	for _, out := range faults {
		t.Error(s.describe(out))
	}
	if !ran && faults == nil {
		t.Error(s.neverRan(refusal))
	}
}

// requireRun makes calls until one reaches the tool. It leaves a fault to the seed that has it.
func (s *subject) requireRun(ctx context.Context, t testing.TB) {
	t.Helper()
	refusal := s.refusal
	for _, arguments := range s.calls {
		if refusal = s.call(ctx, arguments); refusal.ran || refusal.fault != "" {
			return
		}
	}
	t.Error(s.neverRan(refusal))
}
