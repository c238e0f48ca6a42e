package tool_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

var longRecord = &testtools.Record{Text: "page-2", List: make([]int, 5000)}

// answering returns a dispatcher whose one tool, typed, is dynamic and gives result.
func answering(t *testing.T, outputSchema string, result tool.Result, opts ...tool.Option) *tool.Dispatcher {
	t.Helper()
	set, err := tool.Dynamic(tool.Definition{Name: "typed", OutputSchema: outputSchema},
		func(context.Context, []byte) (tool.Result, error) { return result, nil })
	require.NoError(t, err)
	return tool.NewDispatcher(set, opts...)
}

func TestFitResultsCutsWhoeverMadeTheResult(t *testing.T) {
	fit := tool.FitResults(500)
	whole := returning(longRecord).Dispatch(ada, call("typed", ""))
	remake := around(func(ctx context.Context, next next) tool.Result {
		assert.Equal(t, whole.JSON(), next(ctx).JSON())
		return tool.JSONResult(whole.JSON())
	})
	for name, d := range map[string]*tool.Dispatcher{
		"tool":           returning(longRecord, fit),
		"middleware":     returning(longRecord, fit, remake),
		"dynamic":        answering(t, "", whole, fit),
		"forwarded":      answering(t, "", returning(longRecord, fit).Dispatch(ada, call("typed", ""))),
		"lower text cut": returning(longRecord, tool.FitResults(5000), tool.MaxResultBytes(500)),
		"unknown tool":   tool.NewDispatcher(tool.Set{}, fit, around(func(context.Context, next) tool.Result { return whole })),
	} {
		result := d.Dispatch(ada, call("typed", ""))
		var record testtools.Record
		require.NoError(t, json.Unmarshal(result.JSON(), &record), name)
		assert.Equal(t, "page-2", record.Text, name)
		assert.Greater(t, len(record.List), 100, name)
		assert.LessOrEqual(t, len(result.Text()), 500, name)
		notice, whole := strings.CutPrefix(result.Text(), string(result.JSON()))
		assert.True(t, whole, name)
		assert.Regexp(t, `/list.*5000`, notice, name)
	}
}

func TestFitResultsOfAString(t *testing.T) {
	result := returning(strings.Repeat("é", 1000), tool.FitResults(300)).Dispatch(ada, call("untyped", ""))
	assert.True(t, json.Valid(result.JSON()))
	assert.True(t, strings.HasPrefix(result.Text(), "éé"))
	assert.LessOrEqual(t, len(result.Text()), 300)
}

func TestFitResultsLeavesTheRestAlone(t *testing.T) {
	fit, long := tool.FitResults(10), strings.Repeat("x", 100)
	assert.Equal(t, "12345678", returning("12345678", fit).Dispatch(ada, call("untyped", "")).Text())
	assert.Equal(t, long, returning(tool.Content{tool.Text(long)}, fit).Dispatch(ada, call("show", "")).Text())
	assert.Contains(t, failing(tool.Fail(long), fit).Dispatch(ada, call("write", "")).Text(), long)
}

func TestAResultThatCannotFitFails(t *testing.T) {
	d := answering(t, `{"type":"array","minItems":100}`, tool.JSONResult([]byte("["+numbered("#", 800)+"]")), tool.FitResults(150))
	result := d.Dispatch(ada, tool.Call{ID: "1", Name: "typed"})
	requireKind(t, tool.KindFailed, result)
	assert.Contains(t, result.Text(), "typed ran, but")
	assert.Equal(t, []any{"1", true}, []any{result.ID, result.Err.MayHaveTakenEffect})
}

func TestWithText(t *testing.T) {
	result := tool.JSONResult([]byte(`[1]`)).WithText("One.")
	assert.Equal(t, []string{"One.", "[1]"}, []string{result.Text(), string(result.JSON())})
	result.Err = &tool.Error{Message: "Withheld."}
	assert.Equal(t, "Withheld.", result.Text(), "the text of a success outlived it")
	assert.Equal(t, "Sorry.", result.WithText("Sorry.").Text())
}

func TestFitResultsKeepsATextThatStandsInForTheJSON(t *testing.T) {
	summarize := around(func(ctx context.Context, next next) tool.Result { return next(ctx).WithText("A record.") })
	result := returning(longRecord, tool.FitResults(500), summarize).Dispatch(ada, call("typed", ""))
	assert.True(t, strings.HasPrefix(result.Text(), "A record.\n"), result.Text())
	assert.LessOrEqual(t, len(result.JSON()), 500)
}

func TestMiddlewareSeesThatAResultCannotFit(t *testing.T) {
	var seen []tool.Kind
	note := around(func(ctx context.Context, next next) tool.Result {
		result := next(ctx)
		seen = append(seen, kindOf(result))
		return result
	})
	long := tool.JSONResult([]byte("[" + numbered("#", 800) + "]"))
	result := answering(t, `{"type":"array","minItems":100}`, long, note, tool.FitResults(150), note).Dispatch(ada, call("typed", ""))
	assert.Equal(t, []tool.Kind{tool.KindFailed, tool.KindFailed}, seen)
	assert.Equal(t, answering(t, `{"type":"array","minItems":100}`, long, tool.FitResults(150)).Dispatch(ada, call("typed", "")), result)
}

func TestASecondCutKeepsTheNoticeOfTheFirst(t *testing.T) {
	inner := returning(longRecord, tool.FitResults(1000)).Dispatch(ada, call("typed", ""))
	for _, limit := range []int{400, len(inner.JSON()), len(inner.Text())} {
		result := answering(t, "", inner, tool.FitResults(limit)).Dispatch(ada, call("typed", ""))
		assert.LessOrEqual(t, len(result.Text()), limit)
		assert.True(t, strings.HasPrefix(result.Text(), string(result.JSON())+"\n"), result.Text())
		assert.Contains(t, result.Text(), "of 5000 items]")
	}
}
