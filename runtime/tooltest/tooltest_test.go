package tooltest_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/tool"
	"github.com/toolgen/toolgen/runtime/tooltest"
	"github.com/toolgen/toolgen/runtime/tooltest/internal/fixture"
)

// recorder keeps the failures that would fail a test.
type recorder struct {
	testing.TB
	failures []string
}

func (r *recorder) Error(args ...any)                 { r.failures = append(r.failures, fmt.Sprint(args...)) }
func (r *recorder) Errorf(format string, args ...any) { r.Error(fmt.Sprintf(format, args...)) }

func only(log *fixture.Log, names ...string) tool.Set {
	return fixture.NewTools(log).Filter(func(d tool.Definition) bool { return slices.Contains(names, d.Name) })
}

func smoke(ctx context.Context, t *testing.T, d *tool.Dispatcher, writes ...string) []string {
	r := &recorder{TB: t}
	tooltest.Smoke(r, ctx, d, writes...)
	return r.failures
}

func TestFailures(t *testing.T) {
	answer := func(result tool.Result) tool.Option {
		return tool.Use(func(context.Context, *tool.Invocation, func(context.Context) tool.Result) tool.Result { return result })
	}
	deny := tool.ApproveWith(func(context.Context, *tool.Invocation) (tool.Decision, error) { return tool.Deny, nil })
	for name, c := range map[string]struct {
		tool    string
		options []tool.Option
		writes  []string
		scopes  []string
		want    string
	}{
		"a panic":             {tool: "split", writes: []string{"split"}, want: `(?s)^split panicked\narguments: {"count":0}\n.*divide by zero.*fixture.go`},
		"an alias":            {tool: "split", writes: []string{"divide"}, want: `^split panicked`},
		"a result":            {tool: "ratio", options: []tool.Option{tool.MaskErrors()}, want: `^ratio gave a result that cannot be sent\narguments: {"count":50}`},
		"a hidden tool":       {tool: "ratio", options: []tool.Option{tool.OnDemand(func(tool.Definition) bool { return true })}, want: `^ratio gave a result`},
		"a timeout":           {tool: "wait", want: `^wait timed out\narguments: {}`},
		"Validate":            {tool: "scan", want: `(?s)^scan never ran.*starts with TKT.*//tool:example`},
		"a scope":             {tool: "refund", writes: []string{"refund"}, want: `^refund never ran: it needs the scopes finance`},
		"an approver":         {tool: "refund", writes: []string{"refund"}, scopes: []string{"finance"}, options: []tool.Option{deny}, want: `^refund never ran`},
		"middleware's result": {tool: "admit", options: []tool.Option{answer(tool.TextResult("cached"))}, want: `(?s)^admit never ran.*middleware answered`},
		"middleware's error":  {tool: "admit", options: []tool.Option{answer(tool.Result{Err: &tool.Error{Kind: tool.KindFailed, Message: "Busy."}})}, want: `(?s)^admit never ran.*Busy`},
		"a misspelt name":     {tool: "admit", writes: []string{"refnud"}, want: `^there is no tool named "refnud"`},
		"call_tool":           {tool: "admit", writes: []string{"call_tool"}, options: []tool.Option{tool.OnDemand(nil)}, want: `^call_tool only leads to other tools`},
		"nothing to call":     {tool: "split", want: `^no tool was called`},
	} {
		t.Run(name, func(t *testing.T) {
			d := tool.NewDispatcher(only(new(fixture.Log), c.tool), c.options...)
			failures := smoke(tool.WithScopes(t.Context(), c.scopes...), t, d, c.writes...)
			require.Len(t, failures, 1)
			assert.Regexp(t, c.want, failures[0])
		})
	}
}

func TestReachesEveryValueOfTheCaller(t *testing.T) {
	var log fixture.Log
	var clusters []string
	set, err := only(&log, "search", "split").AddProperty(tool.Property{
		Name: "cluster", Description: "Where to look.",
		Values: func(context.Context) ([]string, error) { return []string{"blue", "green"}, nil },
	})
	require.NoError(t, err)
	d := tool.NewDispatcher(set, tool.Exact(), tool.Use(func(ctx context.Context, call *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		clusters = append(clusters, string(call.JSON()))
		return next(ctx)
	}))
	assert.Empty(t, smoke(t.Context(), t, d))
	for _, want := range []string{`"blue"`, `"green"`} {
		assert.Contains(t, fmt.Sprint(clusters), want)
	}
	for _, want := range []string{`Region:"north"`, `Region:"south"`, "Filter:fixture.Equals{", "Filter:fixture.Not{"} {
		assert.Contains(t, fmt.Sprintf("%#v", log.Calls), want)
	}

	first := log.Calls
	log.Calls = nil
	assert.Empty(t, smoke(t.Context(), t, d))
	assert.Equal(t, first, log.Calls, "a second run makes the same calls")
}

