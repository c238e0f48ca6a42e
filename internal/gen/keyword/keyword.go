// Package keyword is the table of the JSON Schema keywords that take one value and are enforced at a call.
//
// A row makes the directive, the jsonschema tag, the schema's keyword, the generated
// rule and the line in the manual. The check itself is in package codec.
package keyword

import (
	"slices"
)

// Family is the JSON type that a keyword constrains.
type Family uint8

// The families. Each has a struct of rules in package codec.
const (
	Strings Family = iota
	Numbers
	Arrays
	Objects
)

// Value is what a keyword takes.
type Value uint8

// The values of keywords.
const (
	Word     Value = iota
	Regexp         // valid in both Go and ECMA-262
	Number         // in JSON's syntax
	Divisor        // a Number above 0
	MinCount       // the lower end of a codec.Range
	MaxCount       // its upper end
	Flag           // no value: it is true
)

// Keyword is one row of the table.
type Keyword struct {
	Name    string
	Family  Family
	Value   Value
	Field   string // of the family's struct of rules
	Meaning string
}

// Table lists the keywords in the order in which a schema has them.
var Table []*Keyword

func row(name string, family Family, value Value, field, meaning string) *Keyword {
	Table = append(Table, &Keyword{name, family, value, field, meaning})
	return Table[len(Table)-1]
}

// The keywords.
var (
	Format    = row("format", Strings, Word, "Format", "A string must have this format.")
	Pattern   = row("pattern", Strings, Regexp, "Pattern", "A string must match this, anywhere unless anchored. It must be valid in both Go and ECMA-262.")
	MinLength = row("minLength", Strings, MinCount, "Length", "The fewest characters of a string.")
	MaxLength = row("maxLength", Strings, MaxCount, "Length", "The most characters of a string.")

	Minimum          = row("minimum", Numbers, Number, "Minimum", "The least number allowed.")
	ExclusiveMinimum = row("exclusiveMinimum", Numbers, Number, "ExclusiveMinimum", "A number must be above this.")
	Maximum          = row("maximum", Numbers, Number, "Maximum", "The greatest number allowed.")
	ExclusiveMaximum = row("exclusiveMaximum", Numbers, Number, "ExclusiveMaximum", "A number must be below this.")
	MultipleOf       = row("multipleOf", Numbers, Divisor, "MultipleOf", "A number must be a multiple of this, in exact decimal arithmetic.")

	MinItems    = row("minItems", Arrays, MinCount, "Length", "The fewest items of a slice.")
	MaxItems    = row("maxItems", Arrays, MaxCount, "Length", "The most items of a slice.")
	UniqueItems = row("uniqueItems", Arrays, Flag, "Unique", "No two items are equal as JSON.")

	MinProperties = row("minProperties", Objects, MinCount, "", "The fewest properties of a map or struct.")
	MaxProperties = row("maxProperties", Objects, MaxCount, "", "The most properties of a map or struct.")
)

// Of returns the keywords of the families.
func Of(families ...Family) []*Keyword {
	return slices.DeleteFunc(slices.Clone(Table), func(k *Keyword) bool { return !slices.Contains(families, k.Family) })
}

// IsCount reports whether the keyword bounds how many characters, items or properties there are.
func (k *Keyword) IsCount() bool { return k.Value == MinCount || k.Value == MaxCount }
