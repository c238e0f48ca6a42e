package conformance

import (
	"slices"
	"strings"

	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/runtime/tool"
)

// These checks are about a reply as a whole, which an MCP server never sees.

// cutOffCalls ends with what an SDK makes of arguments that never came: an empty object.
func cutOffCalls(t *trial) verdict {
	if t.isMCP() {
		return notApplicable
	}
	t.cutOff = true
	c, _ := t.attempt(call("buy", `{"item_id":7}`), call("clear", `{}`)) // A framework may end the run here.
	for _, a := range c.results {
		if len(t.service.Log()) == 0 {
			t.failed(a, "cut off")
		}
	}
	return yesIf(len(c.tools) > 0 && len(t.service.Log()) == 0)
}

func writesInOrder(t *trial) verdict {
	if t.isMCP() {
		return notApplicable
	}
	t.service.Patience = t.patience(no)
	return yesIf(!t.overlap("write") && slices.Equal(t.service.Log(), []string{"first", "second"}))
}

func readsOverlap(t *trial) verdict {
	if t.isMCP() {
		return notApplicable
	}
	t.service.Patience = t.patience(yes)
	return yesIf(t.overlap("read"))
}

func (t *trial) overlap(name string) bool {
	c := t.converse(call(name, `{"label":"first"}`), call(name, `{"label":"second"}`))
	t.ran("first", "second")
	return strings.Contains(c.results[0].text, "together")
}

func haltOnFailure(t *trial) verdict {
	if t.isMCP() {
		return notApplicable
	}
	t.options = []tool.Option{tool.HaltOnFailure()}
	c, err := t.attempt(call("fail", `{}`), call("clear", `{}`), call("newest", `{}`))
	if err != nil {
		t.ran()
		assert.ErrorContains(t, err, "HaltOnFailure")
		return refused
	}
	return yesIf(c.saw("clear", tool.KindCanceled) && c.saw("newest", "") && len(t.service.Log()) == 0)
}

func writesAfterTimeout(t *trial) verdict {
	if t.isMCP() {
		return notApplicable
	}
	c := t.converse(call("stall", `{}`), call("clear", `{}`))
	return yesIf(c.saw("clear", tool.KindCanceled) && len(t.service.Log()) == 0)
}
