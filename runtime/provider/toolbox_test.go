package provider_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/internal/billing"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// onDemand lists send_refund, and hides get_invoice and export_invoices, which needs a scope.
func onDemand() *tool.Dispatcher {
	return tool.NewDispatcher(billing.NewTools(), tool.OnDemand(func(def tool.Definition) bool { return def.ReadOnly == tool.Yes }))
}

// outline returns the JSON of messages, less descriptions and input schemas.
func outline(t *testing.T, messages []json.RawMessage, err error) string {
	t.Helper()
	require.NoError(t, err)
	var trim func(any)
	trim = func(v any) {
		switch v := v.(type) {
		case []any:
			for _, item := range v {
				trim(item)
			}
		case map[string]any:
			for _, key := range []string{"description", "input_schema", "parameters", "properties", "required", "additionalProperties", "strict"} {
				delete(v, key)
			}
			for _, member := range v {
				trim(member)
			}
		}
	}
	tree := *adaptertest.Decode[any](adaptertest.Encode(messages))
	trim(tree)
	return adaptertest.Encode(tree)
}

func offer(t *testing.T, b provider.Toolbox) string {
	t.Helper()
	tools, err := b.Definitions(t.Context())
	return outline(t, tools, err)
}

func turn(t *testing.T, b provider.Toolbox, reply string) string {
	t.Helper()
	parsed, err := b.ParseReply([]byte(reply))
	require.NoError(t, err)
	answers, err := b.Results(t.Context(), []byte(reply), b.Dispatcher.DispatchAll(t.Context(), parsed.Calls))
	return outline(t, answers, err)
}

func TestAnthropicDeferredLoading(t *testing.T) {
	b := provider.Toolbox{Format: provider.Anthropic, Dispatcher: onDemand(), CacheTTL: time.Hour, AllowedCallers: func(def tool.Definition) []string {
		return map[string][]string{"get_invoice": {"direct", "code_execution_20260120"}}[def.Name]
	}}
	before := adaptertest.Must(b.Definitions(t.Context()))
	assert.NotContains(t, adaptertest.Encode(before), "call_tool")
	assert.JSONEq(t, `[{"name":"send_refund"},{"name":"search_tools","cache_control":{"type":"ephemeral","ttl":"1h"}},
		{"name":"get_invoice","allowed_callers":["direct","code_execution_20260120"],"defer_loading":true}]`, offer(t, b))

	answers := turn(t, b, `{"stop_reason":"tool_use","content":[
		{"type":"tool_use","id":"a","name":"search_tools","input":{"query":"invoice"}},
		{"type":"tool_use","id":"b","name":"search_tools","input":{"query":"zebra"}},
		{"type":"tool_use","id":"c","name":"get_invoice","input":{"invoice_id":"1001"}}]}`)
	assert.Regexp(t, `^\[\{"content":\[\{"content":\[\{"tool_name":"get_invoice","type":"tool_reference"\}\],"tool_use_id":"a".*"type":"text"\}\],"tool_use_id":"b".*2500`, answers)
	assert.Equal(t, before, adaptertest.Must(b.Definitions(t.Context())), "a change would void the prompt cache")
}

