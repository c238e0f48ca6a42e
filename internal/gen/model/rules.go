package model

import (
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"math/big"
	"slices"
	"strconv"

	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

// Rules are the constraints on a value.
type Rules struct {
	Enum      []EnumValue
	Omitted   []string // the values that omit directives keep out of Enum
	EnumFrom  *EnumSource
	FormatPos token.Position // of the format directive, if there is one
	OrZero    bool           // "" or 0 passes too, though the schema does not offer it

	values map[*keyword.Keyword]string
}

// EnumValue is one value of an enum.
type EnumValue struct {
	Text    string // a string's content, or a number
	Comment string

	// Of a NamedInt:
	Const *types.Const
	Value constant.Value
}

// EnumSource is a function that gives an enum's values at run time.
type EnumSource struct {
	Name string // as the tool's package writes it: pkg.Name or Name
	Func types.Object
}

// Range bounds a count. A nil end is open.
type Range struct{ Min, Max *int }

// Get returns a keyword's value, or "". Numbers are JSON text, and a flag is "true".
func (r *Rules) Get(k *keyword.Keyword) string { return r.values[k] }

// Set gives a keyword a value, or with "" none. Copies of r do not change.
func (r *Rules) Set(k *keyword.Keyword, value string) {
	values := map[*keyword.Keyword]string{}
	maps.Copy(values, r.values)
	r.values, values[k] = values, value
}

// Has reports whether a keyword of the family has a value.
func (r *Rules) Has(family keyword.Family) bool {
	return slices.ContainsFunc(keyword.Of(family), func(k *keyword.Keyword) bool { return r.values[k] != "" })
}

// Size returns the bounds on the characters, items or properties.
func (r *Rules) Size() (size Range) {
	for k, text := range r.values {
		switch n, err := strconv.Atoi(text); {
		case err != nil:
		case k.Value == keyword.MinCount:
			size.Min = &n
		case k.Value == keyword.MaxCount:
			size.Max = &n
		}
	}
	return size
}

// Unique reports whether no two items may be equal.
func (r *Rules) Unique() bool { return r.Get(keyword.UniqueItems) != "" }

// EnumTexts returns the text of each value of the enum.
func (r *Rules) EnumTexts() []string {
	return lists.Map(r.Enum, func(value EnumValue) string { return value.Text })
}

// OnString reports whether there is a keyword for strings, or an enum.
func (r *Rules) OnString() bool { return r.Enum != nil || r.EnumFrom != nil || r.Has(keyword.Strings) }

// Bounded returns t's rules, with minimum and maximum narrowed to what an integer type holds.
// The limits of a 64-bit type count only if asked for, apart from an unsigned type's 0.
func (t *Type) Bounded(with64 bool) *Rules {
	rules := t.Rules
	if t.Kind != Int {
		return &rules
	}
	low, high, bits := IntegerRange(t.Go)
	narrow := func(k *keyword.Keyword, limit *big.Int, side int) {
		if n, ok := new(big.Rat).SetString(rules.Get(k)); !ok || n.Cmp(new(big.Rat).SetInt(limit)) == side {
			rules.Set(k, limit.String())
		}
	}
	if with64 || bits < 64 || low.Sign() == 0 {
		narrow(keyword.Minimum, low, -1)
	}
	if with64 || bits < 64 {
		narrow(keyword.Maximum, high, 1)
	}
	return &rules
}
