package provider

import (
	"regexp"
	"slices"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

// subset is the part of JSON Schema that a provider takes.
type subset struct {
	// takes reports whether a keyword beyond the common ones may stay, with this value.
	takes func(keyword string, v *value) bool

	closed      bool // objects have no other properties, and anyOf stands without a type
	allRequired bool // null stands for an absent property
	ordered     bool // the order of properties must be spelt out
}

var commonKeywords = []string{
	"type", "title", "description", "properties", "required", "additionalProperties", "items", "anyOf", "$ref", "$defs", "definitions",
}

var (
	strictFormats = []string{"date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"}

	// These may match more than they should, which only moves a pattern into the description.
	lookaround     = regexp.MustCompile(`\(\?<?[=!]`)
	costlyPatterns = regexp.MustCompile(`\\[1-9kbB]|\{(\d+,)?\d{3,},?\}`)
)

var anthropicSubset = subset{closed: true, takes: func(keyword string, v *value) bool {
	switch keyword {
	case "default":
		return true
	case "const":
		return isScalar(v)
	case "enum":
		return all(v.Items, isScalar)
	case "minItems":
		return v.Text == "0" || v.Text == "1"
	case "format":
		return v.Text == "uri" || slices.Contains(strictFormats, v.Text)
	case "pattern":
		return !lookaround.MatchString(v.Text) && !costlyPatterns.MatchString(v.Text)
	}
	return false
}}

var openAISubset = subset{closed: true, allRequired: true, takes: func(keyword string, v *value) bool {
	switch keyword {
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minItems", "maxItems":
		return true
	case "const":
		return isScalar(v)
	case "enum":
		return all(v.Items, isScalar)
	case "format":
		return slices.Contains(strictFormats, v.Text)
	case "pattern":
		return !lookaround.MatchString(v.Text)
	}
	return false
}}

var geminiSubset = subset{ordered: true, takes: func(keyword string, v *value) bool {
	switch keyword {
	case "minimum", "maximum", "minItems", "maxItems", "prefixItems", "format", "$id", "$anchor", "propertyOrdering":
		return true
	case "enum":
		return all(v.Items, func(v *value) bool { return v.Kind == jsontree.String || v.Kind == jsontree.Number })
	}
	return false
}}

func isScalar(v *value) bool { return v.Kind != jsontree.Array && v.Kind != jsontree.Object }

func all(values []*value, ok func(*value) bool) bool {
	return !slices.ContainsFunc(values, func(v *value) bool { return !ok(v) })
}
