package temporaltool

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/workflow"

	"github.com/toolgen/toolgen/runtime/tool"
)

// runUntil stands for one run of a workflow, which asks for a pause after a while. The turn goes through JSON, as an input does.
func (r *rig) runUntil(turn *Turn, pauseAfter time.Duration) (results []tool.Result, err error) {
	require.NoError(r.t, r.execute(func(ctx workflow.Context) error {
		results, err = r.DispatchUntil(ctx, turn, workflow.NewTimer(ctx, pauseAfter).IsReady)
		return nil
	}))
	var next Turn
	require.NoError(r.t, json.Unmarshal(must(json.Marshal(turn)), &next))
	*turn = next
	return results, err
}

func TestAPausedTurnGoesOnWhereItStopped(t *testing.T) {
	var runs journal
	export := tool.Definition{Name: "export", ReadOnly: tool.Yes, NeedsApproval: true}
	failing := runs.tools(returning(tool.Result{}, tool.Fail("no")), idempotent)
	d := tool.NewDispatcher(must(tool.Join(runs.tools(echo, read, export, write), failing)), tool.HaltOnFailure(), tool.ApprovalTTL(3*day))
	turn := Turn{Calls: []tool.Call{callOf("set", `{}`), callOf("export", `{"n":1,}`), callOf("read", `{}`), callOf("export", `{"n":2}`), callOf("write", `{}`)}}

	first := rigFor(t, d)
	var listed []Approval
	first.RegisterDelayedCallback(func() { listed = first.waiting() }, time.Hour)
	results, err := first.runUntil(&turn, day)
	require.ErrorIs(t, err, ErrPaused)
	assert.Nil(t, results)
	assert.Len(t, listed, 2)
	assert.Empty(t, first.waiting())
	assert.Equal(t, []string{"set", "read"}, runs.all())

	second := rigFor(t, d)
	second.SetStartTime(first.Now())
	second.RegisterDelayedCallback(func() { // This comes before the workflow has its handlers.
		for _, approval := range listed {
			if approval.Arguments == `{"n":1}` {
				second.update(ApproveUpdate, approval.ID)
			}
		}
	}, 0)
	second.RegisterDelayedCallback(func() {
		require.Len(t, second.waiting(), 1)
		assert.Contains(t, listed, second.waiting()[0])
	}, day)
	results, err = second.runUntil(&turn, 30*day)
	require.NoError(t, err)
	assert.Equal(t, []tool.Kind{tool.KindFailed, "", "", tool.KindDenied, tool.KindCanceled}, kinds(results))
	assert.Len(t, results[1].Repairs, 1)
	assert.WithinDuration(t, listed[0].Expires, second.Now(), time.Hour)
	assert.Equal(t, []string{"set", "read", "export"}, runs.all())
	assert.Empty(t, turn.State)
}

func TestATurnThatIsTooLargeToCarryDoesNotPause(t *testing.T) {
	r := newRig(t, new(journal).tools(echo, read, refund))
	r.MaxPayloadBytes = 20_000
	r.approveAllAfter(30 * time.Minute)
	results, err := r.runUntil(&Turn{Calls: []tool.Call{callOf("read", `{"a":"`+strings.Repeat("x", 12_000)+`"}`), callOf("refund", `{}`)}}, time.Minute)
	require.NoError(t, err)
	assert.Equal(t, make([]tool.Kind, 2), kinds(results))
}

func TestAStateThatDoesNotFitItsTurn(t *testing.T) {
	var runs journal
	set := runs.tools(echo, refund, write)
	paused := Turn{Calls: callsOf("refund")}
	_, err := newRig(t, set).runUntil(&paused, time.Minute)
	require.ErrorIs(t, err, ErrPaused)
	for _, c := range []struct {
		turn Turn
		want string
	}{
		{Turn{callsOf("write"), paused.State}, "that of other calls"},
		{Turn{callsOf("refund", "write"), paused.State}, "that of other calls"},
		{Turn{paused.Calls, json.RawMessage(`{"version":2}`)}, "format version 2"},
		{Turn{paused.Calls, json.RawMessage(`[]`)}, "cannot unmarshal"},
	} {
		results, err := newRig(t, set).runUntil(&c.turn, time.Minute)
		require.ErrorContains(t, err, c.want)
		assert.Len(t, results, len(c.turn.Calls))
	}
	assert.Empty(t, runs.all())
}

func TestTheResultsOfATurnHaveABudget(t *testing.T) {
	sized := func(_ context.Context, arguments []byte) (tool.Result, error) {
		var size struct{ Text, Image, Error int }
		switch err := json.Unmarshal(arguments, &size); {
		case size.Image > 0:
			return tool.ContentResult(tool.Image("image/png", make([]byte, size.Image))), err
		case size.Error > 0:
			return tool.Result{}, &tool.Error{Kind: tool.KindDenied, Message: strings.Repeat("x", size.Error)}
		}
		return tool.TextResult(strings.Repeat("x", size.Text)), nil
	}
	text := func(name, n string) tool.Call { return callOf(name, `{"text":`+n+`}`) }
	const lost = tool.KindFailed
	for name, c := range map[string]struct {
		calls []tool.Call
		limit int
		want  []tool.Kind
	}{
		"they fit":             {calls: []tool.Call{text("read", "9000"), text("read", "9000")}, want: []tool.Kind{"", ""}},
		"the largest goes":     {calls: []tool.Call{text("read", "15000"), text("read", "9000"), text("read", "9")}, want: []tool.Kind{lost, "", ""}},
		"a read goes first":    {calls: []tool.Call{text("read", "11000"), text("write", "15000")}, want: []tool.Kind{lost, ""}},
		"a write goes at last": {calls: []tool.Call{text("write", "15000"), text("write", "15000"), text("read", "900")}, want: []tool.Kind{"", lost, ""}},
		"media counts":         {calls: []tool.Call{callOf("read", `{"image":12000}`), text("read", "5000")}, want: []tool.Kind{lost, ""}},
		"errors are cut":       {calls: slices.Repeat([]tool.Call{callOf("read", `{"error":7000}`)}, 6), want: slices.Repeat([]tool.Kind{tool.KindDenied}, 6)},
		"it can be raised":     {calls: []tool.Call{text("read", "15000"), text("read", "15000")}, limit: 40_000, want: []tool.Kind{"", ""}},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, new(journal).tools(sized, read, write))
			r.MaxPayloadBytes, r.MaxTurnBytes = 20_000, c.limit
			results := r.turn(c.calls...)
			assert.Equal(t, c.want, kinds(results))
			assert.LessOrEqual(t, len(strings.Join(texts(repliesOf(results)), "")), max(c.limit, 20_000))
			for _, result := range results {
				if result.Err != nil && result.Err.Kind == lost {
					assert.Regexp(t, "ran, but its result cannot be sent: the results of this turn take .* past the limit of 20000", result.Text())
					assert.Equal(t, result.Name == "write", result.Err.MayHaveTakenEffect)
				}
			}
		})
	}
}
