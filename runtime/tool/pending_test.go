package tool_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

var always = tool.ApproveWhen(func(context.Context, string, any) bool { return true })

func pendingOf(ctx context.Context, t *testing.T, d *tool.Dispatcher, name, arguments string) tool.Pending {
	t.Helper()
	result := d.Dispatch(ctx, tool.Call{ID: "call_1", Name: name, Arguments: []byte(arguments)})
	requireKind(t, tool.KindApprovalRequired, result)
	return *result.Pending
}

func pendingRefund(t *testing.T, opts ...tool.Option) tool.Pending {
	t.Helper()
	return pendingOf(ada, t, running(nil, opts...), "pay_back", `{"Cents": "5"}`)
}

func TestResume(t *testing.T) {
	p := pendingRefund(t)
	assert.Equal(t, []any{2, "call_1", "refund", `{"cents":5,"currency":"eur"}`, "ada"},
		[]any{p.Version, p.CallID, p.Tool, p.Arguments, p.Principal})
	assert.NotEqual(t, p.ID, pendingRefund(t).ID)

	var seen string
	s := newSpy(tool.Exact(), deciding(tool.Deny), watch(func(call *tool.Invocation) { seen = call.PendingID }))
	result := s.Resume(ada, p)
	require.Nil(t, result.Err)
	assert.Equal(t, "call_1", result.ID)
	assert.Equal(t, []any{testtools.Payment{Cents: 5, Currency: "eur", Customer: "ada"}}, s.runs)
	assert.Equal(t, p.ID, seen)
}

func TestResumeInAnotherProcess(t *testing.T) {
	if os.Getenv("RESUME_STDIN") != "" {
		var p tool.Pending
		require.NoError(t, json.NewDecoder(os.Stdin).Decode(&p))
		fmt.Println(running(nil).Resume(ada, p).Text())
		return
	}
	stored, err := json.Marshal(pendingRefund(t))
	require.NoError(t, err)
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env, child.Stdin = append(os.Environ(), "RESUME_STDIN=1"), bytes.NewReader(stored)
	out, err := child.CombinedOutput()
	require.NoError(t, err, "%s", out)
	assert.Contains(t, string(out), `{"cents":5,"currency":"eur"}`)
}

func TestResumeDeniesAChangedPending(t *testing.T) {
	for field, change := range map[string]func(*tool.Pending){
		"version":   func(p *tool.Pending) { p.Version++ },
		"id":        func(p *tool.Pending) { p.ID += "x" },
		"call ID":   func(p *tool.Pending) { p.CallID = "call_2" },
		"boundary":  func(p *tool.Pending) { p.ID, p.CallID = p.ID+p.CallID, "" },
		"tool":      func(p *tool.Pending) { p.Tool = "pay" },
		"alias":     func(p *tool.Pending) { p.Tool = "pay_back" },
		"arguments": func(p *tool.Pending) { p.Arguments = `{"cents":500,"currency":"eur"}` },
		"not JSON":  func(p *tool.Pending) { p.Arguments = `{` },
		"principal": func(p *tool.Pending) { p.Principal = "eve" },
		"expiry":    func(p *tool.Pending) { p.Expires = p.Expires.Add(time.Hour) },
		"schema":    func(p *tool.Pending) { p.Schema = "" },
		"checksum":  func(p *tool.Pending) { p.Checksum = "" },
	} {
		t.Run(field, func(t *testing.T) {
			p, s := pendingRefund(t), newSpy()
			change(&p)
			requireKind(t, tool.KindDenied, s.Resume(as(p.Principal), p))
			assert.Empty(t, s.runs)
		})
	}
}

func TestResumeDeniesAnotherPrincipal(t *testing.T) {
	for _, principal := range []string{"eve", ""} {
		result := running(nil).Resume(as(principal), pendingRefund(t))
		requireKind(t, tool.KindDenied, result)
		assert.Contains(t, result.Text(), "someone else")
	}
}

func TestResumeDeniesAChangedTool(t *testing.T) {
	d := tool.NewDispatcher(echo(t, tool.Definition{Name: "refund"}))
	result := d.Resume(ada, pendingRefund(t))
	requireKind(t, tool.KindDenied, result)
	assert.Contains(t, result.Text(), "has changed")

	renamed := echo(t, tool.Definition{Name: "other", Aliases: []string{"refund"}, InputSchema: definition(t, "refund").InputSchema})
	requireKind(t, tool.KindDenied, tool.NewDispatcher(renamed).Resume(ada, pendingRefund(t)))
	requireKind(t, tool.KindUnknownTool, tool.NewDispatcher(tool.Set{}).Resume(ada, pendingRefund(t)))
}

func TestPendingExpires(t *testing.T) {
	for ttl, opts := range map[time.Duration][]tool.Option{time.Hour: nil, time.Minute: {tool.ApprovalTTL(time.Minute)}} {
		synctest.Test(t, func(t *testing.T) {
			p, d := pendingRefund(t, opts...), running(nil)
			p.Expires = p.Expires.In(time.FixedZone("as a database gives it back", 3600))
			time.Sleep(ttl - time.Millisecond)
			require.Nil(t, d.Resume(ada, p).Err)
			time.Sleep(time.Millisecond)
			requireKind(t, tool.KindDenied, d.Resume(ada, p))
		})
	}
}

func TestResumeRepeatsTheOtherSteps(t *testing.T) {
	d := running(nil, always)
	p := pendingOf(tool.WithScopes(ada, "staff", "finance"), t, d, "audit_books", "")
	requireKind(t, tool.KindDenied, d.Resume(ada, p))
}

func TestPendingLeavesOutDefaultsThatWouldBreakARule(t *testing.T) {
	const arguments = `{"tree":{"kids":[{"weight":1},{}]}}`
	s := newSpy(always)
	p := pendingOf(ada, t, s.Dispatcher, "submit", arguments)
	assert.Equal(t, arguments, p.Arguments)
	require.Nil(t, s.Resume(ada, p).Err)
	want, _ := accepted(t, "submit", arguments)
	assert.Equal(t, []any{want}, s.runs)
}

func TestDecline(t *testing.T) {
	var seen []string
	s := newSpy(watch(func(call *tool.Invocation) { seen = append(seen, call.PendingID, string(call.JSON())) }))
	p := pendingRefund(t)
	result := s.Decline(ada, p, "the order was used.")
	requireKind(t, tool.KindDenied, result)
	assert.Equal(t, "The call of refund was denied, and did not run: the order was used.", result.Text())
	assert.Equal(t, []string{p.ID, p.Arguments}, seen)

	requireKind(t, tool.KindDenied, s.Decline(ada, p, ""))
	assert.Empty(t, s.runs)
}

func TestAPendingKeepsItsCaller(t *testing.T) {
	var seen []string
	d := running(nil, always, watch(func(call *tool.Invocation) { seen = append(seen, call.Caller) }))
	result := d.Dispatch(ada, tool.Call{Name: "write", Caller: "code"})
	requireKind(t, tool.KindApprovalRequired, result)
	require.Nil(t, d.Resume(ada, *result.Pending).Err)
	d.Decline(ada, *result.Pending, "")
	assert.Equal(t, []string{"code", "code", "code"}, seen)
}
