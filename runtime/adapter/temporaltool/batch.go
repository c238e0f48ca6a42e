package temporaltool

import (
	"fmt"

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
	results := make([]tool.Result, len(calls))
	jobs, p, err := d.plan(ctx, calls)
	if err == nil {
		runBatch(ctx, jobs, p)
		err = ctx.Err()
	}
	for i, c := range calls {
		if jobs != nil {
			results[i] = jobs[i].outcome.result()
		} else {
			results[i] = tool.Result{Name: c.Name, Err: unplanned(ctx, wire.Excerpt(c.Name, labelBytes))}
		}
		results[i].ID, results[i].CalledAs = c.ID, c.Name
	}
	return results, err
}

func runBatch(ctx workflow.Context, jobs []job, p plan) {
	running := 0
	waitUntilBelow := func(n int) {
		// Even once canceled, each job has an outcome to give.
		patient, _ := workflow.NewDisconnectedContext(ctx)
		_ = workflow.Await(patient, func() bool { return running < n })
	}
	var abandoned, failed bool // of a write
	for i := range jobs {
		j := &jobs[i]
		if j.step.Writes {
			waitUntilBelow(1)
			if abandoned || failed && p.HaltOnFailure {
				// The refused call still goes to a worker, so that middleware sees it.
				j.call.Refusal = &tool.Error{Kind: tool.KindCanceled, Message: message.Halted(j.name(), abandoned)}
			}
		}
		waitUntilBelow(p.Concurrency)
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

// plan asks a worker how to run the calls. The plan is recorded, and is all that the workflow decides from.
func (d Dispatcher) plan(ctx workflow.Context, calls []tool.Call) ([]job, plan, error) {
	var whole plan
	s, err := d.open(ctx)
	if err != nil {
		return nil, whole, err
	}
	jobs := make([]job, len(calls))
	for i, c := range calls {
		jobs[i] = job{session: s, call: sendable(c, s.MaxPayloadBytes)}
	}
	for len(whole.Steps) < len(jobs) {
		var more plan
		request := planRequest(jobs[len(whole.Steps):], s.MaxPayloadBytes)
		release := s.reserve(ctx, encodedSize(request), s.MaxPayloadBytes)
		err := s.ask(ctx, planActivity, request, &more)
		if release(); err != nil {
			return nil, whole, fmt.Errorf("temporaltool: planning the turn: %w", err)
		}
		more.Steps = append(whole.Steps, more.Steps...)
		whole = more
	}
	for i := range jobs {
		jobs[i].step = whole.Steps[i]
	}
	return jobs, whole, nil
}

// planRequest names the tools of as many jobs as one payload holds.
func planRequest(jobs []job, limit int) (calls []call) {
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

func unplanned(ctx workflow.Context, name string) *tool.Error {
	if ctx.Err() != nil {
		return canceledBeforeRun(name)
	}
	return unreachable(name)
}
