package shape

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/test/proof/agreement/fixture"
)

func around(kind Kind, spelling string, elem *Type, schema map[string]any) *Type {
	return &Type{Kind: kind, Go: spelling, Elem: elem, Schema: schema, pending: slices.Clone(elem.pending), literal: true, decoyed: elem.decoyed}
}

func pointerTo(elem *Type) *Type {
	t := around(Pointer, "*"+elem.Go, elem, nil)
	t.quotable = elem.quotable && elem.Kind != Pointer
	return t
}

func sliceOf(elem *Type) *Type { return around(Slice, "[]"+elem.Go, elem, typed("array")) }

func mapOf(key, elem *Type) *Type {
	t := around(Map, "map["+key.Go+"]"+elem.Go, elem, typed("object"))
	t.Key = key
	return t
}

func (b *builder) container(depth int) *Type {
	n := b.IntN(100)
	switch {
	case b.guarded && b.chance(12):
		return b.wrapper(depth)
	case b.guarded && b.chance(10):
		return b.opaque(depth)
	case b.guarded && !b.plain && b.chance(12):
		return b.declaredCodec(depth)
	case n < 25:
		return pointerTo(b.anyType(depth))
	case n < 33 && !b.plain:
		return b.sqlNull(depth)
	case n < 37:
		return b.recursiveContainer()
	}
	elem := b.anyType(depth)
	// Only keywords for strings and numbers pass through a container to its elements.
	if slices.ContainsFunc(elem.pending, func(d directive) bool {
		return strings.HasSuffix(d.name, "Items") || strings.HasSuffix(d.name, "Properties")
	}) {
		elem = b.name(elem)
	}
	switch {
	case n < 65 && !elem.isByte:
		return b.unique(b.sized(sliceOf(elem), "Items", b.IntN(4)))
	case n < 75:
		length := b.IntN(4)
		t := around(Array, "["+strconv.Itoa(length)+"]"+elem.Go, elem, typed("array"))
		t.Schema["minItems"], t.Schema["maxItems"] = length, length
		return b.unique(t)
	}
	return b.sized(mapOf(b.mapKey(), elem), "Properties", b.IntN(3))
}

// sized may bound a count, in a way that admits fit.
func (b *builder) sized(t *Type, unit string, fit int) *Type {
	if least := max(0, fit-b.IntN(2)); b.chance(25) {
		t.constrain("min"+unit, strconv.Itoa(least), least)
	}
	if most := fit + b.IntN(3); b.chance(25) {
		t.constrain("max"+unit, strconv.Itoa(most), most)
	}
	return t
}

func (b *builder) unique(t *Type) *Type {
	// The items may have only one value, and the generator refuses what nothing satisfies.
	if least, _ := t.Schema["minItems"].(int); b.chance(25) && (least < 2 || t.Kind != Slice) {
		t.constrain("uniqueItems", "", true)
	}
	return t
}

func (b *builder) mapKey() *Type {
	switch n := b.IntN(100); {
	case n < 35:
		return anyString()
	case n < 50:
		return b.name(b.stringRules(anyString()))
	case n < 55:
		return b.stringEnum()
	case n < 75:
		return quoted(b.anyInteger())
	case n < 82 && !b.plain:
		return b.settle(b.namedInt())
	case n < 87:
		return dateTime()
	}
	return pick(b.Rand, textTypes()[:3]...)
}

func (b *builder) sqlNull(depth int) *Type {
	name, elem := "", (*Type)(nil)
	switch b.IntN(8) {
	case 0:
		name, elem = "String", b.stringRules(anyString())
	case 1:
		name, elem = "Int64", b.numberRules(integer("int64", 64, true))
	case 2:
		name, elem = "Byte", b.numberRules(integer("byte", 8, false))
	case 3:
		name, elem = "Float64", b.numberRules(float(Float, "float64"))
	case 4:
		name, elem = "Time", dateTime()
	case 5:
		name, elem = "Bool", boolean()
	default:
		elem = b.anyType(depth)
		name = "[" + elem.Go + "]"
	}
	t := around(SQLNull, "sql.Null"+name, elem, nil)
	t.literal = false
	return t
}

func (b *builder) codec() *Type {
	t := around(Codec, "*fixture.Series", b.sized(sliceOf(b.numberRules(integer("int32", 32, true))), "Items", 2), nil)
	t.Decode, t.Encode = fixture.DecodeSeries, fixture.EncodeSeries
	if b.chance(50) {
		text := anyString()
		text.Near = append(text.Near, `"no!"`)
		t = around(Codec, "fixture.Token", b.stringRules(text), nil)
		t.Decode, t.Encode = fixture.DecodeToken, fixture.EncodeToken
	}
	t.literal = false
	return t
}

// recursiveContainer declares a type such as `type Tree map[string]Tree`.
func (b *builder) recursiveContainer() *Type {
	name := b.fresh("Tree")
	self := &Type{Go: b.qualifier + name}
	body := pick(b.Rand, sliceOf(self), mapOf(anyString(), self), mapOf(anyString(), sliceOf(self)), sliceOf(pointerTo(self)))
	unit := map[Kind]string{Slice: "Items", Map: "Properties"}[body.Kind]
	*self = *b.declareAs(b.sized(body, unit, 0), name, "")
	self.recursive = true
	// Keywords on this use hold for the outermost level alone.
	use := *self
	use.Schema = maps.Clone(self.Schema)
	return b.sized(&use, unit, 0)
}
