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
	"github.com/toolgen/toolgen/internal/gen/model"
)

var (
	stringKeywords = []string{"enum", "minLength", "maxLength", "pattern", "format"}
	numberKeywords = []string{"enum", "minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf"}
	arrayKeywords  = []string{"minItems", "maxItems", "uniqueItems"}
	objectKeywords = []string{"minProperties", "maxProperties"}

	// On a slice or map, these apply to the elements.
	elementKeywords = slices.Concat(stringKeywords, numberKeywords, []string{"type"})
	keywords        = slices.Concat(elementKeywords, arrayKeywords, objectKeywords)
)

// fitting returns the keywords that a type takes.
func fitting(t *model.Type) []string {
	switch t.Kind {
	case model.String, model.Text, model.Bytes, model.Time, model.Date, model.URL:
		return stringKeywords
	case model.Duration:
		return []string{"enum", "minLength", "maxLength"}
	case model.NamedInt:
		return []string{"enum"}
	case model.Int, model.Float, model.NumberText:
		return numberKeywords
	case model.Slice:
		return arrayKeywords
	case model.Array:
		return []string{"uniqueItems"}
	case model.Map, model.Struct:
		return objectKeywords
	case model.Any:
		return []string{"type"}
	case model.JSON:
		switch {
		case t.Is("string"):
			return append([]string{"type"}, stringKeywords...)
		case t.Is("number") || t.Is("integer"):
			return append([]string{"type"}, numberKeywords...)
		}
		return []string{"type"}
	}
	return nil
}

// withoutOwnType drops a tag's type where it only restates the Go type.
func withoutOwnType(t *model.Type, set directive.Set) directive.Set {
	if d := set.Get("type"); d != nil && d.FromTag && t.Kind != model.Union && t.Kind != model.Recursive &&
		(t.Is(d.Text()) || t.Kind == model.Int && d.Text() == "number") {
		return set.Without("type")
	}
	return set
}

// constrain gives t the keywords that have reached it, and reports those that do not fit.
func (r *resolver) constrain(t *model.Type, set directive.Set) *model.Type {
	if t.Kind == model.Invalid || len(set) == 0 {
		return t
	}
	set = withoutOwnType(t, set)
	if d := set.Get("type"); d != nil && (t.Kind == model.Any || t.Kind == model.JSON) {
		t.Types = r.distinct(d)
	}
	errors := r.report.Errors()
	for _, d := range set {
		if slices.Contains(fitting(t), d.Name) {
			r.apply(t, d)
		} else {
			r.misfit(t, d)
		}
	}
	if r.report.Errors() == errors {
		r.checkSatisfiable(t, set)
	}
	return t
}

func (r *resolver) distinct(d *directive.Directive) (texts []string) {
	for _, word := range d.Words {
		if slices.Contains(texts, word.Text) {
			r.report.Addf(word.Pos, diag.BadArgument, "%s lists %q twice", d.Name, word.Text).Hintf("remove one")
		} else {
			texts = append(texts, word.Text)
		}
	}
	return texts
}

func (r *resolver) misfit(t *model.Type, d *directive.Directive) {
	f := r.report.Addf(d.Pos, diag.KeywordMisfit, "%s does not fit %s", d.Name, r.spell(t.Go))
	switch {
	case t.Kind == model.JSON:
		f.Hintf("first say that it is one string, number or integer, with //tool:type")
	case t.Kind == model.Any:
		f.Hintf("use a concrete type, or a union with //tool:oneOf")
	case fitting(t) == nil:
		f.Hintf("remove it: this type takes no keywords")
	default:
		f.Hintf("this type takes %s", strings.Join(fitting(t), ", "))
	}
}

func (r *resolver) apply(t *model.Type, d *directive.Directive) {
	rules := &t.Rules
	switch d.Name {
	case "enum":
		rules.Enum = r.enum(t, d)
	case "minimum":
		rules.Minimum = d.Text()
	case "exclusiveMinimum":
		rules.ExclusiveMinimum = d.Text()
	case "maximum":
		rules.Maximum = d.Text()
	case "exclusiveMaximum":
		rules.ExclusiveMaximum = d.Text()
	case "multipleOf":
		rules.MultipleOf = d.Text()
	case "minLength", "minItems", "minProperties":
		rules.Size.Min = new(d.Count())
	case "maxLength", "maxItems", "maxProperties":
		rules.Size.Max = new(d.Count())
	case "uniqueItems":
		rules.Unique = true
	case "pattern":
		rules.Pattern = d.Text()
	case "format":
		if rules.Format != "" && rules.Format != d.Text() {
			r.report.Addf(d.Pos, diag.KeywordMisfit, "the format %s does not fit %s", d.Text(), r.spell(t.Go)).
				Hintf("a time.Time takes date-time or date, and a url.URL takes uri; for another format use a string")
		}
		rules.Format, rules.FormatPos = d.Text(), d.Pos
	}
}

func (r *resolver) checkSatisfiable(t *model.Type, set directive.Set) {
	refuse := func(names ...string) {
		var parts []string
		involved := set.Only(names...)
		for _, d := range involved {
			parts = append(parts, strings.TrimSpace(d.Name+" "+strings.Join(d.Texts(), " ")))
		}
		// The use's own keywords come first, and are the likelier mistake.
		r.report.Addf(involved[0].Pos, diag.Unsatisfiable, "no %s satisfies %s", r.spell(t.Go), strings.Join(parts, " and ")).
			Hintf("loosen or remove one")
	}
	size := t.Rules.Size
	switch {
	case size.Min != nil && size.Max != nil && *size.Min > *size.Max:
		refuse("minLength", "maxLength", "minItems", "maxItems", "minProperties", "maxProperties")
	case t.Rules.Unique && size.Min != nil && *size.Min > distinctValues(t.Elem.Wire()):
		refuse(arrayKeywords...)
	case t.Rules.HasBounds() && !someNumberFits(t):
		refuse(numberKeywords[1:]...)
	case t.Rules.Enum != nil && !pruneEnum(t):
		refuse(elementKeywords...)
	case t.Kind == model.Struct && size != model.Range{} && r.direction == arguments:
		r.later = append(r.later, func() {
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
	rules, step := &t.Rules, parse(t.Rules.MultipleOf)
	if t.Is("integer") {
		// The integers among the multiples of p/q are the multiples of p.
		if step == nil {
			step = big.NewRat(1, 1)
		}
		step.SetInt(step.Num())
	}
	least, most := t.Limits(true)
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
	}{{parse(least), false}, {parse(rules.ExclusiveMinimum), true}} {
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
		if high := parse(rules.ExclusiveMaximum); high != nil && first.Cmp(high) >= 0 {
			return false
		}
	}
	return true
}
