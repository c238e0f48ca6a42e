package temporaltool

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.temporal.io/sdk/workflow"

	"github.com/toolgen/toolgen/runtime/internal/billing"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// assertSameResult compares all that a caller or a provider sees.
func assertSameResult(t *testing.T, want, got tool.Result, where string) {
	t.Helper()
	visible := func(r tool.Result) []any {
		return []any{r.ID, r.Name, r.CalledAs, r.Text(), string(r.JSON()), r.Content(), r.ClientContent(), r.Repairs, forModel(r.Err)}
	}
	require.Equal(t, visible(want), visible(got), where)
	for _, format := range []provider.Format{provider.Anthropic, provider.OpenAI, provider.Responses, provider.Gemini} {
		assert.Equal(t, must(provider.Results(format, []tool.Result{want})), must(provider.Results(format, []tool.Result{got})), where)
	}
}

func TestResultsAreOrdinary(t *testing.T) {
	png := tool.Image("image/png", []byte("\x89PNG\r\n\x1a\n\x00\xff"))
	sets := []tool.Set{billing.NewTools(), new(journal).tools(echo, read)}
	for name, result := range map[string]tool.Result{
		"nothing": {},
		"empty":   tool.TextResult(""),
		"text":    tool.TextResult("<b>é\u2028" + strings.Repeat("long ", 100)),
		"media":   tool.ContentResult(tool.Text(strings.Repeat("long ", 100)), png, tool.Text("after")),
		"client":  tool.ContentResult(tool.Text("2 pods"), tool.ForClient(png), tool.ForClient(tool.JSON([]byte(`{"pods":2}`)))),
		"both":    tool.JSONResult([]byte(`{"pods":2}`)).WithClientContent(png),
		"deep":    tool.JSONResult([]byte(strings.Repeat("[", 5000) + strings.Repeat("]", 5000))),
	} {
		sets = append(sets, new(journal).tools(returning(result, nil), tool.Definition{Name: name}))
	}
	set := must(tool.Join(sets...))
	calls := append(callsOf("nothing", "empty", "text", "media", "client", "both", "deep", "export_invoices"),
		callOf("get_invoice", `{"invoiceId": 1001}`),
		callOf("get_invoice", `{"invoice": "`+strings.Repeat("x", 200)+`"}`),
		callOf("read", `{"big":9007199254740993,"html":"<&>","list":[`+strings.Repeat("1,", 200)+`1]}`),
		callOf("read", "{\"a\":\"\xff\"}"),
		tool.Call{ID: "\xff" + strings.Repeat("i", 5000), Name: "read"},
	)
	for name, opts := range map[string][]tool.Option{
		"whole":  nil,
		"cut":    {tool.MaxResultBytes(100)},
		"fitted": {tool.FitResults(300)},
	} {
		want := tool.NewDispatcher(set, opts...).DispatchAll(tool.WithScopes(t.Context(), "finance"), calls)
		r := newRig(t, set, opts...)
		r.Scopes = []string{"finance"}
		for i, got := range r.turn(calls...) {
			assertSameResult(t, want[i], got, name+" "+calls[i].Name)
		}
	}
}

func TestAnOlderWorkflowFindsNoClientContent(t *testing.T) {
	payload := must(json.Marshal(outcomeOf(tool.ContentResult(tool.Text("2 pods"), tool.ForClient(tool.Text("canary"))), request{})))
	var fields map[string]json.RawMessage
	require.NoError(t, json.Unmarshal(payload, &fields))
	assert.Contains(t, string(fields["client_content"]), "canary")
	delete(fields, "client_content") // It does not know that field.
	assert.NotContains(t, string(must(json.Marshal(fields))), "canary")
}

func TestLargeClientContentDoesNotCostTheResult(t *testing.T) {
	large := tool.TextResult("saved").WithClientContent(tool.Text(strings.Repeat("x", 2*minPayloadBytes)))
	r := newRig(t, new(journal).tools(returning(large, nil), write))
	r.MaxPayloadBytes = minPayloadBytes
	result := r.turn(callOf("write", `{}`))[0]
	assert.Equal(t, "saved", result.Text())
	require.Len(t, result.ClientContent(), 1)
	assert.Contains(t, result.ClientContent()[0].Text, "[left out: ")
}

func TestInvalidUTF8IsRefusedAndNotReplaced(t *testing.T) {
	var runs journal
	results := newRig(t, runs.tools(echo, write)).turn(callOf("write", "{\"a\":\"\xff\"}"))
	assert.Equal(t, []tool.Kind{tool.KindInvalidArguments}, kinds(results))
	assert.Empty(t, runs.all())
}

