package tool_test

import (
	"context"
	"errors"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestOnlyApproveRunsTheTool(t *testing.T) {
	assert.True(t, definition(t, "refund").NeedsApproval)
	withError := tool.ApproveWith(func(context.Context, *tool.Invocation) (tool.Decision, error) {
		return tool.Approve, errors.New("no line")
	})
	for name, c := range map[string]struct {
		opts []tool.Option
		kind tool.Kind
	}{
		"no approver":      {nil, tool.KindApprovalRequired},
		"Defer":            {[]tool.Option{deciding(tool.Defer)}, tool.KindApprovalRequired},
		"Deny":             {[]tool.Option{deciding(tool.Deny)}, tool.KindDenied},
		"unknown decision": {[]tool.Option{deciding(99)}, tool.KindDenied},
		"error":            {[]tool.Option{withError}, tool.KindDenied},
	} {
		t.Run(name, func(t *testing.T) {
			s := newSpy(c.opts...)
			result := s.Dispatch(ada, call("refund", `{"cents":5}`))
			requireKind(t, c.kind, result)
			assert.Equal(t, c.kind == tool.KindApprovalRequired, result.Pending != nil)
			assert.Empty(t, s.runs)
		})
	}
}

func TestTheApproverSeesWhatRuns(t *testing.T) {
	var seen testtools.Payment
	s := newSpy(tool.ApproveWith(func(_ context.Context, call *tool.Invocation) (tool.Decision, error) {
		seen = *call.Args().(*testtools.Payment)
		assert.Equal(t, "refund", call.Name)
		assert.Equal(t, `{"cents":5,"currency":"eur"}`, string(call.JSON()))
		return tool.Approve, nil
	}))
	require.Nil(t, s.Dispatch(ada, call("pay_back", `{"Cents": "5",}`)).Err)
	assert.Equal(t, testtools.Payment{Cents: 5, Currency: "eur", Customer: "ada"}, seen)
	assert.Equal(t, []any{seen}, s.runs)
}

func TestAnApproversErrorIsMasked(t *testing.T) {
	for want, err := range map[string]error{
		"The call of refund was denied, and did not run.":           errors.New("secret"),
		"The call of refund was denied, and did not run: too large": tool.Fail("too large"),
	} {
		d := running(nil, tool.MaskErrors(), tool.ApproveWith(func(context.Context, *tool.Invocation) (tool.Decision, error) {
			return tool.Deny, err
		}))
		assert.Equal(t, want, d.Dispatch(ada, call("refund", `{"cents":5}`)).Text())
	}
}

func TestApprovalIsOutsideTheTimeout(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSpy(tool.DefaultTimeout(time.Second), tool.ApproveWith(func(context.Context, *tool.Invocation) (tool.Decision, error) {
			time.Sleep(time.Minute)
			return tool.Approve, nil
		}))
		require.Nil(t, s.Dispatch(ada, call("refund", `{"cents":5}`)).Err)

		ctx, cancel := context.WithTimeout(ada, time.Second)
		defer cancel()
		result := s.Dispatch(ctx, call("refund", `{"cents":5}`))
		requireKind(t, tool.KindTimeout, result)
		assert.False(t, result.Err.MayHaveTakenEffect)
		assert.Len(t, s.runs, 1, "an approval that came too late ran the tool")
	})
}

func TestApproveWhen(t *testing.T) {
	waits := func(rule tool.Option, name, arguments string) bool {
		return running(nil, rule).Dispatch(ada, call(name, arguments)).Pending != nil
	}
	for _, large := range []tool.Option{
		tool.ApproveWhen(func(_ context.Context, _ string, p testtools.Payment) bool { return p.Cents > 100 }),
		tool.ApproveWhen(func(_ context.Context, _ string, p *testtools.Payment) bool { return p.Cents > 100 }),
	} {
		assert.True(t, waits(large, "pay", `{"cents":"101"}`))
		assert.False(t, waits(large, "pay", `{"cents":100}`))
		assert.True(t, waits(large, "refund", `{"cents":1}`), "a rule removed an approval")
		assert.False(t, waits(large, "write", ""))
		assert.False(t, waits(large, "ping", ""))
	}
	byName := tool.ApproveWhen(func(_ context.Context, name string, _ any) bool { return name == "ping" || name == "put" })
	assert.True(t, waits(byName, "ping", ""))
	assert.True(t, waits(byName, "set", ""), "an alias got past a rule")
	assert.False(t, waits(byName, "write", ""))
}
