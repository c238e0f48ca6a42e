package mcptool_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/tracemeta"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestResults(t *testing.T) {
	const object = `{"type":"object"}`
	cases := map[string]struct {
		schema              string
		result              tool.Result
		content, structured string
	}{
		"object": {object, tool.JSONResult([]byte(`{"a":1}`)), `[{"type":"text","text":"{\"a\":1}"}]`, `{"a":1}`},
		"array":  {`{"type":"array","items":{}}`, tool.JSONResult([]byte(`[1]`)), `[{"type":"text","text":"[1]"}]`, `{"result":[1]}`},
		"string": {`{"type":"string"}`, tool.TextResult("hi"), `[{"type":"text","text":"hi"}]`, `null`},
		"none":   {"", tool.Result{}, `[{"type":"text","text":"(no output)"}]`, `null`},
		"media": {"", tool.ContentResult(tool.Text("see"), tool.Image("image/png", []byte("png")), tool.Audio("audio/wav", []byte("wav"))),
			`[{"type":"text","text":"see"},{"type":"image","mimeType":"image/png","data":"cG5n"},
			{"type":"audio","mimeType":"audio/wav","data":"d2F2"}]`, `null`},
		"data_and_media": {"", tool.ContentResult(tool.Image("image/png", []byte("png")), tool.JSON([]byte(`{"a":1}`))),
			`[{"type":"image","mimeType":"image/png","data":"cG5n"},{"type":"text","text":"{\"a\":1}"}]`, `{"a":1}`},
		"links": {"", tool.ContentResult(tool.Link("shop://orders/1", "Order 1", "text/html"), tool.Link("a.txt", "", "")), `[
			{"type":"resource_link","uri":"shop://orders/1","name":"Order 1","mimeType":"text/html"},
			{"type":"resource_link","uri":"file:///a.txt","name":"a.txt"}]`, `null`},
		"files": {"", tool.ContentResult(
			tool.File("my notes.txt", "text/plain; charset=utf-8", []byte("hi")),
			tool.File("shop://orders/1", "application/ld+json", []byte("{}")),
			tool.File("latin1.txt", "text/plain", []byte{0xe9}),
			tool.File("/tmp/a.pdf", "application/pdf", []byte("pdf")),
			tool.File("", "text/plain", nil)), `[
			{"type":"resource","resource":{"uri":"file:///my%20notes.txt","mimeType":"text/plain; charset=utf-8","text":"hi"}},
			{"type":"resource","resource":{"uri":"shop://orders/1","mimeType":"application/ld+json","text":"{}"}},
			{"type":"resource","resource":{"uri":"file:///latin1.txt","mimeType":"text/plain","blob":"6Q=="}},
			{"type":"resource","resource":{"uri":"file:///tmp/a.pdf","mimeType":"application/pdf","blob":"cGRm"}},
			{"type":"resource","resource":{"uri":"file:///unnamed","mimeType":"text/plain","blob":""}}]`, `null`},
	}
	var sets []tool.Set
	for name, c := range cases {
		run := func(context.Context, []byte) (tool.Result, error) { return c.result, nil }
		sets = append(sets, dynamic(t, run, tool.Definition{Name: name, OutputSchema: c.schema}))
	}
	set, err := tool.Join(sets...)
	require.NoError(t, err)

	each(t, allLinks, func(t *testing.T, l link) {
		session := l.connect(t, serve(t, tool.NewDispatcher(set)), nil)
		for name, c := range cases {
			result := call(t, session, &mcp.CallToolParams{Name: name})
			assert.False(t, result.IsError, name)
			assert.JSONEq(t, c.content, asJSON(t, result.Content), name)
			assert.JSONEq(t, c.structured, asJSON(t, result.StructuredContent), name)
		}
	})
}

func TestLargeIntegersStayExact(t *testing.T) {
	const arguments = `{"id":9007199254740993}`
	session := newestPipe.connect(t, serve(t, tool.NewDispatcher(dynamic(t, echo, tool.Definition{Name: "echo"}))), nil)
	assert.Equal(t, arguments, text(t, call(t, session, params("echo", arguments))))
}

