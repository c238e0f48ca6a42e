package tool_test

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/testtools/bank"
	"github.com/toolgen/toolgen/runtime/tool"
)

var cluster = tool.Property{
	Name: "cluster", Description: "Where.", Default: "staging",
	Values: func(ctx context.Context) ([]string, error) {
		if tool.Principal(ctx) == "eve" {
			return []string{"staging"}, nil
		}
		return []string{"staging", "prod"}, nil
	},
}

// must gives a set that was made without an error.
func must(t *testing.T) func(tool.Set, error) tool.Set {
	return func(set tool.Set, err error) tool.Set {
		t.Helper()
		require.NoError(t, err)
		return set
	}
}

func named(set tool.Set, name string) tool.Set {
	return set.Filter(func(d tool.Definition) bool { return d.Name == name })
}

// closers returns one tool twice: as generated, and as a dynamic tool.
func closers(t *testing.T) map[string]tool.Set {
	generated := named(newBank(nil), "close_with_note")
	definition := generated.Definitions()[0]
	return map[string]tool.Set{"generated": generated, "dynamic": echo(t, definition)}
}

func TestWithClientContentLeavesTheRest(t *testing.T) {
	shared := tool.ContentResult(append(make(tool.Content, 0, 4), tool.Text("2 pods"))...)
	first, second := shared.WithClientContent(tool.Text("a")), shared.WithClientContent(tool.Text("b"))
	assert.Equal(t, tool.Content{tool.ForClient(tool.Text("a"))}, first.ClientContent())
	assert.Equal(t, shared.Content(), second.Content())

	data := tool.JSONResult([]byte(`{"pods":2}`)).WithClientContent(tool.Text("a"))
	assert.JSONEq(t, `{"pods":2}`, data.Text())
	assert.Nil(t, data.Content())
}

func TestAnAddedPropertyIsRepairedValidatedAndShown(t *testing.T) {
	for kind, set := range closers(t) {
		var seen string
		d := tool.NewDispatcher(must(t)(set.AddProperty(cluster)), tool.OnDemand(func(tool.Definition) bool { return false }),
			tool.ApproveWith(func(ctx context.Context, _ *tool.Invocation) (tool.Decision, error) {
				seen = tool.PropertyValue(ctx, "cluster")
				return tool.Defer, nil
			}))
		assert.Contains(t, d.Definitions(ada)[0].InputSchema, `"cluster":{"type":"string","description":"Where.","default":"staging","enum":["prod","staging"]}`)
		for arguments, want := range map[string]string{
			`{"id":"7"}`:                                     "staging",
			`{"id":"7","cluster":null}`:                      "staging",
			`{"id":"7","Cluster":"PROD"}`:                    "prod",
			`{"arguments":{"id":"7","cl\u0075ster":"prod"}}`: "prod",
			`"{\"id\":\"7\",\"cluster\":\"prod\"}"`:          "prod",
		} {
			p := d.Dispatch(ada, through("close_with_note", arguments)).Pending
			require.NotNil(t, p, "%s %s", kind, arguments)
			assert.Equal(t, `close_with_note {"id":"7","cluster":"`+want+`"}`, p.Display(), kind)
			assert.Equal(t, want, seen, kind)
			assert.Equal(t, 2, p.Version)
			assert.Contains(t, []string{"closed 7", `{"id":"7"}`}, d.Resume(ada, *p).Text(), "the tool's own arguments lack it")
		}
		for _, arguments := range []string{`{"id":"7","cluster":"prod"}`, `{"id":"7","cluster":[]}`, `{"id":"7","cluster":"staging","CLUSTER":"staging"}`} {
			result := d.Dispatch(as("eve"), call("close_with_note", arguments))
			requireKind(t, tool.KindInvalidArguments, result)
			assert.Equal(t, "/cluster", result.Err.Problems[0].Path, kind)
		}
	}
}

func TestARequiredPropertyMustBeSent(t *testing.T) {
	for kind, set := range closers(t) {
		set = must(t)(set.Edit(func(d *tool.Definition) { d.Examples = []string{`{"id":"1"}`} }))
		set = must(t)(must(t)(set.AddProperty(tool.Property{Name: "cluster"})).Prefix("x_"))
		assert.Contains(t, set.Definitions()[0].InputSchema, `"required":["id","cluster"]`)
		assert.Empty(t, set.Definitions()[0].Examples)
		assert.Contains(t, tool.NewDispatcher(set).Dispatch(ada, call("x_close_with_note", `{"id":"7"}`)).Text(), "/cluster: this required property is missing", kind)
		must(t)(set.Edit(func(d *tool.Definition) { d.Examples = []string{`{"id":"1","cluster":"a"}`} }))
	}
}

