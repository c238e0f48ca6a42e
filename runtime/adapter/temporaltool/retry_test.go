package temporaltool

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/workflow"

	"github.com/toolgen/toolgen/runtime/tool"
)

const mayHaveTakenEffect = " It may have taken effect: check before you call it again."

func TestRetriesFollowTheHints(t *testing.T) {
	down := returning(tool.Result{}, errors.New("the database is down"))
	panics := func(context.Context, []byte) (tool.Result, error) { panic("oops") }
	hurried := func(def tool.Definition) tool.Definition { def.Timeout = 20 * time.Millisecond; return def }
	for name, c := range map[string]struct {
		def         tool.Definition
		run         toolFunc
		maxAttempts int32
		attempts    int
		kind        tool.Kind
	}{
		"a read fails":          {def: read, run: down, attempts: 3, kind: tool.KindFailed},
		"with another bound":    {def: read, run: down, maxAttempts: 5, attempts: 5, kind: tool.KindFailed},
		"an idempotent fails":   {def: idempotent, run: down, attempts: 3, kind: tool.KindFailed},
		"a write fails":         {def: write, run: down, maxAttempts: 5, attempts: 1, kind: tool.KindFailed},
		"a read panics":         {def: read, run: panics, attempts: 3, kind: tool.KindPanic},
		"a write panics":        {def: write, run: panics, attempts: 1, kind: tool.KindPanic},
		"a read times out":      {def: hurried(read), run: untilCanceled, attempts: 3, kind: tool.KindTimeout},
		"a write times out":     {def: hurried(write), run: untilCanceled, attempts: 1, kind: tool.KindTimeout},
		"it blames an argument": {def: read, run: returning(tool.Result{}, tool.Invalid("id", "unknown")), attempts: 1, kind: tool.KindInvalidArguments},
		"it gives a verdict":    {def: read, run: returning(tool.Result{}, fmt.Errorf("lookup: %w", tool.Fail("no such order"))), attempts: 1, kind: tool.KindFailed},
		"a verdict asks for a retry": {def: read, attempts: 3, kind: tool.KindFailed,
			run: returning(tool.Result{}, errors.Join(tool.Fail("try later"), temporal.NewApplicationError("busy", "")))},
		"it says not to retry": {def: read, attempts: 1, kind: tool.KindFailed,
			run: returning(tool.Result{}, fmt.Errorf("lookup: %w", temporal.NewNonRetryableApplicationError("gone", "", nil)))},
	} {
		t.Run(name, func(t *testing.T) {
			var attempts journal
			set := new(journal).tools(c.run, c.def)
			r := newRig(t, set, attempts.watch())
			r.MaxAttempts = c.maxAttempts
			got := r.turn(callsOf(c.def.Name)...)[0]
			assert.Equal(t, slices.Repeat([]string{c.def.Name + ":" + string(c.kind)}, c.attempts), attempts.all())
			assert.Equal(t, tool.NewDispatcher(set).Dispatch(t.Context(), callOf(c.def.Name, `{}`)).Text(), got.Text())
		})
	}
}

func TestAToolSetsItsRetryDelay(t *testing.T) {
	busy := temporal.NewApplicationErrorWithOptions("busy", "", temporal.ApplicationErrorOptions{NextRetryDelay: time.Hour})
	d := tool.NewDispatcher(new(journal).tools(returning(tool.Result{}, busy), read))
	var suite testsuite.WorkflowTestSuite
	suite.SetLogger(quiet)
	env := suite.NewTestActivityEnvironment()
	env.RegisterActivityWithOptions(activities{d}.toolgenCall, activity.RegisterOptions{Name: callActivity})
	_, err := env.ExecuteActivity(callActivity, request{Call: &call{Name: "read"}, Attempts: 2})
	var retry *temporal.ApplicationError
	require.ErrorAs(t, err, &retry)
	assert.Equal(t, time.Hour, retry.NextRetryDelay())
}

func TestRefusalsAreResults(t *testing.T) {
	var runs, attempts journal
	scoped := tool.Definition{Name: "scoped", ReadOnly: tool.Yes, Scopes: []string{"x"}}
	guarded := tool.Definition{Name: "guarded", ReadOnly: tool.Yes, NeedsApproval: true}
	r := newRig(t, runs.tools(echo, read, scoped, guarded), attempts.watch(),
		tool.ApproveWith(func(context.Context, *tool.Invocation) (tool.Decision, error) {
			return tool.Deny, errors.New("not today")
		}))
	results := r.turn(callOf("read", `{"a":`), callOf("scoped", `{}`), callOf("guarded", `{}`), callOf("nothing", `{}`))
	assert.Equal(t, []tool.Kind{tool.KindInvalidArguments, tool.KindDenied, tool.KindDenied, tool.KindUnknownTool}, kinds(results))
	assert.Len(t, attempts.all(), 4)
	assert.Empty(t, runs.all())
}

func TestIdempotencyKey(t *testing.T) {
	var keys journal
	r := newRig(t, new(journal).tools(func(ctx context.Context, _ []byte) (tool.Result, error) {
		keys.add(IdempotencyKey(ctx))
		assert.Equal(t, IdempotencyKey(ctx), tool.IdempotencyKey(ctx))
		if activity.GetInfo(ctx).Attempt == 1 {
			return tool.Result{}, errors.New("try again")
		}
		return tool.Result{}, nil
	}, idempotent))
	require.NoError(t, r.execute(func(ctx workflow.Context) error {
		for range 2 {
			results := must(r.DispatchAll(ctx, []tool.Call{{ID: "same", Name: "set"}, {ID: "same", Name: "set"}, {Name: "set"}, {Name: "set"}}))
			assert.Equal(t, make([]tool.Kind, 4), kinds(results))
		}
		return nil
	}))
	uses := map[string]int{}
	for _, key := range keys.all() {
		assert.Regexp(t, `^[A-Z0-9]{26}$`, key)
		uses[key]++
	}
	assert.Len(t, uses, 8, "a key for each call")
	for _, n := range uses {
		assert.Equal(t, 2, n, "the same for each attempt")
	}
	assert.Empty(t, IdempotencyKey(t.Context()))
}