func TestTriesTheEdgesAroundAnExample(t *testing.T) {
	var log fixture.Log
	assert.Empty(t, smoke(t.Context(), t, tool.NewDispatcher(only(&log, "admit"))))
	assert.Subset(t, log.Calls, []any{fixture.Ticket{Code: "TKT1", Seat: 7}, fixture.Ticket{Code: "TKT1"}, fixture.Ticket{Code: "TKT1", Seat: 50}})
}

func TestApprovesOnlyTheWritesThatAreNamed(t *testing.T) {
	ctx := tool.WithScopes(t.Context(), "finance")
	for _, options := range [][]tool.Option{nil, {tool.KeepApprovals(tool.MemoryStore())}, {tool.WaitForTools()}} {
		var log fixture.Log
		d := tool.NewDispatcher(only(&log, "refund", "admit"), options...)
		assert.Empty(t, smoke(ctx, t, d))
		assert.NotContains(t, log.Calls, fixture.Count(50))
		assert.Empty(t, smoke(ctx, t, d, "refund"))
		assert.Contains(t, log.Calls, fixture.Count(50))
	}
}

func dynamic(t *testing.T, schema string, run func(context.Context, []byte) (tool.Result, error)) *tool.Dispatcher {
	set, err := tool.Dynamic(tool.Definition{Name: "remote", ReadOnly: tool.Yes, InputSchema: schema}, run)
	require.NoError(t, err)
	return tool.NewDispatcher(set, tool.WaitForTools())
}

func TestLeavesAnotherDispatchersApprovalWaiting(t *testing.T) {
	var log fixture.Log
	inner := tool.NewDispatcher(only(&log, "refund"))
	d := dynamic(t, "", func(ctx context.Context, _ []byte) (tool.Result, error) {
		return inner.Dispatch(tool.WithScopes(ctx, "finance"), tool.Call{Name: "refund", Arguments: []byte(`{"count":1}`)}), nil
	})
	assert.Empty(t, smoke(t.Context(), t, d))
	assert.Empty(t, log.Calls)
}

func TestDynamicTools(t *testing.T) {
	fail := func(context.Context, []byte) (tool.Result, error) { return tool.Result{}, errors.New("no") }
	failures := smoke(t.Context(), t, dynamic(t, `{"type":"object","required":["a"],"properties":{"a":false}}`, fail))
	assert.Regexp(t, `^\[remote never ran: no arguments could be made`, fmt.Sprint(failures))

	failures = smoke(t.Context(), t, dynamic(t, "", func(context.Context, []byte) (tool.Result, error) { runtime.Goexit(); return tool.Result{}, nil }))
	assert.Regexp(t, `(?s)^\[remote panicked.*Goexit`, fmt.Sprint(failures))

	ended, cancel := context.WithCancel(t.Context())
	cancel()
	assert.Regexp(t, `^\[remote never ran`, fmt.Sprint(smoke(ended, t, dynamic(t, "", fail))))
}

func TestReportsTheShortestCall(t *testing.T) {
	const schema = `{"type":"object","properties":{"note":{"type":"string"},"due":{"type":"boolean"}},"additionalProperties":false}`
	var failed []string
	failures := smoke(t.Context(), t, dynamic(t, schema, func(_ context.Context, arguments []byte) (tool.Result, error) {
		if bytes.Contains(arguments, []byte(`"due"`)) {
			failed = append(failed, string(arguments))
			panic("no calendar")
		}
		return tool.Result{}, nil
	}))
	shortest := slices.MinFunc(failed, func(a, b string) int { return len(a) - len(b) })
	require.NotEqual(t, failed[0], shortest)
	require.Len(t, failures, 1)
	assert.Contains(t, failures[0], "arguments: "+shortest+"\n")
}

func FuzzSoundTools(f *testing.F) {
	d := tool.NewDispatcher(only(new(fixture.Log), "search", "admit", "split"))
	f.Add("split", []byte(`{"count":0}`)) // It is not named, so this must reach another tool.
	f.Add("search", []byte("not JSON"))
	tooltest.Fuzz(f, f.Context(), d)
}
