package oracle

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/toolgen/toolgen/internal/test/proof/agreement/shape"
)

// encode returns the JSON of v, which must be addressable.
func (r *reference) encode(t *shape.Type, v reflect.Value) string {
	if isNull(t, v) {
		r.departed = r.departed || t.Kind == shape.SQLNull
		return "null"
	}
	switch t.Kind {
	case shape.Pointer:
		return r.encode(t.Elem, v.Elem())
	case shape.Slice, shape.Array:
		r.departed = r.departed || t.Kind == shape.Slice && v.IsNil()
		// To encoding/json, a slice of a byte-sized enum is base64 even when it is empty.
		r.departed = r.departed || t.Elem.Kind == shape.NamedInt
		var items []string
		for i := range v.Len() {
			items = append(items, r.encode(t.Elem, v.Index(i)))
		}
		return "[" + strings.Join(items, ",") + "]"
	case shape.Map:
		return r.encodeMap(t, v)
	case shape.Struct:
		return r.encodeStruct(t.Def, v, nil)
	case shape.Quoted:
		return quote(r.encode(t.Elem, v))
	case shape.Bytes:
		if v.IsNil() {
			r.departed = true
			return `""`
		}
	case shape.SQLNull, shape.Codec, shape.Union, shape.NamedInt, shape.Date, shape.Duration, shape.URL, shape.BigInt:
		r.departed = true
		return r.encodeOwnForm(t, v)
	}
	text, err := marshal(v.Addr().Interface())
	r.failed = r.failed || err != nil
	return text
}

func isNull(t *shape.Type, v reflect.Value) bool {
	if t.Kind == shape.SQLNull {
		return !v.Field(1).Bool()
	}
	return (v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface) && v.IsNil()
}

func addressable(v reflect.Value) reflect.Value {
	held := reflect.New(v.Type()).Elem()
	held.Set(v)
	return held
}

// encodeOwnForm writes the types that have a JSON representation that encoding/json does not know.
func (r *reference) encodeOwnForm(t *shape.Type, v reflect.Value) string {
	switch t.Kind {
	case shape.SQLNull:
		return r.encode(t.Elem, v.Field(0))
	case shape.Codec:
		if t.Encode == nil && v.Field(0).IsNil() {
			return r.encode(t.Elem, r.new(t.Elem).Elem())
		} else if t.Encode == nil {
			return r.encode(t.Elem, v.Field(0).Elem().Elem())
		}
		return r.encode(t.Elem, addressable(reflect.ValueOf(t.Encode).Call([]reflect.Value{v})[0]))
	case shape.Union:
		held := reflect.Indirect(v.Elem())
		if !held.IsValid() {
			return "null"
		}
		variant := r.variantHeld(t, held)
		if variant.Type.OfSecrets() {
			return "null"
		}
		if t.Def.Discriminator == "" {
			return r.encode(variant.Type, addressable(held))
		}
		return r.encodeStruct(variant.Type.Def, addressable(held), []string{quote(t.Def.Discriminator) + ":" + quote(variant.Name)})
	case shape.NamedInt:
		for name, value := range t.Constants {
			if fmt.Sprint(value) == fmt.Sprint(v) {
				return quote(name)
			}
		}
		return quote(fmt.Sprint(v))
	case shape.Date:
		date := v.Interface().(time.Time)
		r.failed = r.failed || date.Year() > 9999
		return quote(date.Format(time.DateOnly))
	}
	return quote(v.Addr().Interface().(fmt.Stringer).String())
}

func (r *reference) variantHeld(union *shape.Type, held reflect.Value) *shape.Variant {
	return union.Def.Variants[slices.IndexFunc(union.Def.Variants, func(v *shape.Variant) bool { return r.new(v.Type).Type().Elem() == held.Type() })]
}

func (r *reference) encodeMap(t *shape.Type, v reflect.Value) string {
	r.departed = r.departed || v.IsNil()
	var members []member
	for key, value := range v.Seq2() {
		name := key.String()
		if key.Kind() != reflect.String {
			if name = r.encode(t.Key, addressable(key)); r.failed {
				return ""
			}
			name = unquote(name)
		}
		r.failed = r.failed || slices.ContainsFunc(members, func(m member) bool { return m.key == name })
		members = append(members, member{name, r.encode(t.Elem, addressable(value))})
	}
	slices.SortFunc(members, func(a, b member) int { return strings.Compare(a.key, b.key) })
	var parts []string
	for _, m := range members {
		parts = append(parts, quote(m.key)+":"+m.value)
	}
	return "{" + strings.Join(parts, ",") + "}"
}

func (r *reference) encodeStruct(def *shape.Def, v reflect.Value, parts []string) string {
	r.departed = r.departed || def.Omits
	for _, p := range def.Returned {
		field, err := v.FieldByIndexErr(p.Index)
		if err != nil || p.Secret || p.Type.OfSecrets() || r.omitted(p, field) {
			continue
		}
		value := "null"
		if !p.Nullable || p.Type.Kind == shape.SQLNull || p.Type.Kind == shape.Wrapper || !field.IsNil() {
			value = r.encode(p.Type, field)
		}
		r.departed = r.departed || p.Type.Kind == shape.SQLNull
		parts = append(parts, quote(p.Name)+":"+value)
	}
	return "{" + strings.Join(parts, ",") + "}"
}

// omitted asks encoding/json itself whether omitempty or omitzero drops a field.
func (r *reference) omitted(p *shape.Property, v reflect.Value) bool {
	if !p.OmitEmpty && !p.OmitZero {
		return false
	}
	if p.Type.Kind == shape.SQLNull {
		r.departed = true
		return isNull(p.Type, v)
	}
	options := map[bool]string{true: ",omitempty"}[p.OmitEmpty] + map[bool]string{true: ",omitzero"}[p.OmitZero]
	holder := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "F", Type: v.Type(), Tag: reflect.StructTag(`json:"` + options + `"`)}}))
	holder.Elem().Field(0).Set(v)
	text, _ := marshal(holder.Interface())
	return text == "{}"
}
