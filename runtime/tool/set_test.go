package tool_test

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

func echoing(_ context.Context, arguments []byte) (tool.Result, error) {
	return tool.JSONResult(arguments), nil
}

// echo returns a dynamic tool whose result is its arguments.
func echo(t *testing.T, def tool.Definition) tool.Set {
	t.Helper()
	set, err := tool.Dynamic(def, echoing)
	require.NoError(t, err)
	return set
}

func TestJoin(t *testing.T) {
	a, b := echo(t, tool.Definition{Name: "a"}), echo(t, tool.Definition{Name: "b", Aliases: []string{"c"}})
	joined, err := tool.Join(b, tool.Set{}, a)
	require.NoError(t, err)
	assert.Equal(t, []string{"b", "a"}, names(joined.Definitions()))

	_, err = tool.Join(joined, a)
	assert.ErrorContains(t, err, `"a" is used twice`)
	_, err = tool.Join(b, echo(t, tool.Definition{Name: "c"}))
	assert.ErrorContains(t, err, `"c" is used twice`)
}

func TestFilter(t *testing.T) {
	all := testtools.NewTools(&testtools.Service{})
	d := tool.NewDispatcher(all.Filter(func(d tool.Definition) bool {
		clear(d.Aliases)
		return d.ReadOnly == tool.Yes
	}))
	assert.ElementsMatch(t, []string{"preview", "read", "untyped", "show"}, names(d.Definitions(ada)))
	requireKind(t, tool.KindUnknownTool, d.Dispatch(ada, call("set", "")))
	assert.Nil(t, tool.NewDispatcher(all).Dispatch(ada, call("set", "")).Err, "Filter changed its source")
}

func TestPrefix(t *testing.T) {
	all := testtools.NewTools(&testtools.Service{})
	once, err := all.Prefix("b_")
	require.NoError(t, err)
	twice, err := once.Prefix("a_")
	require.NoError(t, err)
	joined, err := tool.Join(all, once, twice)
	require.NoError(t, err)

	d := tool.NewDispatcher(joined)
	for asked, name := range map[string]string{"set": "put", "b_set": "b_put", "a_b_put": "a_b_put"} {
		result := d.Dispatch(ada, call(asked, `{"label":"x"}`))
		assert.Equal(t, []string{name, "x"}, []string{result.Name, result.Text()})
	}
	assert.Nil(t, d.Dispatch(ada, call("b_pay", `{"cents":1}`)).Err, "injection lost its tool")
	requireKind(t, tool.KindDenied, d.Dispatch(ada, call("b_audit_books", "")))

	for _, prefix := range []string{"shop.", "1", strings.Repeat("x", 60)} {
		_, err = all.Prefix(prefix)
		assert.ErrorContains(t, err, "does not match")
	}
}

func TestPrefixRenamesTheToolInItsDescription(t *testing.T) {
	for name, want := range map[string]string{"get_time": "my_get_time tells the time.", "time": "time tells the time."} {
		set, err := echo(t, tool.Definition{Name: name, Description: name + " tells the time."}).Prefix("my_")
		require.NoError(t, err)
		assert.Equal(t, want, set.Definitions()[0].Description)
	}
}

func TestDynamicChecksItsDefinition(t *testing.T) {
	for want, def := range map[string]tool.Definition{
		"does not match": {Name: "a b"},
		"used twice":     {Name: "a", Aliases: []string{"a"}},
		"InputSchema":    {Name: "a", InputSchema: "null"},
		"OutputSchema":   {Name: "a", OutputSchema: `{"type":`},
		"example":        {Name: "a", Examples: []string{"[]"}},
		"Meta":           {Name: "a", Meta: "[]"},
		"Timeout":        {Name: "a", Timeout: -time.Second},
	} {
		_, err := tool.Dynamic(def, echoing)
		assert.ErrorContains(t, err, want)
	}
	_, err := tool.Dynamic(tool.Definition{Name: "a"}, nil)
	assert.ErrorContains(t, err, "no function")
}