func TestPastThePayloadLimit(t *testing.T) {
	const limit = 20_000
	long := strings.Repeat("x", 30_000)
	for name, c := range map[string]struct {
		def       tool.Definition
		result    tool.Result
		arguments string
		opts      []tool.Option
		runs      int
		kind      tool.Kind
		want      string
	}{
		"a read's result": {def: read, result: tool.TextResult(long), runs: 1, kind: tool.KindFailed,
			want: `^read ran, but its result cannot be sent: it takes 300\d\d bytes, past the limit of 20000. Ask for less at a time.$`},
		"a write's result": {def: write, result: tool.TextResult(long), runs: 1, kind: tool.KindFailed,
			want: `^write ran, but .* 20000.` + mayHaveTakenEffect},
		"only once escaped": {def: read, result: tool.TextResult(strings.Repeat("<", 5000)), runs: 1, kind: tool.KindFailed, want: "cannot be sent"},
		"media":             {def: read, result: tool.ContentResult(tool.Image("image/png", make([]byte, 16_000))), runs: 1, kind: tool.KindFailed, want: "cannot be sent"},
		"with MaxResultBytes": {def: read, result: tool.TextResult(long), opts: []tool.Option{tool.MaxResultBytes(1000)}, runs: 1,
			want: `^x+\n\[truncated: cut from 30000 bytes\]$`},
		"with FitResults": {def: read, result: tool.JSONResult([]byte("[" + strings.Repeat("1,", 30_000) + "1]")), opts: []tool.Option{tool.FitResults(1000)}, runs: 1,
			want: `(?s)^\[1,1,.*1\].*30001`},
		"the dispatcher's own limit": {def: read, result: tool.TextResult(long), opts: []tool.Option{tool.MaxEncodedBytes(1000)}, runs: 1,
			kind: tool.KindFailed, want: "too large"},
		"an error": {def: write, kind: tool.KindDenied, want: `^x+\n\[truncated: cut from 30000 bytes\]$`,
			opts: []tool.Option{tool.Use(func(context.Context, *tool.Invocation, func(context.Context) tool.Result) tool.Result {
				return tool.Result{Err: &tool.Error{Kind: tool.KindDenied, Message: long}}
			})}},
		"arguments": {def: write, arguments: `{"a":"` + long + `"}`, kind: tool.KindInvalidArguments,
			want: `^write did not run: the call takes 300\d\d bytes, past the limit of 20000. Call it again with shorter arguments.$`},
		"an approval": {def: refund, arguments: `{"a":"` + long[:15_000] + `"}`, kind: tool.KindInvalidArguments,
			want: `^refund did not run: its request for approval takes`},
	} {
		t.Run(name, func(t *testing.T) {
			var runs, seen journal
			r := newRig(t, runs.tools(returning(c.result, nil), c.def), append([]tool.Option{seen.watch()}, c.opts...)...)
			r.MaxPayloadBytes = limit
			payloads := r.payloads()
			results := r.turn(callOf(c.def.Name, c.arguments))
			assert.Regexp(t, c.want, results[0].Text())
			assert.Equal(t, []tool.Kind{c.kind}, kinds(results))
			assert.Len(t, runs.all(), c.runs)
			assert.Len(t, seen.all(), 1)
			require.Len(t, payloads.all(), 4)
			for _, payload := range payloads.all() {
				assert.LessOrEqual(t, len(payload), limit)
			}
		})
	}
}

func TestDefinitionsPastThePayloadLimit(t *testing.T) {
	r := newRig(t, new(journal).tools(echo, tool.Definition{Name: "wordy", Description: strings.Repeat("x", 20_000)}))
	err := r.execute(func(ctx workflow.Context) error {
		_, err := Dispatcher{MaxPayloadBytes: minPayloadBytes}.Definitions(ctx)
		return err
	})
	assert.ErrorContains(t, err, "past the limit of 16384; hide some with tool.OnDemand")
}

func TestMaskedErrorsAndPanicsStayOutOfTheHistory(t *testing.T) {
	r := newRig(t, new(journal).tools(func(_ context.Context, arguments []byte) (tool.Result, error) {
		if string(arguments) == `{}` {
			panic("hunter2")
		}
		return tool.Result{}, errors.New("hunter2")
	}, read), tool.MaskErrors())
	payloads := r.payloads()
	results := r.turn(callOf("read", `{}`), callOf("read", `{"a":1}`))
	assert.Equal(t, []tool.Kind{tool.KindPanic, tool.KindFailed}, kinds(results))
	assert.Contains(t, strings.Join(payloads.all(), ""), "read failed")
	assert.NotContains(t, strings.Join(payloads.all(), ""), "hunter2")
}
