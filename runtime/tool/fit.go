package tool

import (
	"strings"

	"github.com/toolgen/toolgen/internal/rt/fit"
	"github.com/toolgen/toolgen/internal/wire"
)

// FitResults cuts a JSON result of more than n bytes to JSON that still satisfies its output schema:
// first the longest arrays, from their ends, and then the longest strings. [Result.JSON] is the cut value.
// [Result.Text] is at most n bytes, and says what was cut. If nothing valid fits, the call fails.
//
// Middleware sees the whole result, and what it returns is cut. Errors and [Content] are left to
// [MaxResultBytes]; if that is below n, it stands in for n.
func FitResults(n int) Option { return func(c *config) { c.fitBytes = positive("FitResults", n) } }

// fit applies FitResults to a result that has its label.
func (a *attempt) fit(result *Result) {
	budget := a.resultBudget()
	if len(result.JSON()) > budget {
		t := a.tool
		if t == nil { // Middleware has answered for an unknown tool.
			t = &registered{Definition: &Definition{Name: wire.Excerpt(a.name, nameBytes)}}
		}
		fitted, err := fit.JSON(result.json, t.OutputSchema, budget)
		if err != nil {
			*result = Result{Err: a.unencodable(t, &wire.Note{Message: err.Error()})}
			a.label(result)
			return
		}
		text := jsonText(fitted.JSON)
		// WithText may have kept the JSON from the model, and then so must this.
		if own := result.own; own != nil && own.err == nil && !strings.HasPrefix(own.text, jsonText(result.json)) {
			text = cut(own.text, budget-len(fitted.Notice))
		}
		result.json, result.own = fitted.JSON, &ownText{text: text + fitted.Notice}
	}
	if result.JSON() != nil {
		result.limit = budget // WithText may have given it a longer text.
	}
}
