package tool

import (
	"context"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/fit"
	"github.com/toolgen/toolgen/internal/wire"
)

// FitResults cuts a JSON result of more than n bytes to JSON that still satisfies its output schema:
// first the longest arrays, from their ends, and then the longest strings. [Result.JSON] is the cut value.
// [Result.Text] is at most n bytes, and says what was cut. If nothing valid fits, the call fails.
//
// Middleware sees that failure, or else the whole result; what it returns is then cut. Errors and
// [Content] are left to [MaxResultBytes]. With both options, the lower limit applies to JSON.
func FitResults(n int) Option { return func(c *config) { c.fitBytes = positive("FitResults", n) } }

// fit applies FitResults to a result that has its label.
func (a *attempt) fit(result *Result) {
	if result.JSON() == nil {
		return
	}
	t := a.tool
	if t == nil { // Middleware has answered for an unknown tool.
		t = &registered{Definition: &Definition{Name: wire.Excerpt(a.name, nameBytes)}}
	}
	budget := a.resultBudget()
	*result = t.fitted(*result, budget)
	if a.label(result); result.Err == nil {
		result.limit = budget // An adapter may have given it a longer text.
	}
}

// failUnfittable is the innermost middleware, so that the others see a failure which the model will.
// It keeps no cut, since they may yet change the result, even in place.
func failUnfittable(budget int) Middleware {
	return func(ctx context.Context, call *Invocation, next func(context.Context) Result) Result {
		result := next(ctx)
		if result.JSON() != nil {
			if fitted := call.arguments.input.tool.fitted(result, budget); fitted.Err != nil {
				return fitted
			}
		}
		return result
	}
}

// fitted returns a JSON result that is cut to budget bytes, or a failure.
func (t *registered) fitted(result Result, budget int) Result {
	var earlier string // the notice of another dispatcher's cut
	own, isJSON := result.own, true
	if own != nil && own.err == nil {
		if rest, found := strings.CutPrefix(own.text, jsonText(result.json)); found {
			earlier = cut(rest, budget/2)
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
		text = cut(own.text, budget-len(fitted.Notice))
	}
	result.json, result.own = fitted.JSON, &ownText{text: text + fitted.Notice + earlier}
	return result
}
