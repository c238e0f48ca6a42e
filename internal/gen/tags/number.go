package tags

import (
	"math/big"
	"slices"
	"strconv"

	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

// number is the rules for an integer or a float.
type number struct {
	t         *model.Type
	low, high bound
	choice
}

// bound is one end of a range. It is open if it has no text.
type bound struct {
	text      string
	exclusive bool
	side      int // 1 if values lie above it, -1 if below

	inclusiveKeyword, exclusiveKeyword *keyword.Keyword
}

// numberRanges are the rules that are only a range.
var numberRanges = map[string][2]string{"port": {"1", "65535"}, "latitude": {"-90", "90"}, "longitude": {"-180", "180"}}

func newNumber(t *model.Type) *number {
	return &number{
		t:    t,
		low:  bound{side: 1, inclusiveKeyword: keyword.Minimum, exclusiveKeyword: keyword.ExclusiveMinimum},
		high: bound{side: -1, inclusiveKeyword: keyword.Maximum, exclusiveKeyword: keyword.ExclusiveMaximum},
	}
}

func exact(text string) *big.Rat {
	n, _ := new(big.Rat).SetString(text)
	return n
}

func (b bound) holds(value string) bool {
	if b.text == "" {
		return true
	}
	order := exact(value).Cmp(exact(b.text)) * b.side
	return order > 0 || order == 0 && !b.exclusive
}

func (b *bound) narrow(text string, exclusive bool) {
	if text != "" && b.holds(text) {
		b.text, b.exclusive = text, exclusive
	}
}

// parse returns a rule's number as JSON has it.
func (n *number) parse(param string) (text string, ok bool) {
	if n.t.Kind != model.Float {
		value, ok := new(big.Int).SetString(param, 0)
		return value.String(), ok && value.BitLen() <= 64
	}
	value, err := strconv.ParseFloat(param, 64)
	if value == 0 {
		return "0", err == nil
	}
	text = strconv.FormatFloat(value, 'f', -1, 64)
	return text, err == nil && exact(text) != nil
}

// listed returns the numbers that a check names.
func (n *number) listed(c check) (values []string, ok bool) {
	for _, param := range c.values() {
		value, ok := n.parse(param)
		switch {
		case c.name == "eq" || c.name == "ne":
			return []string{value}, ok
		case n.t.Kind == model.Float:
			return nil, false
		case value == param: // A list is compared as text, so 01 is not a number.
			values = append(values, value)
		}
	}
	return values, true
}

func (n *number) add(r rule) (why string) {
	first := r.choices[0]
	how, compares := comparisons[first.name]
	ends, isRange := numberRanges[first.name]
	switch {
	case len(r.choices) > 1 && slices.ContainsFunc(r.choices, func(c check) bool { return !c.lists() }):
		return whyChoices
	case first.lists() || first.excludes():
		var all []string
		for _, c := range r.choices {
			values, ok := n.listed(c)
			if !ok {
				return whyBadParam
			}
			all = append(all, values...)
		}
		if first.lists() {
			n.allow(all)
		} else {
			n.exclude(r, all...)
		}
	case compares:
		value, ok := n.parse(first.param)
		if !ok {
			return whyBadParam
		}
		if how.low {
			n.low.narrow(value, how.exclusive)
		}
		if how.high {
			n.high.narrow(value, how.exclusive)
		}
	case isRange:
		n.low.narrow(ends[0], false)
		n.high.narrow(ends[1], false)
	case first.name == "required":
		n.exclude(r, "0")
	case first.name != "number" && first.name != "numeric":
		return whyNoKeyword
	}
	return ""
}

func (n *number) holds(value string) bool { return n.low.holds(value) && n.high.holds(value) }

func (n *number) admitsZero() bool { return n.holds("0") && n.admits("0") }

func (n *number) write(out *output) {
	n.closed = n.closed && !out.hasOwnEnum()
	has := newNumber(n.t)
	rules := n.t.Bounded(true)
	for _, end := range [][2]*bound{{&has.low, &n.low}, {&has.high, &n.high}} {
		own, b := end[0], end[1]
		own.narrow(rules.Get(b.inclusiveKeyword), false)
		own.narrow(rules.Get(b.exclusiveKeyword), true)
		if out.isOwn(b.inclusiveKeyword, b.exclusiveKeyword) {
			*b = *own
		}
		b.narrow(own.text, own.exclusive)
	}
	if n.closed || n.t.Rules.Enum != nil {
		out.setEnum(n.enum())
		return
	}
	n.trimExcluded(out)
	for _, end := range [][2]bound{{has.low, n.low}, {has.high, n.high}} {
		switch b := end[1]; {
		case b == end[0]:
		case b.exclusive:
			out.set(b.exclusiveKeyword, b.text)
		default:
			out.set(b.inclusiveKeyword, b.text)
		}
	}
}

// enum returns the values that pass, of the type's own or else of those that the rules list.
func (n *number) enum() (texts []string) {
	values := n.t.Rules.Enum
	if values == nil {
		values = lists.Map(n.allowed, func(text string) model.EnumValue { return model.EnumValue{Text: text} })
	}
	for _, value := range values {
		number, _ := n.parse(value.Text)
		if n.t.Kind == model.NamedInt {
			number = value.Value.ExactString()
		}
		if n.holds(number) && n.admits(number) {
			texts = append(texts, value.Text)
		}
	}
	return texts
}

// trimExcluded moves a bound past each excluded value that lies at an end of the range.
func (n *number) trimExcluded(out *output) {
	for moved := true; moved; {
		moved = false
		for _, e := range n.excluded {
			for _, b := range []*bound{&n.low, &n.high} {
				if n.holds(e.value) && n.isAtEnd(*b, e.value) {
					b.text, b.exclusive, moved = e.value, true, true
				}
			}
		}
	}
	for _, e := range n.excluded {
		switch {
		case !n.holds(e.value):
		case e.rule.is("required"):
			out.unenforced(e.rule, "0 is admitted where negative numbers are; gt=0 would leave out both")
		default:
			out.unenforced(e.rule, whyGap)
		}
	}
}

func (n *number) isAtEnd(b bound, value string) bool {
	if b.text == "" {
		return false
	}
	if n.t.Kind == model.Float {
		return exact(b.text).Cmp(exact(value)) == 0
	}
	return !b.holds(new(big.Rat).Sub(exact(value), big.NewRat(int64(b.side), 1)).RatString())
}