func TestFaultsAreResults(t *testing.T) {
	set := dynamic(t, func(_ context.Context, arguments []byte) (tool.Result, error) {
		if string(arguments) == "{}" {
			panic("secret")
		}
		return tool.Result{}, errors.New("no funds")
	}, tool.Definition{Name: "pay", OutputSchema: `{"type":"object"}`})

	each(t, allLinks, func(t *testing.T, l link) {
		session := l.connect(t, serve(t, tool.NewDispatcher(set)), nil)
		for arguments, want := range map[string]string{
			`{}`:            "internal error",
			`{"a":1}`:       "pay failed: no funds",
			`[1]`:           "Invalid arguments for pay",
			`{"a":1,"a":2}`: "Invalid arguments for pay",
		} {
			result := call(t, session, params("pay", arguments))
			assert.True(t, result.IsError, arguments)
			assert.Nil(t, result.StructuredContent, arguments)
			assert.Contains(t, text(t, result), want)
			assert.NotContains(t, text(t, result), "secret")
		}
	})
}

func TestUnknownToolIsAProtocolError(t *testing.T) {
	each(t, allLinks, func(t *testing.T, l link) {
		var log journal
		server := serve(t, tool.NewDispatcher(dynamic(t, echo, tool.Definition{Name: "removed"}), tool.Use(log.note)))
		server.RemoveTools("removed")
		session := l.connect(t, server, nil)
		for _, name := range []string{"translate", "removed"} {
			_, err := session.CallTool(t.Context(), params(name, `{}`))
			protocolError(t, err, jsonrpc.CodeInvalidParams)
		}
		assert.Equal(t, "translate unknown_tool", log.String())
	})
}

func receive[T any](t *testing.T, c <-chan T) T {
	t.Helper()
	select {
	case value := <-c:
		return value
	case <-time.After(time.Minute):
		require.FailNow(t, "nothing came")
		panic("unreachable")
	}
}

func TestProgress(t *testing.T) {
	set := dynamic(t, func(ctx context.Context, _ []byte) (tool.Result, error) {
		tool.ReportProgress(ctx, 0, 2, "starting")
		tool.ReportProgress(ctx, 0, 2, "no further")
		tool.ReportProgress(ctx, 2, 2, "done")
		return tool.Result{}, nil
	}, tool.Definition{Name: "work"})

	each(t, allLinks, func(t *testing.T, l link) {
		reports := make(chan string, 10)
		session := l.connect(t, serve(t, tool.NewDispatcher(set)), &mcp.ClientOptions{
			ProgressNotificationHandler: func(_ context.Context, req *mcp.ProgressNotificationClientRequest) {
				reports <- asJSON(t, []any{req.Params.ProgressToken, req.Params.Progress, req.Params.Total, req.Params.Message})
			},
		})
		call(t, session, params("work", `{}`)) // With no token, there are no reports.
		p := params("work", `{}`)
		p.SetProgressToken("t")
		call(t, session, p)
		assert.Equal(t, `["t",0,2,"starting"]`, receive(t, reports))
		assert.Equal(t, `["t",2,2,"done"]`, receive(t, reports))
	})
}

func TestProgressNeverGoesBackOnARetry(t *testing.T) {
	var tries float64
	set := dynamic(t, func(ctx context.Context, _ []byte) (tool.Result, error) {
		tries++
		tool.ReportProgress(ctx, 1, 0, "")
		tool.ReportProgress(ctx, 1+tries, 0, "")
		return tool.Result{}, nil
	}, tool.Definition{Name: "work"})
	twice := tool.Use(func(ctx context.Context, _ *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		next(ctx)
		return next(ctx)
	})
	reports := make(chan float64, 4)
	session := newestPipe.connect(t, serve(t, tool.NewDispatcher(set, twice)), &mcp.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, req *mcp.ProgressNotificationClientRequest) { reports <- req.Params.Progress },
	})
	p := params("work", `{}`)
	p.SetProgressToken("t")
	call(t, session, p)
	assert.Equal(t, []float64{1, 2, 3}, []float64{receive(t, reports), receive(t, reports), receive(t, reports)})
}

