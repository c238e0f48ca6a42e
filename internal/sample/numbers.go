package sample

import (
	"cmp"
	"math"
	"math/big"

	"github.com/toolgen/toolgen/internal/rt/decimal"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

// far stands in for a bound that the schema lacks. It is no larger, since a
// tool that allocates by its argument would end the process before the call was printed.
const far = 100_000

// numberRange is the numbers that a schema allows.
type numberRange struct {
	low, high *big.Rat // the least and the greatest; nil if there is no such bound
	step      *big.Rat // all are multiples of it; nil for any
	isInteger bool
}

func rangeOf(branch *value) numberRange {
	r := numberRange{isInteger: branch.GetText("type") == "integer"}
	if step := rational(branch.Get("multipleOf")); step != nil && step.Sign() > 0 {
		r.step = step
	}
	if r.isInteger { // The least multiple of p/q that is whole is p.
		r.step = new(big.Rat).SetInt(cmp.Or(r.step, big.NewRat(1, 1)).Num())
	}
	low, high := rational(branch.Get("minimum")), rational(branch.Get("maximum"))
	above, below := rational(branch.Get("exclusiveMinimum")), rational(branch.Get("exclusiveMaximum"))
	gap := r.step
	if gap == nil {
		gap = smallGap(cmp.Or(above, low), cmp.Or(below, high))
	}
	if above != nil && (low == nil || above.Cmp(low) >= 0) {
		low = new(big.Rat).Add(r.round(above, down), gap)
	}
	if below != nil && (high == nil || below.Cmp(high) <= 0) {
		high = new(big.Rat).Sub(r.round(below, up), gap)
	}
	r.low, r.high = r.round(low, up), r.round(high, down)
	return r
}

// smallGap is how far to stay from an exclusive bound: little, but enough for a float32 to tell the two apart.
func smallGap(low, high *big.Rat) *big.Rat {
	gap := big.NewRat(1, 1000)
	for _, bound := range []*big.Rat{low, high} {
		for bound != nil && new(big.Rat).Abs(bound).Cmp(new(big.Rat).Mul(gap, big.NewRat(1_000_000, 1))) > 0 {
			gap.Mul(gap, big.NewRat(10, 1))
		}
	}
	if low != nil && high != nil && low.Cmp(high) < 0 {
		if quarter := new(big.Rat).Mul(new(big.Rat).Sub(high, low), big.NewRat(1, 4)); quarter.Cmp(gap) < 0 {
			return quarter
		}
	}
	return gap
}

const down, up = false, true

// round returns the nearest multiple of the step, in one direction.
func (r numberRange) round(n *big.Rat, upwards bool) *big.Rat {
	if n == nil || r.step == nil {
		return n
	}
	steps := new(big.Rat).Quo(n, r.step)
	whole := new(big.Int).Div(steps.Num(), steps.Denom())
	if upwards && !steps.IsInt() {
		whole.Add(whole, big.NewInt(1))
	}
	return steps.Mul(steps.SetInt(whole), r.step)
}

// nearest returns the allowed number that is nearest to n, or about so.
func (r numberRange) nearest(n *big.Rat) *value {
	switch n = r.round(n, n.Sign() > 0); {
	case r.low != nil && n.Cmp(r.low) < 0:
		n = r.low
	case r.high != nil && n.Cmp(r.high) > 0:
		n = r.high
	}
	if r.isInteger {
		n = r.within64Bits(n)
	}
	digits, _ := n.FloatPrec()
	parsed, _ := decimal.Parse(n.FloatString(digits))
	return &value{Kind: jsontree.Number, Text: parsed.String()}
}

// within64Bits supplies the bounds of an int64 and a uint64, which generated schemas leave out.
func (r numberRange) within64Bits(n *big.Rat) *big.Rat {
	least, most := big.NewRat(math.MinInt64, 1), big.NewRat(math.MaxInt64, 1)
	if r.low != nil && r.low.Sign() >= 0 && (r.high != nil || r.low.Cmp(most) > 0) {
		most.SetUint64(math.MaxUint64)
	}
	switch {
	case n.Cmp(least) < 0 && (r.high == nil || r.high.Cmp(least) >= 0):
		return r.round(least, up)
	case n.Cmp(most) > 0 && (r.low == nil || r.low.Cmp(most) <= 0):
		return r.round(most, down)
	}
	return n
}

func (r numberRange) edges() []*value {
	notable := []*big.Rat{
		big.NewRat(1, 1), new(big.Rat), big.NewRat(-1, 1), big.NewRat(1, 2),
		cmp.Or(r.low, big.NewRat(-far, 1)), cmp.Or(r.high, big.NewRat(far, 1)),
	}
	return lists.Map(notable, r.nearest)
}

func (r numberRange) random(source *source) *value {
	if source.isFuzzing() && source.below(16) == 0 { // The fuzzer saves an input that ends the process.
		return r.nearest(big.NewRat(pick(source, []int64{math.MinInt64, math.MaxInt32, math.MaxInt64}), 1))
	}
	n := big.NewRat(int64(source.below(pick(source, []int{4, 256, 4096}))), 1)
	n.Mul(n, cmp.Or(r.step, big.NewRat(1, 4)))
	if r.low != nil && r.high != nil {
		if span := new(big.Rat).Sub(r.high, r.low); n.Cmp(span) > 0 {
			n.Mul(span, big.NewRat(int64(source.below(1000)), 1000))
		}
	}
	switch {
	case r.low != nil && (r.high == nil || source.below(2) == 0):
		return r.nearest(n.Add(r.low, n))
	case r.high != nil:
		return r.nearest(n.Sub(r.high, n))
	case source.below(4) == 0:
		n.Neg(n)
	}
	return r.nearest(n)
}
