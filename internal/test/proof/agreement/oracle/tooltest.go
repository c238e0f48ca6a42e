package oracle

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
	"github.com/toolgen/toolgen/internal/sample"
	"github.com/toolgen/toolgen/internal/test/proof/agreement/shape"
	"github.com/toolgen/toolgen/runtime/tool"
)

// unstated are the reasons for a refusal that no schema shows, so that package tooltest cannot avoid them.
var unstated = []exception{ownRefusal, notDecimal, notQuoted, unstatedRange}

const unstatedRange exception = "a number out of a range that the schema does not show"

// isStated reports whether a problem is with a value whose range can be known. That of a number in a
// string cannot, and nor can that of an int64 whose maximum is set higher than it can hold, as if for a uint64.
func isStated(arguments string, p tool.Problem) bool {
	whole, err := jsontree.Parse(arguments)
	must(err)
	value := schemas.Resolve(whole, "#"+p.Path)
	if value == nil || value.Kind != jsontree.Number {
		return strings.Contains(p.Message, "duration")
	}
	n, err := strconv.ParseUint(value.Text, 10, 64)
	return err != nil || n <= math.MaxInt64
}

// checkSamples holds that the arguments which package tooltest makes, before it drops any
// that a dispatcher refuses, satisfy the independent validator and pass Exact.
func (t *trial) checkSamples(d tool.Definition) error {
	schema, err := sample.New(d.InputSchema)
	if err != nil {
		return err
	}
	made := schema.Whole()
	if len(made) == 0 {
		t.counts["tooltest: tools with no arguments made"]++
		return nil
	}
	made = append(made, schema.Edges(made[0])...)
	for _, text := range made {
		t.counts["tooltest: arguments made"]++
		if err := shape.Validate(t.input, text); err != nil {
			return fmt.Errorf("tooltest makes invalid arguments: %w\narguments: %s", err, text)
		}
		out := t.call(t.exact, text)
		if out.args != "" {
			t.counts["tooltest: arguments that pass Exact"]++
			continue
		}
		r := t.reference()
		r.decode(t.Args, text, r.new(t.Args).Elem())
		if r.refused == outOfRange && !slices.ContainsFunc(out.Err.Problems, func(p tool.Problem) bool { return isStated(text, p) }) {
			r.refused = unstatedRange
		}
		if !slices.Contains(unstated, r.refused) {
			return fmt.Errorf("exact dispatch refuses what tooltest makes: %w\narguments: %s", out.Err, text)
		}
		t.counts["tooltest: "+string(r.refused)]++
	}
	return nil
}
