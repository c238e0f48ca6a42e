package tool_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/codec"
	"github.com/toolgen/toolgen/runtime/internal/testtools/monitor"
	"github.com/toolgen/toolgen/runtime/tool"
)

func having(sources ...monitor.Source) context.Context {
	return monitor.WithSources(ada, func() ([]monitor.Source, error) { return sources, nil })
}

var outage = monitor.WithSources(ada, func() ([]monitor.Source, error) { return []monitor.Source{"logs"}, errors.New("secret host") })

func monitoring(opts ...tool.Option) *tool.Dispatcher {
	return tool.NewDispatcher(monitor.NewTools(), opts...)
}

func TestDefinitionsListTheCallersValues(t *testing.T) {
	d, given := monitoring(), []monitor.Source{"traces", "logs", "traces"}
	definitions := d.Definitions(having(given...))
	assert.Equal(t, 2, strings.Count(definitions[0].InputSchema, `"enum":["logs","traces"]`))
	assert.Equal(t, definitions, d.Definitions(having("logs", "traces")), "the order of the values changed the bytes")
	assert.Equal(t, []monitor.Source{"traces", "logs", "traces"}, given)
	assert.NotContains(t, d.Set().Definitions()[0].InputSchema, "enum")
}

// sourced stands for generated code whose schema has one enumFrom type.
type sourced struct {
	codec.Tools
	codec.EnumProvider
}

func (sourced) EnumSites(string) []codec.EnumSite { return []codec.EnumSite{{Pointer: "/$defs/S"}} }

func (sourced) EnumValues(ctx context.Context, _ string) ([]string, error) {
	return []string{"shared", tool.Principal(ctx) + "-logs"}, nil
}

func TestNoDefaultOrExampleHasAnotherCallersValue(t *testing.T) {
	const ref = `"$ref":"#/$defs/S"`
	definition := tool.Definition{
		Name: "ask", Examples: []string{`{"one":"shared"}`, `{"list":["admin-logs"]}`},
		InputSchema: `{"$defs":{"S":{"type":"string","examples":["admin-logs","shared"]}},"properties":{` +
			`"one":{` + ref + `,"default":"admin-logs"},` +
			`"open":{` + ref + `,"default":"shared"},` +
			`"maybe":{"anyOf":[{` + ref + `},{"type":"null"}],"examples":["admin-logs"]},` +
			`"list":{"items":{` + ref + `},"default":["shared","admin-logs"]},` +
			`"values":{"additionalProperties":{` + ref + `},"default":{"a":"admin-logs"}},` +
			`"keys":{"propertyNames":{` + ref + `},"default":{"admin-logs":1}}}}`,
	}
	d := tool.NewDispatcher(tool.Set(codec.NewSet(sourced{}, []tool.Definition{definition})))
	shown := d.Definitions(ada)[0]
	assert.NotContains(t, shown.InputSchema, "admin")
	assert.Contains(t, shown.InputSchema, `"default":"shared"`)
	assert.Contains(t, shown.InputSchema, `"examples":["shared"]`)
	assert.Equal(t, []string{`{"one":"shared"}`}, shown.Examples)

	shown = d.Definitions(as("admin"))[0]
	assert.Equal(t, definition.InputSchema, strings.Replace(shown.InputSchema, `,"enum":["admin-logs","shared"]`, "", 1))
	assert.Len(t, shown.Examples, 2)
}

func TestAToolStaysListedWithoutItsValues(t *testing.T) {
	d := monitoring()
	ended, cancel := context.WithCancel(having("logs"))
	cancel()
	for _, ctx := range []context.Context{outage, ended, ada /* whose function panics */} {
		assert.Equal(t, d.Set().Definitions(), d.Definitions(ctx))
	}
	none := d.Definitions(having())[0].InputSchema
	assert.NotContains(t, none, "enum")
	assert.Contains(t, none, "The one to ask. No value is available now.")
}

func TestACallIsCheckedAgainstTheCallersValues(t *testing.T) {
	d := monitoring(tool.MaskErrors())
	assert.Equal(t, `{"source":"logs"}`, d.Dispatch(having("logs"), call("ask", `{"source":"Logs"}`)).Text())
	for _, ctx := range []context.Context{having("logs"), having()} {
		for _, arguments := range []string{`{"source":"traces"}`, `{"others":["traces"]}`, `{"others":[""]}`} {
			requireKind(t, tool.KindInvalidArguments, d.Dispatch(ctx, call("ask", arguments)))
		}
	}
	result := d.Dispatch(outage, call("ask", `{"source":"logs"}`))
	requireKind(t, tool.KindFailed, result)
	assert.NotContains(t, result.Text(), "secret")
	assert.ErrorContains(t, result.Err.Unwrap(), "secret")
	assert.Nil(t, d.Dispatch(outage, call("ask", `{}`)).Err, "it needs no values")
	requireKind(t, tool.KindPanic, d.Dispatch(ada, call("ask", `{"source":"logs"}`)))
}

func TestTheValuesAreAskedForOnce(t *testing.T) {
	asked := 0
	ctx := monitor.WithSources(ada, func() ([]monitor.Source, error) { asked++; return []monitor.Source{"logs"}, nil })
	d := monitoring(thrice, watch(func(call *tool.Invocation) {
		assert.Equal(t, `{"source":"logs","others":["logs"]}`, string(call.JSON()))
		assert.EqualValues(t, "logs", call.Args().(*monitor.Query).Source)
	}))
	d.Definitions(ctx)
	assert.Equal(t, 1, asked)
	pendingOf(ctx, t, d, "purge", `{"source":"LOGS","others":["logs"]}`)
	assert.Equal(t, 2, asked)
}

func TestResumeChecksTheValuesAgain(t *testing.T) {
	d := monitoring(tool.SingleUse(nil))
	p := pendingOf(having("logs"), t, d, "purge", `{"source":"logs"}`)
	requireKind(t, tool.KindFailed, d.Resume(outage, p))
	requireKind(t, tool.KindInvalidArguments, d.Resume(having("traces"), p))
	requireKind(t, tool.KindInvalidArguments, d.Resume(having("Logs"), p)) // A repair would purge what nobody approved.
	assert.Equal(t, `{"source":"logs"}`, d.Resume(having("traces", "logs"), p).Text())
}

func TestNothingRevealsAnotherCallersValues(t *testing.T) {
	set, err := monitor.NewTools().Prefix("ops_")
	require.NoError(t, err)
	d := tool.NewDispatcher(set, tool.OnDemand(nil))
	told := func(ctx context.Context) []string {
		return []string{
			d.Dispatch(ctx, searching("ask")).Text(), d.Search(ctx, "ask", 1)[0].InputSchema, deferred(ctx, d)[0].InputSchema,
			d.Dispatch(ctx, through("ops_ask", `{"source":"payrol"}`)).Text(),
		}
	}
	for _, text := range told(having("payroll")) { // First, so that the index is built for this caller.
		assert.Contains(t, text, "payroll")
	}
	for _, text := range told(having("logs")) {
		assert.NotContains(t, text, "payroll")
	}
	assert.Empty(t, d.Search(having("logs"), "payroll", 5))
	requireKind(t, tool.KindInvalidArguments, d.Dispatch(having("logs"), through("ops_ask", `{"source":"payroll"}`)))
}
