package oracle

import (
	"encoding"
	"encoding/json"
	"math/big"
	"net/url"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/toolgen/toolgen/internal/test/proof/agreement/shape"
)

// reference reads and writes values by reflection, as docs/reference/types.md describes. It leaves every scalar that it can to encoding/json.
type reference struct {
	types    map[string]any // a pointer to a value of each, by name
	departed bool           // a rule applied that encoding/json does not have
	refused  exception
	failed   bool // the result cannot be encoded
}

func (r *reference) new(t *shape.Type) reflect.Value {
	return reflect.New(reflect.TypeOf(r.types[t.Go]).Elem())
}

func (r *reference) refuseOn(err error, why exception) {
	if why == "" { // No exception covers this value.
		must(err)
	} else if err != nil {
		r.refused = why
	}
}

// decode reads JSON that t's schema accepts into v.
func (r *reference) decode(t *shape.Type, text string, v reflect.Value) {
	switch t.Kind {
	case shape.Pointer:
		// Only a type that takes any JSON gets here with null, which is then its value.
		r.departed = r.departed || text == "null"
		// Through a defined pointer type, encoding/json misses the element's methods.
		r.departed = r.departed || v.Type().Name() != "" && reflect.PointerTo(v.Type().Elem()).NumMethod() > 0
		v.Set(reflect.New(v.Type().Elem()))
		r.decode(t.Elem, text, v.Elem())
	case shape.SQLNull, shape.Wrapper:
		r.departed = true
		v.Field(1).SetBool(true)
		r.decode(t.Elem, text, v.Field(0))
	case shape.Opaque:
		r.decode(t.Elem, text, v.Field(0))
	case shape.Codec:
		r.departed = true
		if t.Decode == nil {
			held := r.new(t.Elem)
			r.decode(t.Elem, text, held.Elem())
			v.Field(0).Set(held)
			return
		}
		convert := reflect.ValueOf(t.Decode)
		carried := reflect.New(convert.Type().In(0)).Elem()
		r.decode(t.Elem, text, carried)
		out := convert.Call([]reflect.Value{carried})
		err, _ := out[1].Interface().(error)
		r.refuseOn(err, ownRefusal)
		v.Set(out[0])
	case shape.Slice, shape.Array:
		items := split(text)
		if t.Kind == shape.Slice {
			v.Set(reflect.MakeSlice(v.Type(), len(items), len(items)))
		}
		for i, item := range items {
			r.decode(t.Elem, item.value, v.Index(i))
		}
	case shape.Map:
		v.Set(reflect.MakeMap(v.Type()))
		for _, m := range split(text) {
			key, value := reflect.New(v.Type().Key()).Elem(), reflect.New(v.Type().Elem()).Elem()
			if r.decode(t.Key, quote(m.key), key); r.refused == "" && v.MapIndex(key).IsValid() {
				r.refused = repeatedKey
			}
			r.decode(t.Elem, m.value, value)
			v.SetMapIndex(key, value)
		}
	case shape.Struct:
		r.decodeStruct(t.Def, text, v)
	case shape.Union:
		r.departed = true
		variant := variantOf(t.Def, text)
		held := r.new(variant.Type)
		if r.decode(variant.Type, text, held.Elem()); !variant.Pointer {
			held = held.Elem()
		}
		v.Set(held)
	default:
		r.decodeScalar(t, text, v)
	}
}

func (r *reference) decodeStruct(def *shape.Def, text string, v reflect.Value) {
	given := map[string]string{}
	for _, m := range split(text) {
		given[m.key] = m.value
	}
	for _, p := range def.Properties {
		value := given[p.Name]
		// For null, encoding/json allocates an embedded pointer, and calls UnmarshalJSON.
		r.departed = r.departed || value == "null" && (p.BehindPointer || p.Type.Wire() != p.Type && p.Type.Kind != shape.Pointer ||
			p.Type.Kind == shape.JSON && p.NullIsAbsent())
		if value == "" || value == "null" && p.NullIsAbsent() {
			value = p.Default
			r.departed = r.departed || value != ""
		}
		if value != "" && (value != "null" || !p.Nullable || p.ReadsNull()) {
			r.decode(p.Type, value, reach(v, p.Index))
		}
	}
}

