package replies_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/replies"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestGuard(t *testing.T) {
	guard := func(reason string) []tool.Call { return replies.Guard(reason, make([]tool.Call, 2)) }
	for _, reason := range []string{"tool_use", "tool_calls", "stop", "STOP", "completed"} {
		assert.Equal(t, make([]tool.Call, 2), guard(reason), reason)
	}
	for _, reason := range []string{"", "MAX_TOKENS", "length", "stop_sequence", "in_progress"} {
		assert.Equal(t, []tool.Call{{Incomplete: true}, {Incomplete: true}}, guard(reason), reason)
	}
	for _, reason := range []string{"refusal", "content_filter", "SAFETY", "failed", "a_new_reason"} {
		for _, call := range guard(reason) {
			require.NotNil(t, call.Refusal, reason)
			assert.ErrorContains(t, call.Refusal, reason)
		}
	}
}

func TestFromMap(t *testing.T) {
	exact := replies.FromMap("a", "echo", map[string]any{"n": float64(1<<53 - 1), "mass": 1e30})
	assert.Equal(t, tool.Call{ID: "a", Name: "echo", Arguments: []byte(`{"mass":1e+30,"n":9007199254740991}`)}, exact)

	rounded := replies.FromMap("a", "echo", map[string]any{"a/b": []any{1.0, float64(-1 << 53)}})
	assert.ErrorContains(t, rounded.Refusal, "/a~1b/1: a number this large loses digits")
	assert.ErrorContains(t, replies.FromMap("a", "echo", map[string]any{"n": math.NaN()}).Refusal, "not JSON")
}

// A long ID that a model sends as a number would be repaired to a string, with the wrong digits.
func TestFromMapRefusesLongIDs(t *testing.T) {
	for _, id := range []float64{89014103211118510720, 123456789012345678901234567890} {
		assert.NotNil(t, replies.FromMap("a", "echo", map[string]any{"sim": id}).Refusal, id)
	}
	assert.Nil(t, replies.FromMap("a", "echo", map[string]any{"mole": 6.02214076e23, "big": 1e20, "most": 1.7976931348623157e308}).Refusal)
}
