package mcptool_test

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/mcptool"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestOneAcceptSentToTwoReplicasRunsOnce(t *testing.T) {
	for _, arguments := range []string{`{"euros":5}`, `{"note":"` + strings.Repeat("x", 20<<10) + `"}`} {
		var runs atomic.Int32
		set := dynamic(t, func(context.Context, []byte) (tool.Result, error) {
			runs.Add(1)
			return tool.TextResult("receipt"), nil
		}, tool.Definition{Name: "pay", NeedsApproval: true})
		store := tool.MemoryStore()
		asAda := mcptool.WithContext(func(ctx context.Context, _ mcp.Request) (context.Context, error) {
			return tool.WithPrincipal(ctx, "ada"), nil
		})
		replica := func() *mcp.ClientSession {
			return newestPipe.connect(t, serve(t, tool.NewDispatcher(set, tool.KeepApprovals(store)), mcptool.WithApprovalKey(key), asAda), byHand)
		}
		accept := answer(t, replica(), "pay", arguments, "accept")
		for range 2 {
			assert.Equal(t, "receipt", text(t, call(t, replica(), accept)))
		}
		assert.EqualValues(t, 1, runs.Load())

		all, err := tool.ListApprovals(t.Context(), store, tool.RecordQuery{})
		require.NoError(t, err)
		require.Len(t, all, 1)
		assert.Equal(t, "ada", all[0].Reviewer)
	}
}

func TestAnAnswerThatMiddlewareRefusesCanBeSentAgain(t *testing.T) {
	var limited atomic.Bool
	limit := tool.Use(func(ctx context.Context, _ *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		if limited.Swap(false) {
			return tool.Result{Err: &tool.Error{Kind: tool.KindDenied, Message: "Too many calls."}}
		}
		return next(ctx)
	})
	d := tool.NewDispatcher(dynamic(t, echo, tool.Definition{Name: "pay", NeedsApproval: true}), tool.KeepApprovals(tool.MemoryStore()), limit)
	session := newestPipe.connect(t, serve(t, d), byHand)
	accept := answer(t, session, "pay", `{}`, "accept")
	limited.Store(true)
	assert.Equal(t, "Too many calls.", text(t, call(t, session, accept)))
	assert.False(t, call(t, session, accept).IsError)
}

func TestTheFormHasAFieldWhoseFalseDeclines(t *testing.T) {
	each(t, twoWay, func(t *testing.T, l link) {
		for _, approve := range []bool{true, false} {
			server, _ := bank(t)
			session := l.connect(t, server, &mcp.ClientOptions{ElicitationHandler: func(_ context.Context, req *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
				assert.Contains(t, asJSON(t, req.Params.RequestedSchema), `"approve":{`)
				return &mcp.ElicitResult{Action: "accept", Content: map[string]any{"approve": approve}}, nil
			}})
			assert.Equal(t, !approve, call(t, session, params("pay", `{}`)).IsError)
		}
	})
}

func TestAForwardedApprovalRunsNoNamesake(t *testing.T) {
	pay := tool.Definition{Name: "pay", NeedsApproval: true}
	never := func(context.Context, []byte) (tool.Result, error) {
		t.Error("pay ran")
		return tool.Result{}, nil
	}
	sandbox := tool.NewDispatcher(dynamic(t, never, pay))
	set, err := tool.Join(dynamic(t, never, pay), dynamic(t, func(ctx context.Context, arguments []byte) (tool.Result, error) {
		return sandbox.Dispatch(ctx, tool.Call{Name: "pay", Arguments: arguments}), nil
	}, tool.Definition{Name: "sandbox_pay"}))
	require.NoError(t, err)
	each(t, twoWay, func(t *testing.T, l link) {
		session := l.connect(t, serve(t, tool.NewDispatcher(set)), answering("accept", nil))
		assertDenied(t, call(t, session, params("sandbox_pay", `{}`)), "another dispatcher")
	})
}
