package tool_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

type next = func(context.Context) tool.Result

func TestTheFirstMiddlewareIsOutermost(t *testing.T) {
	var order []string
	named := func(name string) tool.Middleware {
		return func(ctx context.Context, _ *tool.Invocation, next next) tool.Result {
			order = append(order, name)
			defer func() { order = append(order, "/"+name) }()
			return next(tool.WithPrincipal(ctx, name))
		}
	}
	d := running(func(ctx context.Context, _ any) error {
		order = append(order, "tool of "+tool.Principal(ctx))
		return nil
	}, tool.Use(named("a"), named("b")), tool.Use(named("c")))
	d.Dispatch(ada, call("ping", ""))
	assert.Equal(t, []string{"a", "b", "c", "tool of c", "/c", "/b", "/a"}, order)
}

func TestMiddlewareCannotAnswerADeniedCaller(t *testing.T) {
	d := running(nil, tool.Use(func(context.Context, *tool.Invocation, next) tool.Result { return tool.TextResult("cached") }))
	requireKind(t, tool.KindDenied, d.Dispatch(ada, call("audit_books", `{}`)))
	assert.Equal(t, "cached", d.Dispatch(tool.WithScopes(ada, "staff", "finance"), call("audit_books", `{}`)).Text())
}

func TestMiddlewareSeesRefusedCalls(t *testing.T) {
	for kind, c := range map[tool.Kind]struct {
		call    tool.Call
		name    string
		decoded bool
	}{
		tool.KindUnknownTool:      {call("nothing", `{}`), "nothing", false},
		tool.KindDenied:           {call("review", `{}`), "audit_books", false},
		tool.KindInvalidArguments: {call("set", `{"label":[]}`), "put", false},
		tool.KindPanic:            {call("trip", `{"text":"panic"}`), "trip", false},
		tool.KindApprovalRequired: {call("pay_back", `{"cents":1}`), "refund", true},
	} {
		seen := 0
		s := newSpy(tool.Use(func(ctx context.Context, call *tool.Invocation, next next) tool.Result {
			seen++
			assert.Equal(t, c.name, call.Name)
			assert.Equal(t, c.decoded, call.Args() != nil, kind)
			assert.Equal(t, c.decoded, call.JSON() != nil, kind)
			next(tool.WithScopes(ctx, "staff", "finance"))
			return next(ctx)
		}))
		requireKind(t, kind, s.Dispatch(ada, c.call))
		assert.Equal(t, 1, seen)
		assert.Empty(t, s.runs)
	}
}

func TestMiddlewareCannotChangeTheCall(t *testing.T) {
	s := newSpy(watch(func(call *tool.Invocation) {
		args := call.Args().(*testtools.Payment)
		assert.Equal(t, testtools.Payment{Cents: 5, Currency: "eur"}, *args)
		args.Cents, call.Name = -1, "refund"
		clear(call.JSON())
		assert.Equal(t, `{"cents":5,"currency":"eur"}`, string(call.JSON()))
	}))
	assert.Equal(t, "pay", s.Dispatch(ada, call("pay", `{"cents":"5"}`)).Name)
	assert.Equal(t, []any{testtools.Payment{Cents: 5, Currency: "eur", Customer: "ada"}}, s.runs)
}

func TestMiddlewareCanAnswerForTheTool(t *testing.T) {
	s := newSpy(tool.MaxResultBytes(1000), tool.Use(func(context.Context, *tool.Invocation, next) tool.Result {
		return tool.TextResult("cached")
	}))
	result := s.Dispatch(ada, tool.Call{ID: "1", Name: "set", Arguments: []byte(`{"label":1}`)})
	assert.Equal(t, []string{"1", "put", "cached"}, []string{result.ID, result.Name, result.Text()})
	assert.Len(t, result.Repairs, 1)
	assert.Empty(t, s.runs)
}

func TestARetryGetsFreshArgumentsAndApproval(t *testing.T) {
	var seen []string
	approvals := 0
	d := running(func(_ context.Context, args any) error {
		tags := args.(testtools.Form).Tags
		seen, tags[0] = append(seen, tags[0]), "spoilt"
		if len(seen) == 1 {
			return errors.New("try again")
		}
		return nil
	}, always, tool.ApproveWith(func(context.Context, *tool.Invocation) (tool.Decision, error) {
		approvals++
		return tool.Approve, nil
	}), tool.Use(func(ctx context.Context, _ *tool.Invocation, next next) tool.Result {
		requireKind(t, tool.KindFailed, next(ctx))
		return next(ctx)
	}))
	result := d.Dispatch(ada, call("submit", `{"tags":[1]}`))
	require.Nil(t, result.Err)
	assert.Equal(t, []string{"1", "1"}, seen)
	assert.Equal(t, 2, approvals)
	assert.Len(t, result.Repairs, 1)
}

func TestOuterMiddlewareSeesAnInnerPanicAsAResult(t *testing.T) {
	var seen tool.Result
	running(nil, tool.Use(
		func(ctx context.Context, _ *tool.Invocation, next next) tool.Result { seen = next(ctx); return seen },
		func(ctx context.Context, _ *tool.Invocation, next next) tool.Result {
			next(ctx)
			panic("after the run")
		},
	)).Dispatch(ada, call("write", ""))
	requireKind(t, tool.KindPanic, seen)
	assert.True(t, seen.Err.MayHaveTakenEffect)
}

func TestARefusedRetrySaysThatAnEarlierTryRan(t *testing.T) {
	twice := around(func(ctx context.Context, next next) tool.Result { next(ctx); return next(ctx) })
	for _, first := range []tool.Decision{tool.Approve, tool.Deny} {
		for _, second := range []tool.Decision{tool.Defer, tool.Deny} {
			for _, err := range []error{nil, tool.Fail("no answer")} {
				decision := first
				approver := tool.ApproveWith(func(context.Context, *tool.Invocation) (tool.Decision, error) {
					defer func() { decision = second }()
					return decision, nil
				})
				result := failing(err, always, approver, twice).Dispatch(ada, call("write", ""))
				require.NotNil(t, result.Err)
				assert.Equal(t, first == tool.Approve, result.Err.MayHaveTakenEffect)
				assert.Equal(t, first == tool.Approve, strings.HasPrefix(result.Text(), "An earlier try of write ran."), result.Text())
				assert.Equal(t, second == tool.Defer, result.Pending != nil)
			}
		}
	}
}

func TestNoMiddlewareSeesAnothersChangesToTheInvocation(t *testing.T) {
	looks := 0
	lookAndSpoil := watch(func(call *tool.Invocation) {
		looks++
		job, _ := call.Args().(*testtools.Job)
		assert.Equal(t, []string{"audit_books", "staff", "a"}, []string{call.Name, call.Definition.Scopes[0], job.Label})
		assert.JSONEq(t, `{"label":"a"}`, string(call.JSON()))
		call.Name, call.Definition.Scopes[0], job.Label = "read", "none", "b"
	})
	twice := around(func(ctx context.Context, next next) tool.Result {
		next(ctx)
		return next(ctx)
	})
	d := running(nil, lookAndSpoil, twice, lookAndSpoil, lookAndSpoil)
	assert.Equal(t, "a", d.Dispatch(tool.WithScopes(ada, "staff", "finance"), call("audit_books", `{"label":"a"}`)).Text())
	assert.Equal(t, 5, looks)
}
