package tool_test

import (
	"context"
	"encoding/json"
	"strconv"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

var (
	allButRead = tool.OnDemand(func(d tool.Definition) bool { return d.Name != "read" })
	auditor    = tool.WithScopes(ada, "staff", "finance")
)

func through(name, arguments string) tool.Call {
	return call("call_tool", `{"name":"`+name+`","arguments":`+arguments+`}`)
}

func searching(query string) tool.Call {
	return call("search_tools", `{"query":`+strconv.Quote(query)+`}`)
}

func TestOnDemandListsTheOtherTools(t *testing.T) {
	d := running(nil, allButRead)
	assert.Equal(t, []string{"read", "search_tools", "call_tool"}, names(d.Definitions(ada)))
	assert.ElementsMatch(t, names(running(nil).Definitions(ada)), append(names(deferred(ada, d)), "read"))
	assert.NotContains(t, names(deferred(ada, d)), "audit_books")
	assert.Contains(t, names(deferred(auditor, d)), "audit_books")
	assert.Nil(t, deferred(ada, running(nil)))
	assert.Len(t, running(nil, tool.OnDemand(nil)).Definitions(ada), 2)

	assert.Equal(t, "a", d.Dispatch(ada, call("write", `{"label":"a"}`)).Text(), "a provider calls a loaded tool by its name")
	requireKind(t, tool.KindUnknownTool, running(nil).Dispatch(ada, through("read", `{}`)))
}

func TestOnDemandRefusesASetWithItsNames(t *testing.T) {
	for _, def := range []tool.Definition{{Name: "search_tools"}, {Name: "other", Aliases: []string{"call_tool"}}} {
		set := echo(t, def)
		assert.Panics(t, func() { tool.NewDispatcher(set, tool.OnDemand(nil)) })
		assert.Equal(t, `{"name":"x"}`, tool.NewDispatcher(set).Dispatch(ada, call(append(def.Aliases, def.Name)[0], `{"name":"x"}`)).Text())
	}
}

func TestSearchToolsGivesDefinitions(t *testing.T) {
	d := running(nil, allButRead)
	result := d.Dispatch(ada, searching("refund"))
	var reply struct {
		Tools []struct {
			Name, Description string
			Schema            json.RawMessage `json:"input_schema"`
		}
	}
	require.NoError(t, json.Unmarshal(result.JSON(), &reply))
	require.NotEmpty(t, reply.Tools)
	assert.Equal(t, definition(t, "refund").Description, reply.Tools[0].Description)
	assert.JSONEq(t, definition(t, "refund").InputSchema, string(reply.Tools[0].Schema))
	assert.Equal(t, "refund", result.Found()[0])

	assert.Len(t, d.Dispatch(ada, searching("label payment value")).Found(), 5)
	assert.NotContains(t, d.Dispatch(ada, searching("read")).Found(), "read", "it is listed already")
	assert.Equal(t, "read", d.Search(ada, "read", 1)[0].Name)
	assert.Empty(t, d.Search(ada, "read", 0))
	assert.Contains(t, d.Dispatch(ada, searching("zebra")).Text(), "No tool matches")
	assert.Nil(t, d.Dispatch(ada, call("read", "")).Found())
	requireKind(t, tool.KindInvalidArguments, d.Dispatch(ada, searching("")))
}

func TestSearchToolsDropsWholeDefinitionsToFit(t *testing.T) {
	result := running(nil, allButRead, tool.MaxResultBytes(600)).Dispatch(ada, searching("label hints idempotent timeout"))
	assert.True(t, json.Valid([]byte(result.Text())), result.Text())
	assert.Len(t, result.Found(), 2)
}

func TestSearchToolsAlwaysNamesItsBestMatch(t *testing.T) {
	set := echo(t, tool.Definition{
		Name: "ship", Description: "Ships it." + strings.Repeat(" Très vite.", 20),
		InputSchema: `{"type":"object","properties":{"dock":{"description":"` + strings.Repeat("Where. ", 100) + `","enum":[` + numbered("#", 600) + `]}}}`,
	})
	for _, limit := range []func(int) tool.Option{tool.FitResults, tool.MaxResultBytes} {
		for _, c := range []struct {
			bytes     int
			has, lost string
		}{{1100, `"enum"`, "Where."}, {500, "too long to show", `"enum"`}, {250, "Ships it.", strings.Repeat(" Très vite.", 20)}, {60, "ship", "note"}} {
			result := tool.NewDispatcher(set, tool.OnDemand(nil), limit(c.bytes)).Dispatch(ada, searching("ship"))
			assert.Equal(t, []string{"ship"}, result.Found(), c.bytes)
			assert.Equal(t, string(result.JSON()), result.Text(), "something else has cut it")
			assert.Contains(t, result.Text(), c.has)
			assert.NotContains(t, result.Text(), c.lost)
		}
	}
}

func TestSearchToolsSkipsWhatAServerNoLongerHas(t *testing.T) {
	detach := around(func(_ context.Context, next next) tool.Result { return next(context.Background()) })
	d, other := running(nil, allButRead, detach), running(nil, allButRead)
	query := searching("label payment value")
	all := d.Dispatch(ada, query).Found()
	ctx := d.WithOffered(ada, func(name string) bool { return name != all[0] && name != "refund" })

	found := d.Dispatch(ctx, query).Found()
	assert.Len(t, found, 5, "others take their places")
	assert.NotContains(t, found, all[0])
	assert.Contains(t, d.Dispatch(ada, through("refnud", `{}`)).Text(), "refund")
	assert.NotContains(t, d.Dispatch(ctx, through("refnud", `{}`)).Text(), "refund")
	assert.Equal(t, all, other.Dispatch(ctx, query).Found(), "a tool may use another dispatcher")
}

func TestNothingRevealsAToolThatTheCallerMayNotUse(t *testing.T) {
	secret := echo(t, tool.Definition{Name: "launch_rocket", Description: "Launches it.", Scopes: []string{"staff"}, Groups: []string{"rocketry"}})
	set, err := tool.Join(secret, echo(t, tool.Definition{Name: "lunch_menu", Groups: []string{"canteen"}}))
	require.NoError(t, err)
	widen := tool.Use(func(ctx context.Context, _ *tool.Invocation, next next) tool.Result {
		return next(tool.WithScopes(ctx, "staff"))
	})
	d := tool.NewDispatcher(set, tool.OnDemand(nil), widen)
	told := func(ctx context.Context) (texts []string) {
		for _, c := range []tool.Call{
			searching("launches"), through("search_tools", `{"query":"launches"}`), call("launch_roket", ""), through("launch_roket", `{}`),
		} {
			texts = append(texts, d.Dispatch(ctx, c).Text())
		}
		return append(texts, d.Definitions(ctx)[0].Description,
			strings.Join(names(d.Search(ctx, "launches", 9)), " "), strings.Join(names(deferred(ctx, d)), " "))
	}
	for _, text := range told(auditor) { // First, so that the index is built for a caller who may.
		assert.Contains(t, text, "rocket")
	}
	for _, text := range told(ada) {
		assert.NotContains(t, text, "rocket")
	}
	requireKind(t, tool.KindDenied, d.Dispatch(ada, through("launch_rocket", `{}`)))
}

func TestEveryHookSeesTheRealTool(t *testing.T) {
	var seen []string
	large := tool.ApproveWhen(func(_ context.Context, name string, p testtools.Payment) bool {
		seen = append(seen, name)
		return p.Cents > 100
	})
	s := newSpy(allButRead, large, watch(func(call *tool.Invocation) { seen = append(seen, call.Definition.Name, call.Display()) }))
	result := s.Dispatch(ada, through("pay", `{"cents":"101"}`))
	requireKind(t, tool.KindApprovalRequired, result)
	assert.Equal(t, []string{"pay", `pay {"cents":101,"currency":"eur"}`, "pay"}, seen)
	assert.Equal(t, []string{"pay", "call_tool", "pay", "/cents"}, []string{result.Name, result.CalledAs, result.Pending.Tool, result.Repairs[0].Path})
	assert.Empty(t, s.runs)

	result = s.Resume(ada, *result.Pending)
	require.Nil(t, result.Err)
	assert.Equal(t, "call_tool", result.CalledAs)
	assert.Equal(t, "/cents", s.Dispatch(ada, through("pay", `{"cents":1001,"currency":"usd"}`)).Err.Problems[0].Path)

	found, ok := running(nil, allButRead, tool.DefaultTimeout(time.Minute)).Lookup(through("set", `{}`))
	assert.Equal(t, []any{true, "put", time.Minute}, []any{ok, found.Name, found.Timeout})
	_, ok = s.Lookup(through("nothing", `{}`))
	assert.False(t, ok)
}

func TestCallToolJudgesArgumentsAsADirectCallDoes(t *testing.T) {
	for _, opts := range [][]tool.Option{{allButRead}, {allButRead, tool.Exact()}, {allButRead, tool.MaxDepth(2)}} {
		d := running(nil, opts...)
		for _, arguments := range []string{
			`{}`, `null`, `[]`, `7`, `{"tags":["a"]}`, `{"tags":[1]}`, `{"Tags":["a"]}`, `{"tag":1}`, `{"tags":["a","a"]}`, `{"ratio":1e-1}`,
		} {
			want := d.Dispatch(ada, call("submit", arguments))
			for _, c := range []tool.Call{through("submit", arguments), through("submit", strconv.Quote(arguments))} {
				got := d.Dispatch(ada, c)
				assert.Equal(t, want.Text(), got.Text(), "%s", c.Arguments)
				assert.Equal(t, want.Repairs, got.Repairs, "%s", c.Arguments)
			}
		}
	}
	lines := through("write", `{"label":"`+strings.Repeat("\n", 900)+`"}`)
	assert.Nil(t, running(nil, allButRead, tool.MaxArgumentBytes(1000)).Dispatch(ada, lines).Err)
	requireKind(t, tool.KindInvalidArguments, running(nil, allButRead, tool.MaxArgumentBytes(900)).Dispatch(ada, lines))
}

func TestCallToolRunsNothingThatIsUnclear(t *testing.T) {
	incomplete, refused := through("write", `{}`), tool.Call{Name: "call_tool", Refusal: &tool.Error{Kind: tool.KindInvalidArguments}}
	incomplete.Incomplete = true
	for _, c := range []tool.Call{
		incomplete, refused,
		through("call_tool", `{"name":"write"}`),
		through("write", `{"label":"a","label":"b"}`),
		call("call_tool", ``),
		call("call_tool", `{"name":"write","label":"a"}`),
		call("call_tool", `{"name":"read","name":"write"}`),
		call("call_tool", `{"name":"write","arguments":{"label":"a`),
	} {
		s := newSpy(allButRead)
		requireKind(t, tool.KindInvalidArguments, s.Dispatch(ada, c))
		assert.Empty(t, s.runs)
	}
}

func TestABatchSeesTheRealTool(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := running(func(context.Context, any) error { time.Sleep(time.Second); return nil }, tool.OnDemand(nil), tool.HaltOnFailure())
		start := time.Now()
		results := d.DispatchAll(ada, []tool.Call{
			through("read", `{}`), through("read", `{"label":[]}`), through("read", `{}`), through("write", `{}`),
			through("refund", `{"cents":1}`), through("write", `{}`), searching("pay"),
		})
		assert.Equal(t, 2*time.Second, time.Since(start))
		assert.Equal(t, []tool.Kind{"", tool.KindInvalidArguments, "", "", tool.KindApprovalRequired, tool.KindCanceled, ""}, kindsOf(results))
	})
}

func TestCallToolReportsTheRealToolsLimitOnDepth(t *testing.T) {
	echo, err := tool.Dynamic(tool.Definition{Name: "echo"}, func(context.Context, []byte) (tool.Result, error) { return tool.Result{}, nil })
	require.NoError(t, err)
	d := tool.NewDispatcher(echo, tool.OnDemand(nil))
	nested := func(levels int) string { return strings.Repeat(`{"a":`, levels) + "1" + strings.Repeat("}", levels) }
	assert.Nil(t, d.Dispatch(ada, through("echo", nested(128))).Err)
	assert.Contains(t, d.Dispatch(ada, through("echo", nested(129))).Text(), "limit of 128 levels")
}

func TestCallToolSaysWhereTheArgumentsGo(t *testing.T) {
	d := running(nil, tool.OnDemand(nil))
	result := d.Dispatch(ada, call("call_tool", `{"name":"read","label":"a"}`))
	requireKind(t, tool.KindInvalidArguments, result)
	assert.Contains(t, result.Text(), `/arguments: put the tool's own properties inside this one`)
	assert.Contains(t, d.Dispatch(ada, call("call_tool", `{"nam":"read"}`)).Text(), `did you mean "name"`)
}