// reach returns a field, and allocates the embedded pointers on the way to it.
func reach(v reflect.Value, index []int) reflect.Value {
	for _, i := range index {
		if v.Kind() == reflect.Pointer && v.IsNil() {
			v.Set(reflect.New(v.Type().Elem()))
		}
		v = reflect.Indirect(v).Field(i)
	}
	return v
}

var decimalInteger = regexp.MustCompile(`^[+-]?(0|[1-9][0-9]*)$`)

func (r *reference) decodeScalar(t *shape.Type, text string, v reflect.Value) {
	target := v.Addr().Interface()
	unmarshal := func(same string, why exception) {
		r.departed = r.departed || same != text
		r.refuseOn(json.Unmarshal([]byte(same), target), why)
	}
	switch t.Kind {
	case shape.Int:
		n, _ := new(big.Rat).SetString(text)
		unmarshal(n.Num().String(), outOfRange)
	case shape.Float:
		unmarshal(text, outOfRange)
		for _, keyword := range []string{"exclusiveMinimum", "exclusiveMaximum"} {
			bound, found := t.Schema[keyword].(json.Number)
			if edge, _ := strconv.ParseFloat(string(bound), v.Type().Bits()); found && r.refused == "" && edge == v.Float() {
				r.refused = roundsToEdge
			}
		}
	case shape.Bytes:
		unmarshal(text, notBase64)
	case shape.Time:
		if text = quote(unquote(text)); text[18:20] == "60" {
			r.refused = leapSecond
			return
		}
		unmarshal(strings.ToUpper(text), "")
	case shape.Date:
		unmarshal(quote(unquote(text)+"T00:00:00Z"), "")
	case shape.NamedInt:
		unmarshal(strconv.FormatInt(t.Constants[unquote(text)], 10), "")
	case shape.Duration:
		d, err := time.ParseDuration(unquote(text))
		r.refuseOn(err, outOfRange)
		unmarshal(strconv.FormatInt(int64(d), 10), "")
	case shape.URL:
		u, err := url.Parse(unquote(text))
		must(err)
		r.departed = true
		v.Set(reflect.ValueOf(*u))
	case shape.BigInt:
		r.departed = true
		r.refuseOn(target.(encoding.TextUnmarshaler).UnmarshalText([]byte(unquote(text))), ownRefusal)
		if !decimalInteger.MatchString(unquote(text)) {
			r.refused = notDecimal
		}
	case shape.Quoted:
		if inner := unquote(text); t.Elem.Kind != shape.String || json.Valid([]byte(inner)) && inner[0] == '"' && textException(inner) == "" {
			r.decode(t.Elem, inner, v)
		} else {
			r.refused = notQuoted
		}
	case shape.Any:
		if value := r.dynamic(text); value != nil {
			v.Set(reflect.ValueOf(value))
		}
	case shape.Text:
		unmarshal(text, ownRefusal)
	default:
		unmarshal(text, "")
	}
}

// dynamic returns what an `any` holds.
func (r *reference) dynamic(text string) (value any) {
	switch text[0] {
	case '[':
		items := []any{}
		for _, item := range split(text) {
			items = append(items, r.dynamic(item.value))
		}
		return items
	case '{':
		members := map[string]any{}
		for _, m := range split(text) {
			members[m.key] = r.dynamic(m.value)
		}
		return members
	}
	if n, digits := new(big.Int).SetString(text, 10); digits {
		if _, accuracy := n.Float64(); accuracy != big.Exact {
			r.departed = true
			switch {
			case n.IsInt64():
				return n.Int64()
			case !n.IsUint64():
				r.refused = outOfRange
			}
			return n.Uint64()
		}
	}
	r.refuseOn(json.Unmarshal([]byte(text), &value), outOfRange)
	return value
}
