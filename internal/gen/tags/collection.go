package tags

import (
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// collection is the rules for a slice, an array or a map.
type collection struct {
	t      *model.Type
	size   size
	unique *rule
}

func (c *collection) add(r rule) (why string) {
	first := r.choices[0]
	how, compares := comparisons[first.name]
	switch {
	case len(r.choices) > 1:
		return whyChoices
	case r.omit == "omitzero" && slices.Contains([]check{{"min", "1"}, {"gte", "1"}, {"gt", "0"}}, first):
		return "" // It is asked only of those that have items.
	case compares:
		return c.size.compare(how, first.param)
	case first.name == "eq":
		return c.size.compare(comparisons["len"], first.param)
	case first == check{"ne", "0"}:
		return c.size.compare(comparisons["gt"], first.param)
	case first.name == "ne":
		return whyGap
	case first == check{name: "unique"} && c.t.Kind != model.Map:
		c.unique = &r
		return ""
	}
	return whyNoKeyword
}

func (c *collection) admitsZero() bool {
	return c.size.holds(c.t.Len) && (c.unique == nil || c.t.Len < 2)
}

func (c *collection) write(out *output) {
	switch c.t.Kind {
	case model.Slice:
		c.size.write(out, keyword.MinItems, keyword.MaxItems)
	case model.Map:
		c.size.write(out, keyword.MinProperties, keyword.MaxProperties)
	default:
		out.Impossible = !c.size.holds(c.t.Len)
	}
	if c.unique == nil {
		return
	}
	out.set(keyword.UniqueItems)
	elem := c.t.Elem
	if elem.Kind == model.Pointer {
		elem = elem.Elem
	}
	if !slices.Contains([]model.Kind{model.String, model.Bool, model.Int, model.NamedInt}, elem.Kind) {
		out.unenforced(*c.unique, "items that differ as JSON can be equal in Go")
	}
}

// other is the rules for any other type, of which few can be stated.
type other struct {
	t        *model.Type
	required *rule
}

func (o *other) add(r rule) (why string) {
	_, isStruct := o.t.Go.Underlying().(*types.Struct)
	switch {
	case r.is("required") && o.t.Kind == model.WellKnown && types.Unalias(o.t.Go).String() == "time.Time":
		o.required = &r
	case r.is("required") && isStruct: // The validator asks nothing of a struct.
	case r.is("boolean") && o.t.Kind == model.Bool:
	case slices.Contains([]model.Kind{model.Bool, model.Struct, model.Union, model.Any, model.Recursive}, o.t.Kind):
		return whyNoKeyword
	default:
		return whyConverted
	}
	return ""
}

func (o *other) admitsZero() bool { return o.required == nil }

func (o *other) write(out *output) {
	switch {
	case o.required == nil:
	case o.t.Rules.Get(keyword.Pattern) == "":
		out.set(keyword.Pattern, afterZeroTime)
	case o.t.Rules.Get(keyword.Pattern) != afterZeroTime:
		out.unenforced(*o.required, whyOnePattern)
	}
}

// afterZeroTime starts at the year 1000, which leaves out the zero time in every zone.
const afterZeroTime = `^[1-9]`
