package resolve

import (
	"cmp"
	"go/types"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// checkSatisfiable reports keywords that together admit no value.
func (r *constraints) checkSatisfiable(t *model.Type, set directive.Set) {
	refuse := func(names ...directive.Name) {
		var terms []string
		involved := set.Only(names...)
		for _, d := range involved {
			terms = append(terms, strings.TrimSpace(d.Name.String()+" "+strings.Join(d.Texts(), " ")))
		}
		// The use's own keywords come first, and are the likelier mistake.
		r.report.Addf(involved[0].Pos, diag.Unsatisfiable, "no %s satisfies %s", r.spell(t.Go), strings.Join(terms, " and ")).
			Hintf("loosen or remove one")
	}
	size := t.Rules.Size()
	switch {
	case size.Min != nil && size.Max != nil && *size.Min > *size.Max:
		refuse(slices.DeleteFunc(slices.Clone(directive.Keywords), func(name directive.Name) bool { return !name.Keyword().IsCount() })...)
	case t.Rules.Unique() && size.Min != nil && *size.Min > distinctValues(t.Elem.EncodedAs()):
		refuse(arrayKeywords...)
	case t.Rules.Has(keyword.Numbers) && !someNumberFits(t):
		refuse(directive.OfFamilies(keyword.Numbers)...)
	case t.Rules.Enum != nil && !pruneEnum(t):
		refuse(elementKeywords...)
	case t.Kind == model.Struct && size != model.Range{} && r.direction == arguments:
		r.deferred = append(r.deferred, func() {
			required := len(slices.DeleteFunc(slices.Clone(t.Def.Fields), func(f *model.Field) bool { return !f.Required }))
			if size.Min != nil && *size.Min > len(t.Def.Fields) || size.Max != nil && *size.Max < required {
				refuse(objectKeywords...)
			}
		})
	}
}

// distinctValues returns how many values t has, if they are few enough to count.
func distinctValues(t *model.Type) int {
	switch {
	case t.Kind == model.Bool:
		return 2
	case t.Rules.Enum != nil:
		return len(t.Rules.Enum)
	}
	return math.MaxInt
}

// someNumberFits reports whether any value of t lies within its bounds.
func someNumberFits(t *model.Type) bool {
	parse := func(text string) *big.Rat {
		n, _ := new(big.Rat).SetString(text) // nil for ""
		return n
	}
	rules := t.Bounded(true)
	step := parse(rules.Get(keyword.MultipleOf))
	if t.Is("integer") {
		// The integers among the multiples of p/q are the multiples of p.
		if step == nil {
			step = big.NewRat(1, 1)
		}
		step.SetInt(step.Num())
	}
	least, most := rules.Get(keyword.Minimum), rules.Get(keyword.Maximum)
	if t.Kind == model.Float {
		limit := strconv.FormatFloat(math.MaxFloat64, 'g', -1, 64)
		if t.Go.Underlying() == types.Typ[types.Float32] {
			limit = strconv.FormatFloat(math.MaxFloat32, 'g', -1, 32)
		}
		least, most = cmp.Or(least, "-"+limit), cmp.Or(most, limit)
	}
	for _, low := range []struct {
		value     *big.Rat
		exclusive bool
	}{{parse(least), false}, {parse(rules.Get(keyword.ExclusiveMinimum)), true}} {
		if low.value == nil {
			continue
		}
		first, reached := low.value, !low.exclusive
		if step != nil {
			steps := new(big.Rat).Quo(low.value, step)
			n := new(big.Int).Div(steps.Num(), steps.Denom())
			if low.exclusive || !steps.IsInt() {
				n.Add(n, big.NewInt(1))
			}
			first, reached = new(big.Rat).Mul(new(big.Rat).SetInt(n), step), true
		}
		if high := parse(most); high != nil && (first.Cmp(high) > 0 || first.Cmp(high) == 0 && !reached) {
			return false
		}
		if high := parse(rules.Get(keyword.ExclusiveMaximum)); high != nil && first.Cmp(high) >= 0 {
			return false
		}
	}
	return true
}
