package temporaltool

import (
	"fmt"
	"hash/crc32"

	"go.temporal.io/sdk/workflow"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/internal/message"
	"github.com/toolgen/toolgen/runtime/tool"
)

// DispatchAll runs the calls of one turn by the rules of [tool.Dispatcher.DispatchAll].
// A call that needs approval waits for it in its place, as it does for an approver
// that blocks, and its result is what follows from the answer.
//
// There is always one result for each call, in order. The error is set as well if
// ctx was canceled, or if no call could be sent: d's settings are wrong, or no worker answered.
func (d Dispatcher) DispatchAll(ctx workflow.Context, calls []tool.Call) ([]tool.Result, error) {
	return d.DispatchUntil(ctx, &Turn{Calls: calls}, nil)
}

// batch is a turn, in the workflow.
type batch struct {
	*session
	plan plan
	jobs []*job

	pause  func() bool // may be nil
	paused bool
}

func newBatch(s *session, calls []tool.Call) *batch {
	b := &batch{session: s}
	for _, c := range calls {
		sum := crc32.ChecksumIEEE(append([]byte(c.Name+" "), c.Arguments...))
		b.jobs = append(b.jobs, &job{batch: b, call: sendable(c, s.MaxPayloadBytes), sum: sum})
	}
	return b
}

// pauses is asked only while an approval waits. Once it is true, it stays so.
func (b *batch) pauses() bool {
	b.paused = b.paused || b.pause != nil && b.pause()
	return b.paused
}

// run returns when each job has its outcome, or the turn is paused and no activity is left running.
func (b *batch) run(ctx workflow.Context) {
	running := 0
	waitUntilBelow := func(n int) {
		awaitPatiently(ctx, func() bool { return running < n }) // Even once canceled, each job has an outcome to give.
	}
	var abandoned, failed bool // of a write
	for _, j := range b.jobs {
		if j.step.Writes {
			waitUntilBelow(1)
		}
		waitUntilBelow(b.plan.Concurrency)
		if b.paused && j.waiter == nil {
			continue
		}
		if j.step.Writes && (abandoned || failed && b.plan.HaltOnFailure) {
			// The refused call still goes to a worker, so that middleware sees it.
			j.call.Refusal = &tool.Error{Kind: tool.KindCanceled, Message: message.Halted(j.name(), abandoned)}
		}
		running++
		workflow.Go(ctx, func(ctx workflow.Context) {
			j.run(ctx)
			if j.step.Writes && j.call.Refusal == nil {
				abandoned = j.outcome.Abandoned || interrupted(j.outcome.Err)
			}
			if j.step.Writes || j.step.Tool == "" { // An unknown name may be a misspelt write.
				failed = failed || j.outcome.Failed || j.outcome.Err != nil
			}
			running--
		})
		if j.step.Writes {
			waitUntilBelow(1)
		}
	}
	waitUntilBelow(1)
}

func (b *batch) results(ctx workflow.Context, calls []tool.Call) []tool.Result {
	b.fitResults(ctx)
	results := make([]tool.Result, len(calls))
	for i, c := range calls {
		results[i] = b.jobs[i].outcome.result()
		results[i].ID, results[i].CalledAs = c.ID, c.Name
	}
	return results
}

// makePlan asks a worker how to run the calls. The plan is recorded, and is all that the workflow decides from.
func (b *batch) makePlan(ctx workflow.Context) error {
	for len(b.plan.Steps) < len(b.jobs) {
		var more plan
		request := planRequest(b.jobs[len(b.plan.Steps):], b.MaxPayloadBytes)
		release := b.reserve(ctx, encodedSize(request), b.MaxPayloadBytes)
		err := b.ask(ctx, planActivity, request, &more)
		if release(); err != nil {
			return fmt.Errorf("temporaltool: planning the turn: %w", err)
		}
		more.Steps = append(b.plan.Steps, more.Steps...)
		b.plan = more
	}
	for i, j := range b.jobs {
		j.step = b.plan.Steps[i]
	}
	return nil
}

// planRequest names the tools of as many jobs as one payload holds.
func planRequest(jobs []*job, limit int) (calls []call) {
	const stepBytes = 256 // of the plan
	for _, j := range jobs {
		c := call{Name: j.call.Name}
		if c.Name == tool.CallToolName { // Its arguments name the tool.
			c = j.call
		}
		if limit -= encodedSize(c) + stepBytes; limit < 0 && calls != nil {
			break
		}
		calls = append(calls, c)
	}
	return calls
}

// labelBytes bounds the ID, name and caller that a worker is given. A result has the call's own.
const labelBytes = 512

// sendable returns c, or a call that the dispatcher will refuse if c takes more than limit bytes.
func sendable(c tool.Call, limit int) call {
	sent := call{
		ID: wire.Cut(c.ID, labelBytes), Name: wire.Cut(c.Name, labelBytes), Caller: wire.Cut(c.Caller, labelBytes),
		Arguments: exactText(c.Arguments), Incomplete: c.Incomplete, Refusal: forModel(c.Refusal),
	}
	size := encodedSize(sent)
	if size <= limit {
		return sent
	}
	sent.Arguments = ""
	if c.Refusal != nil {
		sent.Refusal = shortened(c.Refusal)
	} else {
		sent.Refusal = tooLarge(sent.Name, "the call", size, limit)
	}
	return sent
}

func unplannedResults(ctx workflow.Context, calls []tool.Call) []tool.Result {
	errorFor := unreachable
	if ctx.Err() != nil {
		errorFor = canceledBeforeRun
	}
	results := make([]tool.Result, len(calls))
	for i, c := range calls {
		results[i] = tool.Result{ID: c.ID, Name: c.Name, CalledAs: c.Name, Err: errorFor(wire.Excerpt(c.Name, labelBytes))}
	}
	return results
}