func TestCancellation(t *testing.T) {
	each(t, twoWay, func(t *testing.T, l link) {
		calling, cancel := context.WithCancel(t.Context())
		defer cancel()
		stopped := make(chan error, 1)
		set := dynamic(t, func(ctx context.Context, _ []byte) (tool.Result, error) {
			cancel()
			select {
			case <-ctx.Done():
			case <-t.Context().Done():
			}
			stopped <- ctx.Err()
			return tool.Result{}, ctx.Err()
		}, tool.Definition{Name: "wait"})

		_, err := l.connect(t, serve(t, tool.NewDispatcher(set)), nil).CallTool(calling, params("wait", `{}`))
		require.ErrorIs(t, err, context.Canceled)
		assert.ErrorIs(t, receive(t, stopped), context.Canceled)
	})
}

func TestClientThatStopsReading(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var reported atomic.Bool
		set := dynamic(t, func(ctx context.Context, _ []byte) (tool.Result, error) {
			for i := range 1000 {
				tool.ReportProgress(ctx, float64(i), 0, "")
			}
			reported.Store(true)
			<-ctx.Done()
			return tool.Result{}, ctx.Err()
		}, tool.Definition{Name: "work", Timeout: time.Minute})
		server := serve(t, tool.NewDispatcher(set))
		answered := make(chan mcp.Result)
		server.AddReceivingMiddleware(func(next mcp.MethodHandler) mcp.MethodHandler {
			return func(ctx context.Context, method string, req mcp.Request) (mcp.Result, error) {
				result, err := next(ctx, method, req)
				answered <- result
				return result, err
			}
		})
		serverEnd, deaf := net.Pipe()
		defer deaf.Close()
		_, err := server.Connect(t.Context(), &mcp.IOTransport{Reader: serverEnd, Writer: serverEnd}, nil)
		require.NoError(t, err)

		start := time.Now()
		_, err = fmt.Fprintf(deaf, `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"work","_meta":{"progressToken":1,%q:%q,%q:{}}}}`+"\n",
			mcp.MetaKeyProtocolVersion, newest, mcp.MetaKeyClientCapabilities)
		require.NoError(t, err)
		assert.Contains(t, text(t, (<-answered).(*mcp.CallToolResult)), "timed out")
		assert.Equal(t, time.Minute, time.Since(start))
		assert.True(t, reported.Load(), "the tool is not held either")
	})
}

func TestCallsHaveIDsAndTheirTraceContext(t *testing.T) {
	const parent = "00-0af7651916cd43dd8448eb211c80319c-00f067aa0ba902b7-01"
	var (
		ids    []string
		traces []map[string]string
	)
	note := func(ctx context.Context, call *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		ids, traces = append(ids, call.ID), append(traces, tracemeta.From(ctx))
		return next(ctx)
	}
	set := dynamic(t, echo, tool.Definition{Name: "echo"}, tool.Definition{Name: "pay", NeedsApproval: true})
	session := newestPipe.connect(t, serve(t, tool.NewDispatcher(set, tool.Use(note))), answering("accept", nil))
	traced := params("echo", `{}`)
	traced.Meta = mcp.Meta{"traceparent": parent, "baggage": "a=b", "tracestate": 1}
	call(t, session, traced)
	call(t, session, params("pay", `{}`))

	assert.Equal(t, []map[string]string{{"traceparent": parent, "baggage": "a=b"}, nil, nil}, traces)
	require.Len(t, ids, 3)
	assert.NotEmpty(t, ids[0])
	assert.NotEqual(t, ids[0], ids[1])
	assert.Equal(t, ids[1], ids[2], "a question and its answer are one call")
}
