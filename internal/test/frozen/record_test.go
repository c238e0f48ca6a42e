package frozen_test

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/tool"
)

const receipt = `{"paid":2.50,"to":"Zoë's \"shop\"\n"}`

// recordSamples says what each file in testdata/record1 holds. An empty text means that there is no outcome.
var recordSamples = map[string]struct {
	state      tool.ApprovalState
	text, json string
	content    tool.Content
	kind       tool.Kind
}{
	"waiting.json":           {state: tool.StateWaiting},
	"expired.json":           {state: tool.StateExpired},
	"started.json":           {state: tool.StateStarted},
	"declined.json":          {state: tool.StateDeclined, text: "did not run: Too much.", kind: tool.KindDenied},
	"approver-denied.json":   {state: tool.StateDeclined, text: "was denied, and did not run.", kind: tool.KindDenied},
	"approver-approved.json": {state: tool.StateFinished, text: receipt, json: receipt},
	"json.json":              {state: tool.StateFinished, text: receipt, json: receipt},
	"text.json":              {state: tool.StateFinished, text: "Paid 2.50.", json: `"Paid 2.50."`},
	"json-and-text.json":     {state: tool.StateFinished, text: "Paid one refund.", json: "[250]"},
	"empty.json":             {state: tool.StateFinished, text: tool.Result{}.Text()},
	"failed.json":            {state: tool.StateFinished, text: "The card has expired.", kind: tool.KindFailed},
	"invalid.json":           {state: tool.StateFinished, text: "/order: is already refunded", kind: tool.KindInvalidArguments},
	"uncertain.json":         {state: tool.StateFinished, text: "The bank did not reply. It may have taken effect", kind: tool.KindTimeout},
	"content.json": {state: tool.StateFinished, text: "Paid.", content: tool.Content{
		tool.Text("Paid."), tool.JSON([]byte(`{"cents":250}`)), tool.Image("image/png", []byte{0, 255}), tool.Audio("audio/wav", []byte{1}),
		tool.File("receipt.pdf", "application/pdf", []byte("%PDF")), tool.Link("https://example.com/r/1", "Receipt", "text/html"),
	}},
}

func TestTheSamplesOfRecordsAndTablesAreUntouched(t *testing.T) {
	assert.Equal(t, "69b526b65e023e59e1b4cacbb3e92a71a34fdb97f3f6b265d0b5d48ec8aa9ba9",
		checksum(t, dir+"../record1/", slices.Sorted(maps.Keys(recordSamples))...))
	// These are loaded in internal/test/stores, which has the drivers.
	assert.Equal(t, "5262950856a41cb74350ef63bf5418c4382b8c7ba086e1a6c023097c5847d1ac",
		checksum(t, dir+"../tables1/", "postgres.sql", "rows.sql", "sqlite.sql"))
}

func TestARecordOfVersion1StillOpensWhole(t *testing.T) {
	for name, want := range recordSamples {
		t.Run(name, func(t *testing.T) {
			data := read(t, "../record1/"+name)
			var saved struct {
				Pending                   tool.Pending
				Reviewer                  string
				Asked, Answered, Finished time.Time
			}
			require.NoError(t, json.Unmarshal(data, &saved))
			ctx, store, p := tool.WithPrincipal(t.Context(), "customer-1"), tool.MemoryStore(), saved.Pending
			_, err := store.Put(ctx, tool.Record{ID: p.ID, Revision: 1, Waiting: saved.Answered.IsZero(), Expires: p.Expires, Data: string(data)})
			require.NoError(t, err)

			a, _, err := tool.FindApproval(ctx, store, p.ID)
			require.NoError(t, err)
			assert.Equal(t, []any{want.state, p, saved.Reviewer, saved.Asked, saved.Answered, saved.Finished},
				[]any{a.State, a.Pending, a.Reviewer, a.Asked, a.Answered, a.Finished})
			require.Equal(t, want.text == "", a.Outcome == nil)

			ran := false
			set, err := tool.Dynamic(tool.Definition{Name: "refund", NeedsApproval: true}, func(context.Context, []byte) (tool.Result, error) {
				ran = true
				return tool.Result{}, nil
			})
			require.NoError(t, err)
			result := tool.NewDispatcher(set, tool.KeepApprovals(store)).Resume(ctx, p)
			assert.Equal(t, want.state == tool.StateWaiting, ran)
			var failure tool.Error
			if result.Err != nil {
				failure = *result.Err
			}
			switch want.state {
			case tool.StateWaiting:
				assert.Nil(t, result.Err)
			case tool.StateExpired:
				assert.Equal(t, tool.KindDenied, failure.Kind)
			case tool.StateStarted:
				assert.True(t, failure.MayHaveTakenEffect)
			default:
				assert.Contains(t, result.Text(), want.text)
				assert.Equal(t, []any{want.kind, want.json, want.content}, []any{failure.Kind, string(result.JSON()), result.Content()})
				assert.Equal(t, a.Outcome.Text(), result.Text())
			}
		})
	}
}
