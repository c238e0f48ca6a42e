package conformance

import (
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/tool"
)

// approval has calls beside the one that waits, which a framework that starts the turn again would run twice.
func approval(t *trial) verdict {
	calls := []tool.Call{call("clear", `{}`), call("refund", `{"itemId":"9007199254740993","note":"\u202e"}`), call("buy", `{"item_id":7}`)}
	others := []string{"cleared", "bought 1 of 7 for ann"}

	c := t.converse(calls...)
	assert.Len(t, c.questions, 1)
	t.failed(c.results[1], "was denied")
	assert.True(t, c.saw("refund", tool.KindDenied))
	t.ran(others...)

	t.approves = true
	c = t.converse(calls...)
	require.Len(t, c.questions, 1)
	// The person is shown what will run: repaired, with defaults, and with nothing hidden.
	for _, want := range []string{`refund`, `"item_id": ?9007199254740993`, `"count": ?1`, `"\\u202e"`} {
		assert.Regexp(t, want, c.questions[0])
	}
	t.succeeded(c.results[0], "cleared")
	t.succeeded(c.results[1], "refunded")
	t.succeeded(c.results[2], "bought")
	t.ran(append(append(others, others...), "refunded 1 of 9007199254740993 for ann\u202e")...)
	return yes
}

func singleUse(t *trial) verdict {
	t.approves, t.replay = true, true
	c := t.converse(call("refund", `{"item_id":7}`))
	t.succeeded(c.results[0], "refunded")
	t.ran("refunded 1 of 7 for ann")
	if !c.replayed {
		return notApplicable
	}
	assert.True(t, c.saw("refund", tool.KindDenied), "the second answer reaches the dispatcher, and is denied")
	return yes
}
