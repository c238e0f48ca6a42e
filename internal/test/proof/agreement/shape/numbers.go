package shape

import (
	"encoding/json"
	"math/big"
	"slices"
	"strconv"
	"strings"
)

func integer(name string, bits uint, signed bool) *Type {
	one := big.NewInt(1)
	least, limit := new(big.Int), new(big.Int).Lsh(one, bits)
	if signed {
		least.Neg(limit.Rsh(limit, 1))
	}
	most := new(big.Int).Sub(limit, one)
	t := &Type{
		Kind: Int, Go: name, Schema: typed("integer"), literal: true, quotable: true, isByte: bits == 8 && !signed,
		Good: []string{least.String(), most.String(), "0", "1", "7", "42", "100"},
		Near: []string{limit.String(), new(big.Int).Sub(least, one).String(), most.String() + ".0", most.String() + "0e-1", most.String() + ".5",
			"-1", "-0", "5.0", "1e2", "1.5", "10E-1", "1e-1", "0e99", "-0.0", "9007199254740993", "1e19", "1.0000000000000000001"},
	}
	bounds := map[string]any{}
	if bits < 64 || !signed {
		bounds["minimum"] = json.Number(least.String())
	}
	if bits < 64 {
		bounds["maximum"] = json.Number(most.String())
	}
	t.Schema["allOf"] = []any{bounds}
	return t
}

func (b *builder) anyInteger() *Type {
	return pick(b.Rand,
		integer("int", 64, true), integer("int8", 8, true), integer("int16", 16, true), integer("rune", 32, true), integer("int64", 64, true),
		integer("uint", 64, false), integer("uint8", 8, false), integer("uint16", 16, false), integer("uint32", 32, false),
		integer("uint64", 64, false), integer("uintptr", 64, false))
}

func float(kind Kind, name string) *Type {
	return &Type{
		Kind: kind, Go: name, Schema: typed("number"), literal: kind == Float, quotable: true,
		Good: strings.Fields("0 1 -1 0.1 2.5 -273.15 1e21 1e-7 123456789.125 0.000001 1E+3 16777217 999999999999999.9 0.30000000000000004"),
		Near: strings.Fields("-0 -0.0 1e39 3.4028235e38 3.4028236e38 1e308 1.8e308 -1e400 5e-324 1e-400 9007199254740993 1.00000005960464477539062500001"),
	}
}

func rat(text string) *big.Rat {
	n, _ := new(big.Rat).SetString(text)
	return n
}

func decimal(n *big.Rat) string {
	digits, _ := n.FloatPrec()
	return n.FloatString(digits)
}

// numberRules may put bounds, a divisor or an enum around a value that t holds.
func (b *builder) numberRules(t *Type) *Type {
	if b.chance(45) {
		return t
	}
	unit, centre := rat("1"), rat(strconv.Itoa(b.IntN(100)))
	var least, most *big.Rat
	if t.Kind == Int {
		least, most = rat(t.Good[0]), rat(t.Good[1])
		centre = pick(b.Rand, centre, centre, least, most, rat(new(big.Int).Rsh(most.Num(), uint(b.IntN(14))).String()))
	} else if t.Types()[0] == "number" {
		unit = rat(pick(b.Rand, "1", "0.1", "0.25", "0.01"))
		centre.Mul(rat(strconv.Itoa(b.IntN(60)-30)), unit)
	}
	step := int64(1)
	if b.chance(30) {
		step = pick[int64](b.Rand, 1, 2, 3, 5)
		divisor := new(big.Rat).Mul(unit, big.NewRat(step, 1))
		times := new(big.Rat).Quo(centre, divisor)
		centre = new(big.Rat).Mul(divisor, new(big.Rat).SetInt(new(big.Int).Quo(times.Num(), times.Denom())))
		t.constrain("multipleOf", decimal(divisor), json.Number(decimal(divisor)))
	}
	at := func(halves int64) *big.Rat {
		return new(big.Rat).Add(centre, new(big.Rat).Mul(unit, big.NewRat(halves, 2)))
	}
	low, high := -b.Int64N(9), b.Int64N(9)
	for _, side := range []struct {
		inclusive, exclusive string
		edge, beyond         int64
	}{{"minimum", "exclusiveMinimum", low, low - 1}, {"maximum", "exclusiveMaximum", high, high + 1}} {
		bound := func(name string, halves int64) {
			text := decimal(at(halves))
			t.constrain(name, text, json.Number(text))
			hair := rat(pick(b.Rand, "1e-25", "-1e-25", "1e-9", "-1e-9"))
			t.Near = append(t.Near, text, text+"e0", decimal(hair.Add(hair, at(halves))))
		}
		if b.chance(50) {
			bound(side.inclusive, side.edge)
		}
		if b.chance(30) {
			bound(side.exclusive, side.beyond)
		}
	}
	t.Good = nil
	for halves := low - 3; halves <= high+3; halves++ {
		n := at(halves)
		t.Near = append(t.Near, decimal(n))
		if halves >= low && halves <= high && halves%(2*step) == 0 && (least == nil || n.Cmp(least) >= 0 && n.Cmp(most) <= 0) {
			t.Good = append(t.Good, decimal(n))
		}
	}
	// The schema of a quoted number can state an enum, and no other keyword.
	t.quotable = t.quotable && len(t.pending) == 0
	if b.chance(20) {
		t.Good = t.Good[:min(3, len(t.Good))]
		t.constrain("enum", strings.Join(t.Good, " "), rawAll(t.Good))
	}
	return t
}

func rawAll(values []string) (raw []json.RawMessage) {
	for _, value := range values {
		raw = append(raw, json.RawMessage(value))
	}
	return raw
}

// quoted returns t as the ",string" option and a map's keys carry it.
func quoted(t *Type) *Type {
	if t.Kind == Pointer {
		pointer := *t
		pointer.Elem = quoted(t.Elem)
		return &pointer
	}
	q := &Type{Kind: Quoted, Go: t.Go, Elem: t, Schema: typed("string"), Good: quoteAll(t.Good...)}
	q.Near = slices.Concat(quoteAll(t.Near...), quoteAll("", "null", "01", "+1", "1.", "0x1", "NaN", "1_0", `"a`), t.Good)
	switch {
	case t.Schema["enum"] != nil, t.Kind == Bool:
		q.Schema["enum"] = rawAll(q.Good)
	case t.Kind == Int && t.Schema["allOf"].([]any)[0].(map[string]any)["minimum"] == json.Number("0"):
		q.Schema["pattern"] = `^(0|[1-9]\d*)$`
	case t.Kind == Int:
		q.Schema["pattern"] = `^(0|-?[1-9]\d*)$`
	case t.Kind != String:
		q.Schema["pattern"] = `^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$`
	}
	return q
}
