package tool_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/runtime/tool"
)

func TestDryRunRunsAndStoresNothing(t *testing.T) {
	store, fail := tool.MemoryStore(), func(what string) { t.Error(what, "ran") }
	d := running(func(context.Context, any) error { fail("the tool"); return nil },
		tool.KeepApprovals(store), watch(func(*tool.Invocation) { fail("middleware") }),
		tool.ApproveWith(func(context.Context, *tool.Invocation) (tool.Decision, error) {
			fail("the approver")
			return tool.Approve, nil
		}))

	good := d.DryRun(ada, call("write", `{"Label":"a"}`))
	assert.Equal(t, "write would run.", good.Text())
	assert.Len(t, good.Repairs, 1)
	requireKind(t, tool.KindInvalidArguments, d.DryRun(ada, call("refund", `{}`)))
	requireKind(t, tool.KindDenied, d.DryRun(ada, call("audit_books", `{}`)))
	held := d.DryRun(ada, call("refund", `{"cents":5}`))
	requireKind(t, tool.KindApprovalRequired, held)
	assert.Nil(t, held.Pending)
	records, _ := tool.ListApprovals(ada, store, tool.RecordQuery{})
	assert.Empty(t, records)
}
