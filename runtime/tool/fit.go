package tool

import (
	"strings"

	"github.com/toolgen/toolgen/internal/rt/fit"
	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/internal/message"
)

// FitResults cuts a JSON result of more than n bytes to JSON that still satisfies its output schema:
// first the longest arrays, from their ends, and then the longest strings. [Result.JSON] is the cut value.
// [Result.Text] is at most n bytes, and says what was cut. If nothing valid fits, the call fails.
//
// Middleware sees that failure, or else the whole result; what it returns is then cut. Errors and
// [Content] are left to [MaxResultBytes]. With both options, the lower limit applies to JSON.
func FitResults(n int) Option { return func(c *config) { c.fitBytes = positive("FitResults", n) } }

// fit applies FitResults to the result that the caller will get.
func (c *callState) fit(result *Result) {
	if result.JSON() == nil {
		return
	}
	t := c.tool
	if t == nil { // Middleware has given a result for an unknown tool.
		t = toolNamed(wire.Excerpt(c.name, nameBytes))
	}
	budget := c.resultBudget()
	*result = t.fitted(*result, budget)
	c.identify(result)
	if result.Err == nil {
		result.limit = budget // Result.WithText may have given it a longer text.
	}
}

// failIfUnfittable lets middleware see the failure that fit would give the model.
// It keeps no cut, since middleware may yet change the result, even in place.
func (c *callState) failIfUnfittable(result *Result) {
	if result.JSON() == nil {
		return
	}
	if fitted := c.tool.fitted(*result, c.resultBudget()); fitted.Err != nil {
		*result = fitted
	}
}

// fitted returns a JSON result that is cut to budget bytes, or a failure.
func (t *preparedTool) fitted(result Result, budget int) Result {
	var earlier string // the notice of another dispatcher's cut
	replaced, isJSON := result.text, true
	if replaced != nil && replaced.err == nil {
		if rest, found := strings.CutPrefix(replaced.text, jsonText(result.json)); found {
			earlier = message.CutEnd(rest, budget/2)
		} else {
			isJSON = false
		}
	}
	if len(result.json)+len(earlier) <= budget {
		return result
	}
	fitted, err := fit.JSON(result.json, t.OutputSchema, budget-len(earlier))
	if err != nil {
		return Result{Err: t.unsent(err.Error(), nil)}
	}
	text := jsonText(fitted.JSON)
	if !isJSON { // The text was not the JSON, and must not become it.
		text = message.CutEnd(replaced.text, budget-len(fitted.Notice))
	}
	result.json, result.text = fitted.JSON, &replacedText{text: text + fitted.Notice + earlier}
	return result
}
