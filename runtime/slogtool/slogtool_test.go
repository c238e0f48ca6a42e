package slogtool_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/slogtool"
	"github.com/toolgen/toolgen/runtime/tool"
)

type runFunc = func(context.Context, []byte) (tool.Result, error)

func succeed(context.Context, []byte) (tool.Result, error) {
	return tool.TextResult("hunter2 is the result"), nil
}

// logged makes one call of the tool "pay", and returns its only record.
func logged(t *testing.T, def tool.Definition, run runFunc, call tool.Call, opts ...slogtool.Option) (record map[string]any, line string) {
	t.Helper()
	def.Name = "pay"
	set, err := tool.Dynamic(def, run)
	require.NoError(t, err)
	var out bytes.Buffer
	logger := slog.New(slog.NewJSONHandler(&out, nil))
	d := tool.NewDispatcher(set, tool.MaskErrors(), tool.Use(slogtool.Middleware(logger, opts...)))
	d.Dispatch(tool.WithPrincipal(t.Context(), "ada"), call)
	require.NoError(t, json.Unmarshal(out.Bytes(), &record), "want exactly one record")
	delete(record, "time")
	return record, out.String()
}

func TestSuccess(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		slow := func(ctx context.Context, args []byte) (tool.Result, error) {
			time.Sleep(time.Second)
			return succeed(ctx, args)
		}
		record, _ := logged(t, tool.Definition{Aliases: []string{"charge"}}, slow,
			tool.Call{ID: "c1", Name: "charge", Arguments: []byte(`{"card":"hunter2",}`)})
		assert.Equal(t, map[string]any{
			"level": "INFO", "msg": "tool call", "tool": "pay", "call_id": "c1", "principal": "ada",
			"outcome": "ok", "duration": 1e9, "repairs": 1.0,
		}, record)
	})
}

func TestOutcomes(t *testing.T) {
	fail := func(context.Context, []byte) (tool.Result, error) { return tool.Result{}, errors.New("bank is down") }
	wait := func(ctx context.Context, _ []byte) (tool.Result, error) {
		<-ctx.Done()
		return tool.Result{}, ctx.Err()
	}
	for _, c := range []struct {
		outcome, level string
		def            tool.Definition
		run            runFunc
		cause          any
	}{
		{"failed", "ERROR", tool.Definition{}, fail, "bank is down"},
		{"timeout", "ERROR", tool.Definition{Timeout: time.Millisecond}, wait, "context deadline exceeded"},
		{"denied", "WARN", tool.Definition{Scopes: []string{"pay"}}, succeed, "You do not have permission to use pay."},
		{"approval_required", "INFO", tool.Definition{NeedsApproval: true}, succeed, nil},
	} {
		t.Run(c.outcome, func(t *testing.T) {
			record, _ := logged(t, c.def, c.run, tool.Call{Name: "pay"})
			assert.Equal(t, c.outcome, record["outcome"])
			assert.Equal(t, c.level, record["level"])
			assert.Equal(t, c.cause, record["cause"])
		})
	}
}

func TestPanic(t *testing.T) {
	crash := func(context.Context, []byte) (tool.Result, error) { panic("no ledger") }
	record, _ := logged(t, tool.Definition{}, crash, tool.Call{Name: "pay"})
	assert.Equal(t, "panic", record["outcome"])
	assert.Equal(t, true, record["may_have_taken_effect"])
	assert.Contains(t, record["stack"], "panic: no ledger")
	assert.Contains(t, record["stack"], "slogtool_test.go")
}

func TestArgumentsOnlyOnRequest(t *testing.T) {
	blame := func(context.Context, []byte) (tool.Result, error) {
		return tool.Result{}, tool.Invalid("card", "hunter2 is no card")
	}
	for name, c := range map[string]struct {
		run       runFunc
		arguments string
		keys      []string
	}{
		"repaired":  {succeed, `{"card":"hunter2",}`, []string{"arguments", "repaired"}},
		"malformed": {succeed, `{"hunter2":1,"hunter2":2}`, []string{"reply"}},
		"blamed":    {blame, `{"card":"hunter2"}`, []string{"arguments", "reply", "cause"}},
	} {
		t.Run(name, func(t *testing.T) {
			call := tool.Call{Name: "pay", Arguments: []byte(c.arguments)}
			quiet, line := logged(t, tool.Definition{}, c.run, call)
			assert.NotContains(t, line, "hunter2")

			full, line := logged(t, tool.Definition{}, c.run, call, slogtool.WithArguments())
			assert.Contains(t, line, "hunter2")
			assert.NotContains(t, line, "the result")
			for _, key := range c.keys {
				assert.NotContains(t, quiet, key)
				assert.Contains(t, full, key)
			}
		})
	}
}

func TestNamesAreBounded(t *testing.T) {
	long := strings.Repeat("é", 10_000)
	record, line := logged(t, tool.Definition{}, succeed, tool.Call{ID: long, Name: long})
	assert.Equal(t, "unknown_tool", record["outcome"])
	assert.Less(t, len(line), 500)
}

func TestNilLoggerIsTheDefault(t *testing.T) {
	d := tool.NewDispatcher(tool.Set{}, tool.Use(slogtool.Middleware(nil)))
	var out bytes.Buffer
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&out, nil)))
	d.Dispatch(t.Context(), tool.Call{Name: "pay"})
	assert.Contains(t, out.String(), "outcome=unknown_tool")
}

func TestAnApprovalTiesTheQuestionToTheRun(t *testing.T) {
	set, err := tool.Dynamic(tool.Definition{Name: "pay", NeedsApproval: true}, succeed)
	require.NoError(t, err)
	var out bytes.Buffer
	d := tool.NewDispatcher(set, tool.KeepApprovals(tool.MemoryStore()), tool.Use(slogtool.Middleware(slog.New(slog.NewTextHandler(&out, nil)))))
	ctx := tool.WithPrincipal(t.Context(), "ada")
	p := d.Dispatch(ctx, tool.Call{Name: "pay"}).Pending
	d.Resume(tool.WithReviewer(ctx, "mia"), *p)
	assert.Regexp(t, "principal=ada approval_id="+p.ID+" outcome=approval_required.*\n.*principal=ada approval_id="+p.ID+" reviewer=mia outcome=ok", out.String())
	d.Decline(tool.WithReviewer(ctx, "leo"), *p, "")
	assert.Contains(t, out.String(), "reviewer=leo declined=true repeated=true outcome=ok")
}