func TestAnActivityThatGivesNoResult(t *testing.T) {
	neverTaken := temporal.NewTimeoutError(enums.TIMEOUT_TYPE_SCHEDULE_TO_START, nil)
	for _, c := range []struct {
		def      tool.Definition
		lost     error
		attempts int
		want     string
	}{
		{write, temporal.NewHeartbeatTimeoutError(), 1, "write gave no result, because its worker stopped responding." + mayHaveTakenEffect},
		{read, temporal.NewHeartbeatTimeoutError(), 3, "read gave no result, because its worker stopped responding."},
		{write, temporal.NewTimeoutError(enums.TIMEOUT_TYPE_START_TO_CLOSE, nil), 1, "write timed out." + mayHaveTakenEffect},
		{write, neverTaken, 1, "write timed out before it ran: no worker took the call."},
		{write, errors.New("the codec at 10.0.0.1 is down"), 1, "write gave no result, because of an internal error." + mayHaveTakenEffect},
	} {
		r := newRig(t, new(journal).tools(echo, c.def))
		attempts := 0
		r.route(func(n int, _ func(*tool.Dispatcher)) error { attempts = n; return c.lost })
		assert.Equal(t, c.want, r.turn(callsOf(c.def.Name)...)[0].Text())
		assert.Equal(t, c.attempts, attempts, c.want)
	}
}

func TestAToolThatChangedAfterThePlan(t *testing.T) {
	const updated = " did not run, because the tool was updated while the call waited. Call it again."
	for name, c := range map[string]struct {
		was, is  tool.Definition
		lostOnce bool
		want     string
	}{
		"a read became a write":        {was: read, is: tool.Definition{Name: "read"}, want: "read" + updated},
		"a read became idempotent":     {was: read, is: tool.Definition{Name: "read", Idempotent: tool.Yes}, want: "read" + updated},
		"it is no longer idempotent":   {was: idempotent, is: tool.Definition{Name: "set"}, want: "set" + updated},
		"the planner did not have it":  {was: read, is: write, want: "write" + updated},
		"between attempts of a read":   {was: read, is: tool.Definition{Name: "read"}, lostOnce: true, want: "read" + updated},
		"between attempts of a change": {was: idempotent, is: tool.Definition{Name: "set"}, lostOnce: true, want: "set did not finish, and is not safe to start again." + mayHaveTakenEffect},
		"a write became a read":        {was: write, is: tool.Definition{Name: "write", ReadOnly: tool.Yes}, want: "{}"},
	} {
		t.Run(name, func(t *testing.T) {
			var runs journal
			r := newRig(t, new(journal).tools(echo, c.was))
			r.route(func(n int, runOn func(*tool.Dispatcher)) error {
				if c.lostOnce && n == 1 {
					return temporal.NewHeartbeatTimeoutError()
				}
				runOn(tool.NewDispatcher(runs.tools(echo, c.is)))
				return nil
			})
			result := r.turn(callsOf(c.is.Name)...)[0]
			assert.Equal(t, c.want, result.Text())
			assert.Equal(t, result.Err == nil, len(runs.all()) == 1)
		})
	}
}

func TestAWorkerThatLacksTheTool(t *testing.T) {
	for _, c := range []struct {
		def          tool.Definition
		lacking      int
		unregistered bool
		want         tool.Kind
	}{
		{def: write, lacking: 4},
		{def: write, lacking: 5, want: tool.KindUnknownTool},
		{def: write, lacking: 4, unregistered: true},
		{def: write, lacking: 5, unregistered: true, want: tool.KindFailed},
		{def: read, lacking: 2},
		{def: read, lacking: 3, want: tool.KindUnknownTool},
	} {
		var runs journal
		set := runs.tools(echo, c.def)
		r := newRig(t, set)
		r.route(func(n int, runOn func(*tool.Dispatcher)) error {
			switch {
			case n > c.lacking:
				runOn(tool.NewDispatcher(set))
			case c.unregistered:
				return temporal.NewApplicationError("", errNotRegistered)
			default:
				runOn(tool.NewDispatcher(tool.Set{}))
			}
			return nil
		})
		results := r.turn(callsOf(c.def.Name)...)
		assert.Equal(t, []tool.Kind{c.want}, kinds(results), "%+v", c)
		assert.NotContains(t, results[0].Text(), mayHaveTakenEffect)
		assert.Equal(t, c.want == "", len(runs.all()) == 1)
	}
}

func TestWaitsThatOutlastTheHeartbeatTimeout(t *testing.T) {
	slow := func(context.Context, []byte) (tool.Result, error) {
		time.Sleep(5 * time.Minute)
		return tool.TextResult("done"), nil
	}
	neverAnswers := tool.ApproveWith(func(ctx context.Context, _ *tool.Invocation) (tool.Decision, error) {
		<-ctx.Done()
		return tool.Approve, nil
	})
	for _, c := range []struct {
		def  tool.Definition
		run  toolFunc
		want string
	}{
		{write, slow, "done"},
		{write, untilCanceled, "write timed out." + mayHaveTakenEffect},
		{refund, echo, "refund timed out before it ran."},
	} {
		synctest.Test(t, func(t *testing.T) {
			r := newRig(t, new(journal).tools(c.run, c.def), neverAnswers)
			assert.Equal(t, c.want, r.turn(callsOf(c.def.Name)...)[0].Text())
		})
	}
}
