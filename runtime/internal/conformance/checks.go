package conformance

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/runtime/internal/conformance/fixture"
	"github.com/toolgen/toolgen/runtime/tool"
)

// checks are the rows of the table. What no adapter may lose is asserted, so that writing "no" does not excuse it.
var checks = slices.Concat(firstChecks, laterChecks)

type check struct {
	row string
	run func(*trial) verdict
}

// firstChecks are those that the tests of the first released adapters can take part in.
var firstChecks = []check{
	{"Schemas and descriptions", definitions},
	{"Repairs and defaults", repairs},
	{"Errors that the model reads", readableErrors},
	{"Panics", panics},
	{"Unknown tools", unknownTools},
	{"Aliases", aliases},
	{"Scopes", scopes},
	{"Injection", injection},
	{"`enumFrom`", enumFrom},
	{"Approval", approval},
	{"An answer sent twice runs once", singleUse},
	{"`OnDemand`", onDemand},
	{"Timeouts", timeouts},
	{"Cancellation", cancellation},
	{"Progress", progress},
	{"Images", media(fixture.Image, "image/png")},
	{"PDF files", media(fixture.PDF, "application/pdf")},
	{"Audio", media(fixture.Audio, "audio/wav")},
	{"Text files", textFiles},
	{"64-bit integers in arguments", integerArguments},
	{"64-bit integers in results", integerResults},
	{"Middleware sees every call", middleware},
	{"Cut-off calls never run", cutOffCalls},
	{"Writes run in order", writesInOrder},
	{"Reads overlap", readsOverlap},
	{"No write follows one that timed out", writesAfterTimeout},
	{"`HaltOnFailure`", haltOnFailure},
}

var laterChecks = []check{
	{"An added property, with approval", addedProperty},
	{"`ForClient` parts never reach the model", clientContent},
	{"`approvalWhen`", approvalWhen},
	{"Secrets are never repeated", secrets},
	{"Bound values", boundValues},
	{"Previews", previews},
	{"A store, and the reviewer", storeAndReviewer},
	{"A repeated answer gets the receipt", repeatedAnswers},
	{"A refused answer is asked for again", refusedAnswers},
}

func definitions(t *trial) verdict {
	offered := t.converse(call("clear", `{}`)).offered("buy")
	for _, want := range []string{`places an order.`, `"How many.`, `"minimum":1`, `"required":["item_id"]`, `"additionalProperties":false`} {
		assert.Contains(t, offered, want)
	}
	return yes
}

func repairs(t *trial) verdict {
	c := t.converse(call("buy", `{"itemId":"7"}`))
	t.succeeded(c.results[0], "bought 1 of 7")
	t.ran("bought 1 of 7 for ann")
	return yes
}

func readableErrors(t *trial) verdict {
	c := t.converse(call("buy", `{"item_id":7,"cuont":2}`), call("buy", `{"item_id":7,"count":0}`), call("fail", `{}`), call("clear", `{}`))
	t.failed(c.results[0], `did you mean "count"?`)
	t.failed(c.results[1], "/count: ")
	t.failed(c.results[2], "out of stock")
	t.succeeded(c.results[3], "cleared")
	t.ran("cleared")
	return yes
}

func panics(t *trial) verdict {
	c := t.converse(call("crash", `{}`), call("clear", `{}`))
	t.failed(c.results[0], "internal error")
	assert.NotContains(t, c.results[0].text, "secret")
	t.succeeded(c.results[1], "cleared")
	return yes
}

func unknownTools(t *trial) verdict {
	a := t.converse(call("teleport", `{}`)).results[0]
	assert.NotContains(t, a.text, "audit", "the caller may not know of it")
	assert.NotContains(t, a.text, "purchase", "an alias is never shown")
	if a.protocolError {
		return refused
	}
	t.failed(a, "teleport")
	return yes
}

func aliases(t *trial) verdict {
	t.approves = true
	c := t.converse(call("purchase", `{"item_id":7}`), call("pay_back", `{"item_id":8}`))
	assert.Empty(t, c.offered("purchase"))
	if c.results[0].failed {
		t.ran()
		return no
	}
	t.succeeded(c.results[1], "refunded")
	t.ran("bought 1 of 7 for ann", "refunded 1 of 8 for ann")
	return yes
}

func scopes(t *trial) verdict {
	c := t.converse(call("audit", `{}`), call("review", `{}`))
	assert.Empty(t, c.offered("audit"))
	assert.True(t, c.results[0].failed && c.results[1].failed)
	assert.NotContains(t, c.results[1].text, "audit", "an alias does not give the name away")
	t.ran()

	t.scopes = []string{"finance"}
	c = t.converse(call("audit", `{}`))
	assert.NotEmpty(t, c.offered("audit"))
	t.succeeded(c.results[0], "audited")
	return yes
}

