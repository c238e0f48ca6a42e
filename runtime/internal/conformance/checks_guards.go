package conformance

import (
	"context"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/conformance/fixture"
	"github.com/toolgen/toolgen/runtime/tool"
)

func approvalWhen(t *trial) verdict {
	large := call("transfer", `{"amounts":[{"cents":1},{"cents":500}]}`)
	c := t.converse(call("transfer", `{"amounts":[{"cents":100}]}`), large)
	require.Len(t, c.questions, 1)
	assert.Contains(t, c.questions[0], `{"cents":500}`)
	t.failed(c.results[1], "was denied")
	t.ran("sent 100")

	t.approves = true
	t.succeeded(t.converse(large).results[0], "sent 501")
	t.ran("sent 100", "sent 501")
	return yes
}

func secrets(t *trial) verdict {
	const pin = "open sesame"
	t.approves = true
	for _, sent := range []struct {
		arguments, told string
		asks, fails     bool
	}{
		{`{"number":"42","pin":"` + pin + `"}`, `{"number":"42"}`, true, false},
		{`{"number":"lost","pin":"` + pin + `"}`, "[secret] is the PIN of a lost card", true, true},
		{`{"number":"42","pin":"` + pin + `, and then some more"}`, "/pin", false, true},
		{`{"number":["` + pin + `",7],"pin":"1","` + pin + `":1}`, "/number", false, true},
	} {
		c := t.converse(call("unlock", sent.arguments))
		assert.Equal(t, sent.fails, c.results[0].failed, c.results[0].text)
		assert.Contains(t, c.results[0].text, sent.told)
		assert.NotContains(t, c.results[0].text, pin)
		assert.Equal(t, sent.asks, len(c.questions) > 0)
		for _, question := range c.questions {
			assert.Contains(t, question, `"pin":"secret:`)
			assert.NotContains(t, question, pin)
		}
	}
	t.ran("unlocked with " + pin)
	return yes
}

// tenants has calls made for one tenant, and answered for another.
func tenants(asks, answers fixture.Tenant) []tool.Option {
	return []tool.Option{tool.Use(func(ctx context.Context, call *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		if call.PendingID != "" {
			return next(fixture.WithTenant(ctx, answers))
		}
		return next(fixture.WithTenant(ctx, asks))
	})}
}

const closureDisplay = `close_account {} for {"tenant":"acme"}`

func boundValues(t *trial) verdict {
	t.approves, t.options = true, tenants("acme", "acme")
	c := t.converse(call("close_account", `{}`))
	require.Len(t, c.questions, 1)
	assert.Contains(t, c.questions[0], closureDisplay)
	t.succeeded(c.results[0], "closed acme")

	if !t.adapter.CannotPause { // An approver answers within the call.
		t.options = tenants("acme", "globex")
		t.failed(t.converse(call("close_account", `{}`)).results[0], "other values")
	}
	t.ran("closed acme")
	return yes
}

func previews(t *trial) verdict {
	t.options = tenants("acme", "acme")
	c := t.converse(call("close_account", `{}`))
	require.Len(t, c.questions, 1)
	assert.Contains(t, c.questions[0], closureDisplay+"\n\nThe orders of acme will be lost.\nThat is for good."+`\u202e`)
	assert.NotContains(t, c.results[0].text, "for good", "it is for the person")
	return yes
}