func TestAFixedPropertyIsGivenShownAndBound(t *testing.T) {
	for kind, set := range closers(t) {
		d := tool.NewDispatcher(must(t)(set.FixProperty("id", `"7"`)))
		assert.NotContains(t, d.Definitions(ada)[0].InputSchema, `"id"`)
		p := pendingOf(ada, t, d, "close_with_note", `{}`)
		assert.Equal(t, `close_with_note {} for {"id":"7"}`, p.Display(), kind)
		assert.Equal(t, 3, p.Version)
		assert.Contains(t, []string{"closed 7", `{"id":"7"}`}, d.Resume(ada, p).Text(), kind)
		requireKind(t, tool.KindDenied, tool.NewDispatcher(must(t)(set.FixProperty("id", `"8"`))).Resume(ada, p))
		requireKind(t, tool.KindDenied, tool.NewDispatcher(set, tool.ResumeCompatible()).Resume(ada, p))

		for _, arguments := range []string{`{"id":"7"}`, `{"ID":"8"}`, `{"\u0069d":null}`, `{"id":""}`, `{"input":{"id":"8"}}`} {
			assert.Equal(t, tool.KindInvalidArguments, kindOf(d.Dispatch(ada, call("close_with_note", arguments))), "%s %s", kind, arguments)
		}
	}
}

func TestPropertiesBesideTheOtherGuards(t *testing.T) {
	var runs []bank.Transfer
	set := must(t)(named(newBank(&runs), "transfer").AddProperty(cluster))
	set = must(t)(must(t)(set.FixProperty("cents", "2")).FixProperty("cluster", `"prod"`))
	d, acme := tool.NewDispatcher(set, tool.KeepApprovals(tool.MemoryStore())), banker("ada", "acme")

	p := pendingOf(acme, t, d, "transfer", `{"code":"hunter2"}`)
	assert.Regexp(t, `^transfer \{"code":"secret:[\w-]+"\} for \{"Tenant":"acme","cents":2,"cluster":"prod"\}$`, p.Display())
	assert.Equal(t, "Send 2 cents of acme?", p.Preview)
	assert.Equal(t, []string{"sent", "sent"}, []string{d.Resume(acme, p).Text(), d.Resume(acme, p).Text()})
	assert.Equal(t, []bank.Transfer{{Cents: 2, Code: "hunter2", Tenant: "acme", Sender: "ada", Key: p.ID}}, runs)
	assert.Contains(t, d.Dispatch(banker("eve", "acme"), call("transfer", `{"code":"hunter2"}`)).Text(), "the server has fixed this value")
}

func TestAnAddedPropertyStaysOutOfADispatchThatAToolMakes(t *testing.T) {
	says := func(name string, more func(context.Context) string) tool.Set {
		return must(t)(tool.Dynamic(tool.Definition{Name: name}, func(ctx context.Context, _ []byte) (tool.Result, error) {
			return tool.TextResult(name + "=" + tool.PropertyValue(ctx, "cluster") + more(ctx)), nil
		}))
	}
	inner := tool.NewDispatcher(says("inner", func(context.Context) string { return "" }))
	outer := says("outer", func(ctx context.Context) string { return " " + inner.Dispatch(ctx, call("inner", `{}`)).Text() })
	assert.Equal(t, "outer=staging inner=", tool.NewDispatcher(must(t)(outer.AddProperty(cluster))).Dispatch(ada, call("outer", `{}`)).Text())
}

func TestValuesThatCannotBeListedRefuseTheCall(t *testing.T) {
	down := tool.Property{Name: "cluster", Default: "a", Values: func(context.Context) ([]string, error) { return nil, errors.New("down") }}
	requireKind(t, tool.KindFailed, tool.NewDispatcher(must(t)(newBank(nil).AddProperty(down))).Dispatch(ada, call("close", `{"id":"7"}`)))
}

func TestMistakesWithProperties(t *testing.T) {
	set := newBank(nil)
	errorOf := func(_ tool.Set, err error) error { return err }
	for want, err := range map[string]error{
		"its name does not match": errorOf(set.AddProperty(tool.Property{Name: "a/b"})),
		`has "id" already`:        errorOf(set.AddProperty(tool.Property{Name: "ID"})),
		"no tool has it":          errorOf(set.FixProperty("namespace", `"a"`)),
		"a string needs its":      errorOf(set.FixProperty("note", `team`)),
		"close_by_number refuses": errorOf(set.FixProperty("id", `"7"`)),
		"has it as a secret":      errorOf(set.FixProperty("code", `"hunter2"`)),
		`transfer has "cents"`:    errorOf(set.FixProperty("Cents", `2`)),
		"fixed already":           errorOf(must(t)(set.FixProperty("cents", `2`)).FixProperty("cents", `4`)),
	} {
		assert.ErrorContains(t, err, want)
	}
}
