package sample

import (
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/toolgen/toolgen/internal/rt/decimal"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

// anything is the schema {}.
var anything = jsontree.NewObject()

// with returns a copy of an object in which key is set, or is left out if v is nil.
func with(object *value, key string, v *value) *value {
	changed := &value{Kind: jsontree.Object, Members: slices.Clone(object.Members)}
	if v == nil {
		changed.Delete(key)
		return changed
	}
	return changed.Set(key, v)
}

// identity is the same for values that are equal as JSON.
func identity(v *value) string { return schemas.Canonical(v, nil) }

func distinct(values []*value) []*value {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(values), func(v *value) bool {
		key := identity(v)
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

// rational returns nil unless v is a number whose digits can be written out.
func rational(v *value) *big.Rat {
	if !v.Is(jsontree.Number) {
		return nil
	}
	if n, err := strconv.ParseInt(v.Text, 10, 64); err == nil {
		return new(big.Rat).SetInt64(n)
	}
	if n, ok := decimal.Parse(v.Text); !ok || max(n.Exponent, -n.Exponent) > 1000 {
		return nil
	}
	r, _ := new(big.Rat).SetString(v.Text)
	return r
}

// noLimit is the upper end of a count that has none.
const noLimit = math.MaxInt32

// counts returns the range that two keywords give, such as minItems and maxItems for "Items".
func counts(schema *value, of string) (low, high int) {
	read := func(keyword string, otherwise int) int {
		v := schema.Get(keyword)
		if !v.Is(jsontree.Number) {
			return otherwise
		}
		f, _ := strconv.ParseFloat(v.Text, 64) // Out of range, it is an infinity.
		return int(min(max(f, 0), noLimit))
	}
	return read("min"+of, 0), read("max"+of, noLimit)
}
