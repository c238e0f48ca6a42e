package oracle

import (
	"encoding/json"
	"fmt"
	"math/big"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/toolgen/toolgen/internal/test/proof/agreement/fixture"
)

// dump spells a value so that two are the same exactly when their dumps are.
// Unlike reflect.DeepEqual, it tells 0 from -0, and shows where two differ.
func dump(v reflect.Value) string { return dumpWith(strconv.Quote, v) }

// dumpMeaning is dump, but for types that keep JSON as it was written: for them, only its value counts.
func dumpMeaning(v reflect.Value) string { return dumpWith(meaning, v) }

// meaning returns the same text for all the spellings of a JSON value.
func meaning(text string) string {
	switch text = strings.TrimSpace(text); {
	case text == "":
	case text[0] == '"':
		return quote(unquote(text))
	case text[0] == '{' || text[0] == '[':
		var parts []string
		for _, m := range split(text) {
			parts = append(parts, quote(m.key)+":"+meaning(m.value))
		}
		return text[:1] + strings.Join(parts, ",") + text[len(text)-1:]
	}
	if n, isNumber := new(big.Rat).SetString(text); isNumber {
		return n.RatString()
	}
	return text
}

func dumpWith(spell func(json string) string, v reflect.Value) string {
	switch v.Type() {
	case reflect.TypeFor[json.Number]():
		return spell(v.String())
	case reflect.TypeFor[json.RawMessage]():
		if !v.IsNil() {
			return spell(string(v.Bytes()))
		}
	case reflect.TypeFor[fixture.Blob]():
		return dumpWith(spell, reflect.ValueOf(json.RawMessage(v.Field(0).Bytes())))
	}
	if v.CanInterface() {
		switch value := v.Interface().(type) {
		case time.Time:
			return value.Format(time.RFC3339Nano)
		case big.Int:
			return value.String()
		}
	}
	var parts []string
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface, reflect.Slice, reflect.Map:
		if v.IsNil() {
			return "nil"
		}
	}
	switch v.Kind() {
	case reflect.Pointer:
		return "&" + dumpWith(spell, v.Elem())
	case reflect.Interface:
		return v.Elem().Type().String() + "(" + dumpWith(spell, v.Elem()) + ")"
	case reflect.String:
		return strconv.Quote(v.String())
	case reflect.Slice, reflect.Array:
		if v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8 {
			return strconv.Quote(string(v.Bytes()))
		}
		for i := range v.Len() {
			parts = append(parts, dumpWith(spell, v.Index(i)))
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			parts = append(parts, dumpWith(spell, key)+":"+dumpWith(spell, value))
		}
		slices.Sort(parts)
	case reflect.Struct:
		for i := range v.NumField() {
			parts = append(parts, v.Type().Field(i).Name+":"+dumpWith(spell, v.Field(i)))
		}
	default:
		return fmt.Sprint(v)
	}
	return "{" + strings.Join(parts, " ") + "}"
}
