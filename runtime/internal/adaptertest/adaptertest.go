// Package adaptertest holds the tools and the loopback server that the tests of the provider adapters share.
package adaptertest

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
	EchoProperties = `{"word":{"type":"string","maxLength":9},"count":{"type":"integer","maximum":9007199254740993}}`
	EchoSchema     = `{"type":"object","properties":` + EchoProperties + `,"required":["word"],"additionalProperties":false}`
)

// Two definitions: one that every format can express, and one with a map, which strict formats cannot.
var (
	Echo   = tool.Definition{Name: "echo", Description: "Repeats.", InputSchema: EchoSchema, Aliases: []string{"repeat"}}
	Labels = tool.Definition{Name: "label", InputSchema: `{"type":"object","properties":{"labels":{"type":"object","additionalProperties":{"type":"string"}}}}`}
)

// NewDispatcher has echo, which returns its arguments; chart, which returns media;
// meet, which returns only once two calls of it overlap; order, which fails; and refund, which needs approval.
func NewDispatcher() *tool.Dispatcher {
	var sets []tool.Set
	add := func(def tool.Definition, run func(context.Context, []byte) (tool.Result, error)) {
		sets = append(sets, Must(tool.Dynamic(def, run)))
	}
	add(Echo, func(_ context.Context, arguments []byte) (tool.Result, error) { return tool.JSONResult(arguments), nil })
	add(tool.Definition{Name: "chart"}, func(context.Context, []byte) (tool.Result, error) {
		return tool.ContentResult(tool.Text("Sales"), tool.Image("image/png", []byte("png")),
			tool.File("sales.pdf", "application/pdf", []byte("pdf")), tool.Audio("audio/wav", []byte("wav"))), nil
	})
	meeting := make(chan struct{})
	add(tool.Definition{Name: "meet", ReadOnly: tool.Yes, Timeout: time.Minute}, func(ctx context.Context, _ []byte) (tool.Result, error) {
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
	return tool.NewDispatcher(Must(tool.Join(sets...)))
}

// Must returns value, and panics on an error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Decode reads JSON into a new T.
func Decode[T any](text string) *T {
	value := new(T)
	return Must(value, json.Unmarshal([]byte(text), value))
}

// Encode returns value as JSON.
func Encode(value any) string { return string(Must(json.Marshal(value))) }

// Request holds the top-level fields of a request, as they were sent.
type Request map[string]json.RawMessage

// List returns the JSON of each element of an array field.
func (r Request) List(field string) []string {
	var elements []string
	for _, element := range *Decode[[]json.RawMessage](string(r[field])) {
		elements = append(elements, string(element))
	}
	return elements
}

// Serve plays replies from a loopback server. The function that it returns gives a request for each.
func Serve(t *testing.T, path string, replies ...string) (string, func() []Request) {
	var (
		mu       sync.Mutex
		requests []Request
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
		requests = append(requests, *Decode[Request](string(Must(io.ReadAll(r.Body)))))
	}))
	t.Cleanup(server.Close)
	return server.URL, func() []Request {
		mu.Lock()
		defer mu.Unlock()
		require.Len(t, requests, len(replies))
		return requests
	}
}
