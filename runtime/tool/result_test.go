package tool_test

import (
	"context"
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/tool"
)

func TestTextAndJSON(t *testing.T) {
	for _, c := range []struct {
		value      any
		json, text string
	}{
		{"a \"b\"\n<c>", `"a \"b\"\n<c>"`, "a \"b\"\n<c>"},
		{"", `""`, "(no output)"},
		{[]int{1}, `[1]`, `[1]`},
		{nil, `null`, `null`},
	} {
		result := returning(c.value).Dispatch(ada, call("untyped", ""))
		assert.Equal(t, c.json, string(result.JSON()))
		assert.Equal(t, c.text, result.Text())
		assert.Nil(t, result.Content())
	}
	result := running(nil).Dispatch(ada, call("ping", ""))
	assert.Nil(t, result.JSON())
	assert.Equal(t, "(no output)", result.Text())
}

func TestMaxResultBytes(t *testing.T) {
	long := strings.Repeat("😀", 50)
	for limit := 1; limit < len(long); limit++ {
		result := returning(long, tool.MaxResultBytes(limit)).Dispatch(ada, call("untyped", ""))
		kept, found := strings.CutSuffix(result.Text(), "\n[truncated: cut from 200 bytes]")
		require.True(t, found && utf8.ValidString(kept) && strings.HasPrefix(long, kept), result.Text())
		if limit >= 40 {
			assert.InDelta(t, float64(limit)-1.5, len(result.Text()), 1.5)
		}
		assert.Len(t, result.JSON(), len(long)+len(`""`))
	}
	assert.Equal(t, long, returning(long, tool.MaxResultBytes(len(long))).Dispatch(ada, call("untyped", "")).Text())
	assert.Len(t, failing(tool.Fail(strings.Repeat("x", 500)), tool.MaxResultBytes(100)).Dispatch(ada, call("read", "")).Text(), 100)
}

func TestContent(t *testing.T) {
	content := tool.Content{
		tool.Text("A chart."), tool.Image("image/png", []byte("png")), tool.Audio("audio/wav", nil), tool.File("a.csv", "", []byte("a,b")),
	}
	result := returning(content).Dispatch(ada, call("show", ""))
	assert.Equal(t, content, result.Content())
	assert.Nil(t, result.JSON())
	assert.Equal(t, `A chart.
[image: image/png, 3 bytes, not shown]
[audio: audio/wav, 0 bytes, not shown]
[file a.csv: unknown type, 3 bytes, not shown]`, result.Text())

	assert.Equal(t, "(no output)", returning(nil).Dispatch(ada, call("show", "")).Text())
}

func TestMaxResultBytesSpansTheTextParts(t *testing.T) {
	text, image := tool.Text(strings.Repeat("x", 60)), tool.Image("image/png", make([]byte, 500))
	content := tool.Content{text, text, text, image}
	got := returning(content, tool.MaxResultBytes(100)).Dispatch(ada, call("show", "")).Content()
	assert.Equal(t, tool.Content{text, tool.Text("xxxxxxxxx\n[truncated: cut from 60 bytes]"), image}, got)
	assert.Equal(t, tool.Content{text, text, text, image}, content)
}

func TestProgress(t *testing.T) {
	var kept context.Context
	d := running(func(ctx context.Context, _ any) error {
		kept = ctx
		for _, done := range []float64{0, 2, 2, 1, math.NaN(), 3} {
			tool.ReportProgress(ctx, done, 3, "working")
		}
		return nil
	})
	require.Nil(t, d.Dispatch(ada, call("set", "")).Err, "nobody listens")

	var got []tool.Progress
	ctx := tool.WithProgress(ada, func(p tool.Progress) { got = append(got, p) })
	for _, id := range []string{"1", "2"} {
		got = nil
		d.Dispatch(ctx, tool.Call{ID: id, Name: "set"})
		tool.ReportProgress(kept, 4, 4, "after the result")
		tool.ReportProgress(ctx, 5, 5, "outside a call")
		report := func(done float64) tool.Progress {
			return tool.Progress{CallID: id, Tool: "put", Done: done, Total: 3, Message: "working"}
		}
		assert.Equal(t, []tool.Progress{report(0), report(2), report(3)}, got)
	}
}

func TestTheTextOfALinkAndOfAJSONPart(t *testing.T) {
	result := tool.ContentResult(tool.Link("file:///a.csv", "Invoices", "text/csv"), tool.Link("file:///b", "", ""), tool.JSON([]byte(`{"n":1}`)))
	assert.Equal(t, "[link: Invoices <file:///a.csv>]\n[link: <file:///b>]\n"+`{"n":1}`, result.Text())
}
