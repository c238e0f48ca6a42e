package provider_test

import (
	"context"
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/examples/shop/store"
	"github.com/toolgen/toolgen/internal/test/llama"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/provider/internal/samples"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestLlamaServer(t *testing.T) {
	url := llama.Serve(t)
	d := tool.NewDispatcher(samples.NewTools(), tool.Exact())
	question := func(seed int) *request {
		return &request{Seed: seed, Messages: []json.RawMessage{userMessage("Call a tool.")}}
	}

	t.Run("an agent's turn", func(t *testing.T) {
		chat := question(1)
		answer, err := converse(t.Context(), url, d, chat)
		require.NoError(t, err)
		assert.Contains(t, answer, llama.Answer)
		require.Len(t, chat.Messages, 4)
		assert.Regexp(t, `^\{"role":"tool","tool_call_id":"\w+","content":"(matched|parsed|counted|followed)"\}$`, string(chat.Messages[2]))
	})

	for _, def := range d.Definitions(t.Context()) {
		t.Run("the grammar holds for "+def.Name, func(t *testing.T) {
			for seed := 1; seed <= 8; seed++ {
				chat := question(seed)
				chat.Tools = []json.RawMessage{define(t, provider.Local, def)}
				reply, err := send(t.Context(), url, chat)
				require.NoError(t, err)
				require.NotEmpty(t, reply.Calls, "the server has dropped its grammar")
				assert.Nil(t, d.Dispatch(t.Context(), reply.Calls[0]).Err, "%s", reply.Calls[0].Arguments)
			}
		})
	}

	t.Run("every call to the shop fits its schema", func(t *testing.T) {
		shop := tool.NewDispatcher(store.NewTools(store.New()), tool.Exact(),
			tool.Use(func(ctx context.Context, call *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
				if call.Args() != nil {
					return tool.TextResult("It fits.")
				}
				return next(ctx)
			}))
		ctx := tool.WithScopes(t.Context(), store.ScopeCancel)
		const seeds = 60
		valid := map[provider.Format]int{}
		for _, f := range []provider.Format{provider.OpenAI, provider.Local} {
			for seed := 1; seed <= seeds; seed++ {
				chat := question(seed)
				chat.Tools = adaptertest.Must(provider.Definitions(f, shop.Definitions(ctx)))
				if reply, err := send(ctx, url, chat); err == nil && len(reply.Calls) > 0 && shop.Dispatch(ctx, reply.Calls[0]).Err == nil {
					valid[f]++
				}
			}
			t.Logf("%s: %d of %d", f, valid[f], seeds)
		}
		assert.Equal(t, seeds, valid[provider.Local])
	})

	t.Run("an answer fits its schema at once", func(t *testing.T) {
		for seed := 1; seed <= 4; seed++ {
			chat := &request{Seed: seed}
			triage, err := ask(t.Context(), url, "The shop is down.", samples.TriageSchema(), chat)
			require.NoError(t, err)
			assert.Len(t, triage.Ticket, len("T-1001"))
			require.Len(t, chat.Messages, 2)
			assert.Contains(t, string(chat.Messages[0]), "Hours until an answer is due.", "the server shows the model no schema")
		}
	})

	t.Run("a call that was cut off is answered", func(t *testing.T) {
		reply, err := provider.ParseReply(provider.Local, []byte(`{"choices":[{"finish_reason":"length","message":{"content":null,
			"tool_calls":[{"id":"a","type":"function","function":{"name":"follow","arguments":"{\"label\":\"a"}}]}}]}`))
		require.NoError(t, err)
		answers, err := provider.Results(provider.Local, d.DispatchAll(t.Context(), reply.Calls))
		require.NoError(t, err)
		chat := question(1)
		chat.Messages = append(append(chat.Messages, reply.Turn...), answers...)
		answer, err := converse(t.Context(), url, d, chat)
		require.NoError(t, err)
		assert.Contains(t, answer, llama.Answer)
	})
}