func TestDynamicGetsOneWellFormedObject(t *testing.T) {
	d := tool.NewDispatcher(echo(t, tool.Definition{Name: "a"}), tool.MaxDepth(2), tool.MaxArgumentBytes(30))
	for came, want := range map[string]string{``: `{}`, `{"n":"7"}`: `{"n":"7"}`, `{}{"a":[1,],}`: `{"a":[1]}`, `"{\"a\":1,}"`: `{"a":1}`} {
		assert.Equal(t, want, d.Dispatch(ada, call("a", came)).Text())
	}
	for _, came := range []string{`[1]`, `{"a":1`, `{"a":1,"a":2}`, `{"a":[[]]}`, strings.Repeat(" ", 31)} {
		requireKind(t, tool.KindInvalidArguments, d.Dispatch(ada, call("a", came)))
	}
}

func TestDynamicIsGuardedLikeAnyTool(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		def := tool.Definition{Name: "a", Scopes: []string{"staff"}, NeedsApproval: true, Timeout: time.Second}
		set, err := tool.Dynamic(def, func(ctx context.Context, _ []byte) (tool.Result, error) {
			<-ctx.Done()
			return tool.Result{}, nil
		})
		require.NoError(t, err)
		def.Scopes[0] = "changed"

		d, staff := tool.NewDispatcher(set), tool.WithScopes(ada, "staff")
		requireKind(t, tool.KindDenied, d.Dispatch(ada, call("a", "")))
		requireKind(t, tool.KindTimeout, d.Resume(staff, pendingOf(staff, t, d, "a", `{"n": 1}`)))
	})
}

func TestDynamicResults(t *testing.T) {
	for want, c := range map[string]struct {
		result tool.Result
		err    error
	}{
		"(no output)": {},
		`say "hi"`:    {result: tool.TextResult(`say "hi"`)},
		`[1,2]`:       {result: tool.JSONResult([]byte(" [1, 2]\n"))},
		"one\ntwo":    {result: tool.ContentResult(tool.Text("one"), tool.Text("two"))},
		"not valid JSON. It may have taken effect": {result: tool.JSONResult([]byte("[1,]"))},
		"- /n: too low": {err: tool.Invalid("n", "too low")},
	} {
		set, err := tool.Dynamic(tool.Definition{Name: "a"}, func(context.Context, []byte) (tool.Result, error) { return c.result, c.err })
		require.NoError(t, err)
		assert.Contains(t, tool.NewDispatcher(set).Dispatch(ada, call("a", "")).Text(), want)
	}
}

func TestGuardsStayWithAToolThroughEverySetOperation(t *testing.T) {
	s := &spy{}
	all := testtools.NewTools(&testtools.Service{OnRun: func(_ context.Context, args any) error { s.runs = append(s.runs, args); return nil }})
	set, err := all.Filter(func(d tool.Definition) bool { clear(d.Scopes); return d.Name != "write" }).Prefix("a_")
	require.NoError(t, err)
	set, err = set.Edit(func(d *tool.Definition) { d.Name, d.Aliases = "new_"+d.Name, append(d.Aliases, d.Name) })
	require.NoError(t, err)
	set, err = tool.Join(echo(t, tool.Definition{Name: "other"}), set)
	require.NoError(t, err)
	set, err = set.Prefix("b_")
	require.NoError(t, err)

	large := tool.ApproveWhen(func(_ context.Context, _ string, p testtools.Payment) bool { return p.Cents > 100 })
	d := tool.NewDispatcher(set, large)
	assert.Equal(t, []tool.Kind{
		tool.KindUnknownTool, tool.KindUnknownTool, tool.KindDenied, tool.KindDenied, tool.KindApprovalRequired,
		tool.KindApprovalRequired, tool.KindInvalidArguments,
	}, kindsOf(d.DispatchAll(ada, []tool.Call{
		call("b_a_write", ""), call("pay", `{"cents":1}`), call("b_new_a_audit_books", ""), call("b_a_review", ""), call("b_a_pay_back", `{"cents":1}`),
		call("b_a_pay", `{"cents":101}`), call("b_new_a_pay", `{"cents":1001,"currency":"usd"}`),
	})))
	requireKind(t, tool.KindFailed, d.Dispatch(as(""), call("b_a_pay", `{"cents":1}`)))
	requireKind(t, tool.KindUnknownTool, d.Resume(ada, pendingRefund(t)))
	assert.Empty(t, s.runs)
}
