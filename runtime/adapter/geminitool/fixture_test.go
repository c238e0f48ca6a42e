package geminitool_test

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/tool"
)

// The properties are out of alphabetical order, so that sorting them shows.
const (
	echoProperties = `{"word":{"type":"string","maxLength":9},"count":{"type":"integer","maximum":9007199254740993}}`
	echoSchema     = `{"type":"object","properties":` + echoProperties + `,"required":["word"],"additionalProperties":false}`
)

var (
	echo   = tool.Definition{Name: "echo", Description: "Repeats.", InputSchema: echoSchema, Aliases: []string{"repeat"}}
	labels = tool.Definition{Name: "label", InputSchema: `{"type":"object","properties":{"labels":{"type":"object","additionalProperties":{"type":"string"}}}}`}
)

// newDispatcher has echo, which returns its arguments; chart, which returns media;
// meet, which returns only once two calls of it overlap; order, which fails; and refund, which needs approval.
func newDispatcher() *tool.Dispatcher {
	var sets []tool.Set
	add := func(def tool.Definition, run func(context.Context, []byte) (tool.Result, error)) {
		sets = append(sets, must(tool.Dynamic(def, run)))
	}
	add(echo, func(_ context.Context, arguments []byte) (tool.Result, error) { return tool.JSONResult(arguments), nil })
	add(tool.Definition{Name: "chart"}, func(context.Context, []byte) (tool.Result, error) {
		return tool.ContentResult(tool.Text("Sales"), tool.Image("image/png", []byte("png")),
			tool.File("sales.pdf", "application/pdf", []byte("pdf")), tool.Audio("audio/wav", []byte("wav"))), nil
	})
	meeting := make(chan struct{})
	add(tool.Definition{Name: "meet", ReadOnly: tool.Yes, Timeout: 10 * time.Second}, func(ctx context.Context, _ []byte) (tool.Result, error) {
		select {
		case meeting <- struct{}{}:
		case <-meeting:
		case <-ctx.Done():
		}
		return tool.TextResult("met"), ctx.Err()
	})
	add(tool.Definition{Name: "order"}, func(context.Context, []byte) (tool.Result, error) {
		return tool.Result{}, tool.Fail("Out of stock.")
	})
	add(tool.Definition{Name: "refund", NeedsApproval: true}, func(context.Context, []byte) (tool.Result, error) {
		return tool.TextResult("Refunded."), nil
	})
	return tool.NewDispatcher(must(tool.Join(sets...)))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func decode[T any](text string) *T {
	value := new(T)
	return must(value, json.Unmarshal([]byte(text), value))
}

func encode(value any) string { return string(must(json.Marshal(value))) }

// request holds the top-level fields of a request, as they were sent.
type request map[string]json.RawMessage

// serve plays replies from a loopback server. The function that it returns gives a request for each.
func serve(t *testing.T, path string, replies ...string) (string, func() []request) {
	var (
		mu       sync.Mutex
		requests []request
	)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		if !assert.Equal(t, path, r.URL.Path) || !assert.Less(t, len(requests), len(replies)) {
			w.WriteHeader(http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_, _ = io.WriteString(w, replies[len(requests)])
		requests = append(requests, *decode[request](string(must(io.ReadAll(r.Body)))))
	}))
	t.Cleanup(server.Close)
	return server.URL, func() []request {
		mu.Lock()
		defer mu.Unlock()
		require.Len(t, requests, len(replies))
		return requests
	}
}
