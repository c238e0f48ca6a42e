package conformance

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestEveryRowIsChecked(t *testing.T) {
	var rows []string
	for _, check := range checks {
		rows = append(rows, check.row)
	}
	assert.ElementsMatch(t, rows, readTable(t).rows)
}

func TestEveryColumnIsChecked(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(repository(t), "runtime", "adapter", "*", "conformance_test.go"))
	require.NoError(t, err)
	var columns []string
	for _, path := range paths {
		source, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.NotContains(t, string(source), "conformance.Run(", "%s must call RunAll", path)
		for _, match := range regexp.MustCompile(`Column: +"(.*?)"`).FindAllSubmatch(source, -1) {
			columns = append(columns, string(match[1]))
		}
	}
	assert.Subset(t, columns, readTable(t).columns)
}

// withoutSDK is a loop over package provider alone, which runs a reply's calls with dispatch.
func withoutSDK(f provider.Format, dispatch func(context.Context, *Conversation, []tool.Call) []tool.Result) Adapter {
	return Adapter{Format: f, Converse: func(ctx context.Context, t *testing.T, c *Conversation) error {
		post := func(shaped []json.RawMessage, err error) []byte {
			require.NoError(t, err)
			body, err := json.Marshal(shaped)
			require.NoError(t, err)
			response, err := http.Post(c.URL, "application/json", bytes.NewReader(body))
			require.NoError(t, err)
			defer response.Body.Close()
			reply, err := io.ReadAll(response.Body)
			require.NoError(t, err)
			return reply
		}
		calls, err := provider.Calls(f, post(provider.Definitions(f, c.Dispatcher.Definitions(ctx))))
		require.NoError(t, err)
		post(provider.Results(f, c.Settle(ctx, dispatch(ctx, c, calls))))
		return nil
	}}
}

// Package provider carries what the adapter for the same API does.
func TestWithoutSDK(t *testing.T) {
	for column, f := range map[string]provider.Format{"Anthropic": provider.Anthropic, "OpenAI Chat": provider.OpenAI, "Responses": provider.Responses} {
		adapter := withoutSDK(f, func(ctx context.Context, c *Conversation, calls []tool.Call) []tool.Result {
			return c.Dispatcher.DispatchAll(ctx, calls)
		})
		adapter.Column = column
		t.Run(column, func(t *testing.T) { RunAll(t, adapter) })
	}
}

// A bridge that keeps only each call's name and arguments is found out.
func TestLossesAreObserved(t *testing.T) {
	careless := withoutSDK(provider.Anthropic, func(_ context.Context, c *Conversation, calls []tool.Call) (results []tool.Result) {
		for _, call := range calls {
			result := tool.Result{ID: call.ID, Err: &tool.Error{Message: "no such tool"}}
			if c.offered(call.Name) != "" {
				result = c.Dispatcher.Dispatch(c.Caller(context.Background()), tool.Call{ID: call.ID, Name: call.Name, Arguments: call.Arguments})
			}
			if result.Content() != nil {
				result = tool.TextResult(result.Text())
				result.ID = call.ID
			}
			results = append(results, result)
		}
		return results
	})
	lost := []string{
		"Aliases", "Cancellation", "Progress", "Images", "PDF files", "Text files",
		"Middleware sees every call", "Cut-off calls never run", "Reads overlap", "No write follows one that timed out", "`HaltOnFailure`",
	}
	var observed []string
	for _, check := range checks {
		if slices.Contains(lost, check.row) && check.run(newTrial(t, careless, no)) == no {
			observed = append(observed, check.row)
		}
	}
	assert.Equal(t, lost, observed)
}
