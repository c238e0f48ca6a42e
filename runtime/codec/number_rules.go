package codec

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/toolgen/toolgen/internal/rt/decimal"
	"github.com/toolgen/toolgen/internal/rt/suggest"
)

// NumberRules constrain a number. Each is decimal text, so that no bound is
// rounded; "" is none. A nil *NumberRules admits any.
type NumberRules struct {
	Enum                      []string
	Minimum, ExclusiveMinimum string
	Maximum, ExclusiveMaximum string
	MultipleOf                string
	OrZero                    bool // admits 0 too

	parsed atomic.Pointer[parsedRules] // at first use
}

type parsedRules struct {
	bounds  []bound
	enum    []decimal.Number // sorted
	divisor decimal.Number
	orZero  bool

	// A value in these ranges needs no exact check: integers inclusive, floats exclusive.
	least, most  int64
	above, below float64
}

type bound struct {
	exact     decimal.Number
	rounded   float64
	side      int // 1 if values must be above it, -1 if below
	exclusive bool
}

func (n *NumberRules) parse() (p *parsedRules) {
	if p = n.parsed.Load(); p == nil {
		p = n.parseNow()
	}
	return p
}

// surelyAdmitsInteger reports true if value is known to need no exact check. It is short enough to be inlined.
func (n *NumberRules) surelyAdmitsInteger(value int64) bool {
	if n == nil {
		return true
	}
	p := n.parsed.Load()
	return p != nil && value >= p.least && value <= p.most
}

// surelyAdmitsFloat is surelyAdmitsInteger for a float64.
func (n *NumberRules) surelyAdmitsFloat(value float64) bool {
	if n == nil {
		return true
	}
	p := n.parsed.Load()
	return p != nil && value > p.above && value < p.below
}

func (n *NumberRules) parseNow() *parsedRules {
	p := &parsedRules{orZero: n.OrZero, least: math.MinInt64, most: math.MaxInt64, above: math.Inf(-1), below: math.Inf(1)}
	p.addBound(n.Minimum, 1, false)
	p.addBound(n.ExclusiveMinimum, 1, true)
	p.addBound(n.Maximum, -1, false)
	p.addBound(n.ExclusiveMaximum, -1, true)
	p.divisor, _ = decimal.Parse(n.MultipleOf)
	for _, text := range n.Enum {
		value, _ := decimal.Parse(text)
		p.enum = append(p.enum, value)
	}
	slices.SortFunc(p.enum, decimal.Number.Compare)
	if n.Enum != nil || n.MultipleOf != "" {
		p.least, p.most, p.above, p.below = 1, 0, 1, 0
	}
	n.parsed.Store(p)
	return p
}

func (p *parsedRules) addBound(text string, side int, exclusive bool) {
	exact, ok := decimal.Parse(text)
	if !ok {
		return
	}
	rounded, _ := strconv.ParseFloat(text, 64)
	p.bounds = append(p.bounds, bound{exact, rounded, side, exclusive})

	// sure is an integer on the right side of the bound, if a float64 can tell.
	const exactFloats = 1 << 52
	sure := int64(max(-exactFloats, min(rounded, exactFloats)))
	if exclusive || !exact.IsInteger() {
		sure += int64(side)
	}
	if side > 0 {
		p.least, p.above = max(p.least, sure), max(p.above, rounded)
	} else {
		p.most, p.below = min(p.most, sure), min(p.below, rounded)
	}
	if rounded*float64(side) >= exactFloats {
		p.least, p.most = 1, 0
	}
}

func (p *parsedRules) admits(value decimal.Number) bool {
	if p.orZero && value.Sign() == 0 {
		return true
	}
	for _, b := range p.bounds {
		if order := value.Compare(b.exact) * b.side; order < 0 || order == 0 && b.exclusive {
			return false
		}
	}
	_, listed := slices.BinarySearchFunc(p.enum, value, decimal.Number.Compare)
	return (p.enum == nil || listed) && (p.divisor.Sign() == 0 || value.MultipleOf(p.divisor))
}

// roundsOntoBound reports whether rounding has put a value on a bound that it must not touch.
func (p *parsedRules) roundsOntoBound(value float64, bits int) bool {
	return (value != 0 || !p.orZero) && slices.ContainsFunc(p.bounds, func(b bound) bool {
		return b.exclusive && (value == b.rounded || bits == 32 && float32(value) == float32(b.rounded))
	})
}

// describe completes noun with the rules. The type's own limits, if given, stand in for missing bounds.
func (n *NumberRules) describe(noun, least, most string) string {
	if n == nil {
		n = &NumberRules{}
	}
	if n.Enum != nil {
		return "one of " + suggest.List(n.Enum, suggest.Verbatim)
	}
	if n.Minimum != "" || n.ExclusiveMinimum != "" {
		least = n.Minimum
	}
	if n.Maximum != "" || n.ExclusiveMaximum != "" {
		most = n.Maximum
	}
	var parts []string
	for _, part := range [...][2]string{
		{"at least ", least}, {"above ", n.ExclusiveMinimum},
		{"at most ", most}, {"below ", n.ExclusiveMaximum},
		{"a multiple of ", n.MultipleOf},
	} {
		if part[1] != "" {
			parts = append(parts, part[0]+part[1])
		}
	}
	if parts == nil {
		return noun
	}
	return noun + " that is " + strings.Join(parts, " and ")
}
