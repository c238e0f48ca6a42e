package oracle

import (
	"math"
	"math/rand/v2"
	"reflect"
	"time"

	"github.com/toolgen/toolgen/internal/test/proof/agreement/shape"
)

// filler makes results. Unlike arguments, they hold nils, break constraints, and are at times not encodable at all.
type filler struct {
	*rand.Rand
	reference
	noNils bool // so that the whole result can be held to encoding/json
}

func (f *filler) fill(t *shape.Type, v reflect.Value, depth int) {
	const deepEnough = 6
	size := f.IntN(3)
	if depth > deepEnough {
		size = 0
	}
	hasNil := t.Kind == shape.Slice || t.Kind == shape.Map || t.Kind == shape.Bytes || t.Kind == shape.Struct || t.Kind == shape.Array
	if (f.IntN(6) == 0 || depth > deepEnough) && (!f.noNils || !hasNil) {
		return
	}
	switch t.Kind {
	case shape.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		f.fill(t.Elem, v.Elem(), depth+1)
	case shape.SQLNull:
		v.Field(1).SetBool(f.IntN(4) > 0)
		f.fill(t.Elem, v.Field(0), depth)
	case shape.Slice, shape.Array:
		if t.Kind == shape.Slice {
			v.Set(reflect.MakeSlice(v.Type(), size, size))
		}
		for i := range v.Len() {
			f.fill(t.Elem, v.Index(i), depth+1)
		}
	case shape.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for range size {
			key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
			f.decode(t.Key, t.Key.Good[f.IntN(len(t.Key.Good))], key)
			f.fill(t.Elem, value, depth+1)
			v.SetMapIndex(key, value)
		}
	case shape.Struct:
		for _, p := range t.Def.Properties {
			if !p.BehindPointer || f.IntN(3) > 0 {
				f.fill(p.Type, reach(v, p.Index), depth+1)
			}
		}
	case shape.Union:
		variant := t.Def.Variants[f.IntN(len(t.Def.Variants))]
		held := f.new(variant.Type)
		switch f.fill(variant.Type, held.Elem(), depth+1); {
		case f.IntN(10) == 0:
			held = reflect.Zero(held.Type())
		case !variant.Pointer && f.IntN(3) > 0:
			held = held.Elem()
		}
		v.Set(held)
	default:
		if f.decode(t, (&shape.Sampler{Rand: f.Rand}).Value(t), v); t.Kind != shape.Codec && f.IntN(3) == 0 {
			f.disturb(t, v)
		}
	}
}

// disturb gives a scalar a value that no argument would.
func (f *filler) disturb(t *shape.Type, v reflect.Value) {
	switch {
	case v.CanInt():
		v.SetInt(f.Int64() >> f.IntN(64) * int64(1-2*f.IntN(2)))
	case v.CanUint():
		v.SetUint(f.Uint64() >> f.IntN(64))
	case v.CanFloat():
		v.SetFloat([]float64{math.Float64frombits(f.Uint64()), f.NormFloat64() * math.Pow10(f.IntN(50)-25), math.Copysign(0, -1), 1e-6, 1e21}[f.IntN(5)])
		if f.IntN(20) == 0 {
			v.SetFloat(math.NaN())
		}
	case t.Kind == shape.String:
		v.SetString([]string{"\xff", "a\xe2\x82", "\b\f\x1f\x7f", "</script>\u2029"}[f.IntN(4)])
	case t.Kind == shape.Time, t.Kind == shape.Date:
		const pastYear9999 = 260e9
		v.Set(reflect.ValueOf(time.Unix(f.Int64N(pastYear9999), f.Int64N(1e9)).In(time.FixedZone("", 900*(f.IntN(96)-48)))))
	case t.Kind == shape.Any && t.Types() == nil:
		plain := []any{int8(-3), uint64(math.MaxUint64), float32(0.1), []string{"a"}, map[string]int{"b": 1, "a": 2}, []byte("hi"), new(7), time.Unix(0, 0).UTC()}
		v.Set(reflect.ValueOf(plain[f.IntN(len(plain))]))
	}
}
