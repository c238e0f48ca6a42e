package oracle

import (
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/test/proof/agreement/shape"
)

// exception is a reason to refuse arguments that their schema accepts.
type exception string

const (
	repeatedKey   exception = "a repeated key"
	invalidUTF8   exception = "invalid UTF-8"
	halfSurrogate exception = "half a surrogate pair"
	tooDeep       exception = "more than 128 levels"

	// The rest are values that the Go type cannot hold.
	outOfRange   exception = "a number or duration out of range"
	roundsToEdge exception = "a float that rounds onto an exclusive bound"
	leapSecond   exception = "a leap second"
	notBase64    exception = "bytes that are not base64"
	notQuoted    exception = "a quoted string that holds no JSON string"
	notDecimal   exception = "a big.Int that is not decimal"
	ownRefusal   exception = "refused by the type's own method or codec"
)

// withoutNulls returns well-formed JSON less the nulls that stand for absent. The value need not fit t.
func withoutNulls(t *shape.Type, text string) string {
	t = t.Wire()
	if t.Kind == shape.Union {
		if v := variantOf(t.Def, text); v != nil {
			return withoutNulls(v.Type, text)
		}
	}
	var parts []string
	switch {
	case text[0] == '[' && (t.Kind == shape.Slice || t.Kind == shape.Array):
		for _, item := range split(text) {
			parts = append(parts, withoutNulls(t.Elem, item.value))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case text[0] == '{' && t.Kind == shape.Map:
		for _, m := range split(text) {
			parts = append(parts, quote(m.key)+":"+withoutNulls(t.Elem, m.value))
		}
	case text[0] == '{' && t.Kind == shape.Struct:
		for _, m := range split(text) {
			if p := t.Def.Property(m.key); p == nil {
				parts = append(parts, quote(m.key)+":"+m.value)
			} else if m.value != "null" || !p.NullIsAbsent() {
				parts = append(parts, quote(m.key)+":"+withoutNulls(p.Type, m.value))
			}
		}
	default:
		return text
	}
	return "{" + strings.Join(parts, ",") + "}"
}

// variantOf returns the only variant that the value could be, or nil.
func variantOf(union *shape.Def, text string) (found *shape.Variant) {
	var members []member
	if text[0] == '{' {
		members = split(text)
	}
	for _, v := range union.Variants {
		switch {
		case union.Discriminator != "":
			if slices.Contains(members, member{union.Discriminator, quote(v.Name)}) {
				return v
			}
		case v.Marker != "":
			if slices.ContainsFunc(members, func(m member) bool { return m.key == v.Marker }) {
				return v
			}
		case strings.IndexByte(firstBytes[v.Type.Types()[0]], text[0]) >= 0:
			found = v
		}
	}
	return found
}

var firstBytes = map[string]string{"string": `"`, "integer": "-0123456789", "number": "-0123456789", "boolean": "tf", "array": "[", "object": "{"}
