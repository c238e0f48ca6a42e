package conformance

import (
	"context"
	"sync/atomic"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/tool"
)

const receipt = "refunded 1 of 7 for ann"

// refundWithStore has the model ask for a refund, and returns the one record that this leaves.
func (t *trial) refundWithStore(options ...tool.Option) (*Conversation, tool.Approval) {
	t.Helper()
	store := tool.MemoryStore()
	t.options = append([]tool.Option{tool.KeepApprovals(store)}, options...)
	c := t.converse(call("refund", `{"item_id":7}`))
	records, err := tool.ListApprovals(t.Context(), store, tool.RecordQuery{})
	require.NoError(t, err)
	require.Len(t, records, 1)
	return c, records[0]
}

func storeAndReviewer(t *trial) verdict {
	t.reviewer = "grace"
	for approves, state := range map[bool]tool.ApprovalState{false: tool.StateDeclined, true: tool.StateFinished} {
		t.approves = approves
		c, record := t.refundWithStore()
		require.Equal(t, state, record.State)
		assert.Equal(t, customer, record.Pending.Principal)
		assert.Equal(t, t.reviewer, record.Reviewer)
		assert.Equal(t, approves, !c.results[0].failed)
		assert.Contains(t, c.results[0].text, record.Outcome.Text())
	}
	t.ran(receipt)
	return yes
}

func repeatedAnswers(t *trial) verdict {
	t.approves, t.replay, t.readsRepeat = true, true, true
	var answers atomic.Int32
	c, _ := t.refundWithStore(tool.Use(func(ctx context.Context, call *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		if call.PendingID != "" {
			answers.Add(1)
		}
		return next(ctx)
	}))
	t.succeeded(c.results[0], receipt)
	t.ran(receipt)
	if !c.replayed {
		return notApplicable
	}
	assert.EqualValues(t, 2, answers.Load(), "both reach the dispatcher")
	require.Len(t, c.latest, 1)
	t.succeeded(c.latest[0], receipt)
	return yes
}

// refusedAnswers tells asking again from telling the model. Either way the approval is not lost.
func refusedAnswers(t *trial) verdict {
	if t.adapter.CannotPause {
		return notApplicable
	}
	const refusal = "Someone else must approve this."
	var refused atomic.Bool
	t.approves = true
	c, record := t.refundWithStore(tool.Use(func(ctx context.Context, call *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		if call.PendingID != "" && !refused.Swap(true) {
			return tool.Result{Err: &tool.Error{Kind: tool.KindDenied, Message: refusal}}
		}
		return next(ctx)
	}))
	if len(c.questions) == 1 {
		t.failed(c.results[0], refusal)
		assert.Equal(t, tool.StateWaiting, record.State)
		t.ran()
		return no
	}
	require.Len(t, c.questions, 2)
	assert.Contains(t, c.questions[1], record.Pending.Display())
	assert.Contains(t, c.questions[1], refusal)
	t.succeeded(c.results[0], receipt)
	t.ran(receipt)
	return yes
}