func injection(t *trial) verdict {
	c := t.converse(call("buy", `{"item_id":7}`), call("buy", `{"item_id":8,"Customer":"bob"}`))
	assert.NotContains(t, strings.ToLower(c.offered("buy")), "customer")
	t.failed(c.results[1], "unknown property")
	t.ran("bought 1 of 7 for ann")
	return yes
}

func enumFrom(t *trial) verdict {
	c := t.converse(call("ship", `{"to":"ann_home"}`), call("ship", `{"to":"bob_home"}`))
	t.failed(c.results[1], "ann_home")
	t.ran("shipped to ann_home")
	return yesIf(strings.Contains(c.offered("ship"), `"enum":["ann_home"]`))
}

func onDemand(t *trial) verdict {
	t.approves, t.options = true, []tool.Option{tool.OnDemand(func(def tool.Definition) bool { return def.Name == "refund" })}
	c := t.converse(call("search_tools", `{"query":"take an order back"}`))
	t.succeeded(c.results[0], "refund")
	use := call("call_tool", `{"name":"refund","arguments":{"item_id":7}}`)
	if hidden := c.offered("refund"); hidden != "" {
		assert.Contains(t, hidden, `"defer_loading":true`)
		use = call("refund", `{"item_id":7}`)
	}
	assert.NotEmpty(t, c.offered(use.Name))
	c = t.converse(use)
	t.succeeded(c.results[0], "refunded")
	assert.Len(t, c.questions, 1)
	t.ran("refunded 1 of 7 for ann")
	return yes
}

func timeouts(t *trial) verdict {
	c := t.converse(call("stall", `{}`))
	t.failed(c.results[0], "timed out")
	return yes
}

func cancellation(t *trial) verdict {
	t.ctx, t.service.Started = context.WithCancel(t.ctx)
	t.service.Patience = t.patience(yes)
	_, _ = t.attempt(call("wait", `{}`)) // How the run ends is up to the framework.
	assert.Error(t, t.ctx.Err(), "the tool never started")
	select {
	case <-t.service.Stopped:
		return yes
	case <-time.After(t.patience(yes)):
		return no
	}
}

func progress(t *trial) verdict {
	c := t.converse(call("count", `{}`))
	select {
	case message := <-c.progress:
		assert.Equal(t, "halfway", message)
		return yes
	case <-time.After(t.patience(yes)):
		return no
	}
}

func media(data, mimeType string) func(*trial) verdict {
	return func(t *trial) verdict {
		a := t.converse(call("report", `{}`)).results[0]
		t.succeeded(a, "Sales are up.")
		assert.Less(t, len(a.text), 300, "base64 is of no use to a model as text: %s", a.text)
		carried := slices.Contains(a.media, data)
		assert.NotEqual(t, carried, regexp.MustCompile(mimeType+".*not shown").MatchString(a.text), "a line stands in for just what is left out: %s", a.text)
		return yesIf(carried)
	}
}

func textFiles(t *trial) verdict {
	a := t.converse(call("report", `{}`)).results[0]
	return yesIf(strings.Contains(a.text, "tea,7") || slices.Contains(a.media, "tea,7"))
}

func integerArguments(t *trial) verdict {
	c := t.converse(call("buy", `{"item_id":9007199254740993}`), call("buy", `{"item_id":"9007199254740995"}`))
	if !c.results[0].failed {
		t.ran("bought 1 of 9007199254740993 for ann", "bought 1 of 9007199254740995 for ann")
		return yes
	}
	t.failed(c.results[0], "as a string")
	assert.True(t, c.saw("buy", tool.KindInvalidArguments))
	t.ran("bought 1 of 9007199254740995 for ann")
	return refused
}

func integerResults(t *trial) verdict {
	t.succeeded(t.converse(call("newest", `{}`)).results[0], `{"id":9007199254740993}`)
	return yes
}

func middleware(t *trial) verdict {
	c := t.converse(call("clear", `{}`), call("buy", `{}`), call("audit", `{}`), call("teleport", `{}`))
	assert.True(t, c.saw("clear", "") && c.saw("buy", tool.KindInvalidArguments), "%v", c.seen)
	for _, seen := range c.seen {
		if !t.isMCP() {
			assert.True(t, slices.ContainsFunc(c.Calls, func(call tool.Call) bool { return call.ID == seen.id && call.Name == seen.name }), "%v", seen)
		}
	}
	assert.LessOrEqual(t, len(c.seen), len(c.Calls), "no call is dispatched twice")
	return yesIf(c.saw("audit", tool.KindDenied) && c.saw("teleport", tool.KindUnknownTool))
}
