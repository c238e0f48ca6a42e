package tool_test

import (
	"context"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestMiddlewareOutlivesTheCallersBuffer(t *testing.T) {
	for _, arguments := range []string{
		`{"text":"#"}`,
		`{ "text" : "#1" , "extra" : {"a": ["#2", 1, "#3"], "#4": null}, "raw": {"a":"#5"} }`,
		`{"filter":[{"field":"#"},{"not":{"field":"#"}}],"tags":["#1","#2"]}`,
		`{"tree":"{\"name\":\"a\"}","text":"#"}`,
		`{"text":"#"} {"text":"#"}`,
		"```json\n{\"TEXT\":\"#\n\",}\n```",
	} {
		for _, piece := range []string{"a", `\u0061\/\n\"<é\ud83d\ude00\u2028\u0060`} {
			var short string
			for _, pieces := range []int{1, 10_000} {
				var (
					kept  *tool.Invocation
					again next
				)
				s := newSpy(tool.Use(func(ctx context.Context, call *tool.Invocation, next next) tool.Result {
					kept, again = call, next
					return next(ctx)
				}))
				text := "^" + strings.Repeat(piece, pieces) + "$"
				c := call("submit", strings.ReplaceAll(arguments, "#", text))
				result := s.Dispatch(t.Context(), c)
				require.Nil(t, result.Err, result.Text())
				clear(c.Arguments)

				require.Nil(t, again(ada).Err, arguments)
				assert.True(t, assert.ObjectsAreEqual(s.runs[0], s.runs[1]), arguments)
				form := s.runs[0].(testtools.Form)
				assert.True(t, assert.ObjectsAreEqual(&form, kept.Args()), arguments)
				if pieces == 1 {
					short = string(kept.JSON())
					continue
				}
				_, canonical, _ := strings.Cut(short, "^")
				canonical, _, _ = strings.Cut(canonical, "$")
				assert.True(t, strings.ReplaceAll(short, "^"+canonical+"$", "^"+strings.Repeat(canonical, pieces)+"$") == string(kept.JSON()), arguments)
			}
		}
	}
}

func TestMiddlewareThatDoesNotLookCostsNoCopyOfALongString(t *testing.T) {
	const size = 500_000
	c := call("submit", `{"text":"`+strings.Repeat("a", size)+`"}`)
	allocated := func(s *spy) uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		require.Nil(t, s.Dispatch(ada, c).Err)
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	assert.Less(t, allocated(newSpy(watch(func(*tool.Invocation) {}))), allocated(newSpy())+size/2)
}
