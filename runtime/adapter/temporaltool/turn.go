package temporaltool

import (
	"encoding/json"
	"errors"
	"fmt"

	"go.temporal.io/sdk/workflow"

	"github.com/toolgen/toolgen/runtime/tool"
)

// Turn is the calls of one reply from the model, and how far they have come. It can be a workflow's input.
type Turn struct {
	Calls []tool.Call `json:"calls"`

	// State is set by [Dispatcher.DispatchUntil] when it pauses. Its format is private, and every later release reads it.
	State json.RawMessage `json:"state,omitempty"`
}

// ErrPaused says that [Dispatcher.DispatchUntil] has left its [Turn] to be continued.
var ErrPaused = errors.New("temporaltool: the turn is paused")

// DispatchUntil is [Dispatcher.DispatchAll] for a workflow that may continue as new while an approval waits.
//
// If pause reports true during such a wait, the calls that are running finish, and DispatchUntil returns no results and
// [ErrPaused]. Hand turn to the next run, and there call DispatchUntil with it before anything else that blocks. No call runs
// again, and each approval keeps its ID and its deadline. A turn that would then be past MaxPayloadBytes does not pause.
//
// pause is a condition as for [workflow.Await], and may be nil.
func (d Dispatcher) DispatchUntil(ctx workflow.Context, turn *Turn, pause func() bool) ([]tool.Result, error) {
	b, err := d.begin(ctx, turn)
	if err != nil {
		return unplannedResults(ctx, turn.Calls), err
	}
	b.pause = pause
	if b.run(ctx); b.paused {
		if paused := (Turn{turn.Calls, b.save()}); ctx.Err() == nil && encodedSize(paused) <= b.MaxPayloadBytes {
			*turn = paused
			return nil, ErrPaused
		}
		b.pause, b.paused = nil, false
		b.listQuestions()
		b.run(ctx)
	}
	turn.State = nil
	return b.results(ctx, turn.Calls), ctx.Err()
}

// begin plans a turn, or takes it up where it was paused.
func (d Dispatcher) begin(ctx workflow.Context, turn *Turn) (*batch, error) {
	s, err := d.session(ctx)
	if err != nil {
		return nil, err
	}
	b := newBatch(s, turn.Calls)
	if len(turn.State) > 0 {
		// The approvals are listed first, since an update may already be waiting for its handler.
		if err := b.restore(ctx, turn.State); err != nil {
			return nil, fmt.Errorf("temporaltool: continuing the turn: %w", err)
		}
	}
	if err := s.serve(ctx); err != nil {
		return nil, err
	}
	return b, b.makePlan(ctx)
}

func (b *batch) save() json.RawMessage {
	saved := pausedTurn{Version: pausedTurnVersion, Plan: b.plan}
	for _, j := range b.jobs {
		c := pausedCall{Sum: j.sum, Outcome: j.outcome}
		if j.waiter != nil {
			c.Question = &j.waiter.question
		}
		saved.Calls = append(saved.Calls, c)
	}
	data, _ := json.Marshal(saved) // Every payload can be encoded.
	return data
}

func (b *batch) restore(ctx workflow.Context, state json.RawMessage) error {
	var saved pausedTurn
	switch err := json.Unmarshal(state, &saved); {
	case err != nil:
		return err
	case saved.Version != pausedTurnVersion:
		return fmt.Errorf("its State has format version %d, which this program does not know", saved.Version)
	case len(saved.Calls) != len(b.jobs) || len(saved.Plan.Steps) != len(b.jobs):
		return errOtherCalls
	}
	for i, c := range saved.Calls {
		j := b.jobs[i]
		if c.Sum != j.sum {
			return errOtherCalls
		}
		if j.outcome = c.Outcome; c.Question != nil {
			c.Question.Run = workflow.GetInfo(ctx).OriginalRunID // No update of an earlier run can reach this one.
			j.waiter = &waiter{question: *c.Question, maxBytes: b.MaxPayloadBytes}
		}
	}
	b.plan = saved.Plan
	b.listQuestions()
	return nil
}

var errOtherCalls = errors.New("its State is that of other calls")

func (b *batch) listQuestions() {
	for _, j := range b.jobs {
		if j.waiter != nil {
			b.waiting = append(b.waiting, j.waiter)
		}
	}
}