func TestResponsesDeferredLoading(t *testing.T) {
	const reply = `{"status":"completed","output":[
		{"type":"tool_search_call","call_id":"a","execution":"client","arguments":{"query":"invoice"}},
		{"type":"tool_search_call","call_id":"b","execution":"client","arguments":{}},
		{"type":"tool_search_call","call_id":null,"execution":"server"},
		{"type":"function_call","call_id":"top","name":"get_invoice","namespace":"get_invoice","arguments":"{\"invoice_id\":\"1001\"}"},
		{"type":"function_call","call_id":"inner","name":"get_invoice","namespace":"billing","arguments":"{\"invoice_id\":\"1001\"}",
			"caller":{"type":"program","caller_id":"p"}}]}`
	const (
		search  = `{"type":"tool_search","execution":"client"}`
		refund  = `{"type":"function","name":"send_refund"}`
		invoice = `"type":"function_call_output","output":"{\"id\":\"1001\",\"cents\":2500}"`
	)
	found := func(id, tools string) string {
		return `{"type":"tool_search_output","call_id":"` + id + `","execution":"client","status":"completed","tools":[` + tools + `]},`
	}
	inNamespace := func(tools string) string { return `{"type":"namespace","name":"billing","tools":[` + tools + `]}` }

	b := provider.Toolbox{Format: provider.Responses, Dispatcher: onDemand()}
	assert.JSONEq(t, `[`+refund+`,`+search+`]`, offer(t, b))
	assert.JSONEq(t, `[`+found("a", `{"type":"function","name":"get_invoice","defer_loading":true}`)+found("b", "")+
		`{"call_id":"top",`+invoice+`}]`, turn(t, b, reply))

	b.Namespace, b.NamespaceDescription, b.OutputSchemas = "billing", "Invoices and refunds.", true
	assert.JSONEq(t, `[`+inNamespace(refund)+`,`+search+`]`, offer(t, b), "a string has no output schema")
	assert.JSONEq(t, `[`+found("a", inNamespace(`{"type":"function","name":"get_invoice","defer_loading":true,"output_schema":{"type":"object"}}`))+
		found("b", "")+`{"call_id":"inner","caller":{"type":"program","caller_id":"p"},`+invoice+`}]`, turn(t, b, reply))
}

func TestAToolOfOnesOwnNamedSearchToolsLoadsNothing(t *testing.T) {
	set := adaptertest.Must(tool.Dynamic(tool.Definition{Name: "search_tools"}, func(context.Context, []byte) (tool.Result, error) {
		return tool.JSONResult([]byte(`{"tools":[{"name":"hammer"}]}`)), nil
	}))
	answers := turn(t, provider.Toolbox{Format: provider.Anthropic, Dispatcher: tool.NewDispatcher(set)},
		`{"stop_reason":"tool_use","content":[{"type":"tool_use","id":"a","name":"search_tools"}]}`)
	assert.Contains(t, answers, "hammer")
	assert.NotContains(t, answers, "tool_reference")
}

func TestEveryFormatCanExpressCallTool(t *testing.T) {
	defs := onDemand().Definitions(t.Context())
	for _, f := range provider.Formats() {
		shaped := string(define(t, f, defs[len(defs)-1]))
		assert.Equal(t, strings.HasSuffix(string(f), "-strict"), strings.Contains(shaped, "as a string"), shaped)
	}
}

func TestToolboxRefusesWhatTheFormatLacks(t *testing.T) {
	d := onDemand()
	for want, b := range map[string]provider.Toolbox{
		"no Dispatcher":               {Format: provider.Anthropic},
		"does not have CacheTTL":      {Format: provider.Responses, Dispatcher: d, CacheTTL: time.Hour},
		"does not have OutputSchemas": {Format: provider.Gemini, Dispatcher: d, OutputSchemas: true},
		"5 minutes or an hour":        {Format: provider.Anthropic, Dispatcher: d, CacheTTL: time.Second},
		"both Namespace and":          {Format: provider.Responses, Dispatcher: d, Namespace: "billing"},
	} {
		_, err := b.Definitions(t.Context())
		assert.ErrorContains(t, err, want)
	}
}

func TestAToolSearchOfOnesOwnIsLeftOut(t *testing.T) {
	reply, err := provider.Toolbox{Format: provider.Responses, Dispatcher: adaptertest.NewDispatcher()}.ParseReply(
		[]byte(`{"status":"completed","output":[{"type":"tool_search_call","call_id":"a","execution":"client","arguments":{"goal":"tea"}}]}`))
	require.NoError(t, err)
	assert.Empty(t, reply.Calls)
}
