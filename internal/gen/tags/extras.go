package tags

import (
	"go/token"
	"reflect"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/keyword"
)

var extraNames = append([]directive.Name{directive.Description, directive.Enum, directive.Default, directive.Example}, directive.Keywords...)

// extras reads invopop's jsonschema_extras tag, whose key=value pairs go into a schema as they are.
// It also returns the pairs that have no directive.
func extras(tag string, pos token.Position) (set directive.Set, unknown []string) {
	const escapedComma = "\x00"
	for pair := range strings.SplitSeq(strings.ReplaceAll(reflect.StructTag(tag).Get(directive.ExtrasTag), `\,`, escapedComma), ",") {
		pair = strings.ReplaceAll(pair, escapedComma, ",")
		key, value, hasValue := strings.Cut(pair, "=")
		i := slices.IndexFunc(extraNames, func(name directive.Name) bool { return name.String() == key })
		if !hasValue { // The library skips it too.
			continue
		}
		if i < 0 {
			unknown = append(unknown, pair)
			continue
		}
		switch name := extraNames[i]; {
		case name.Keyword() != nil && name.Keyword().Value == keyword.Flag:
			if value == "true" {
				set = append(set, directive.Tagged(name, pos))
			}
		case set.Has(name) && (name == directive.Enum || name == directive.Default): // A key that is repeated makes a list.
			set.Get(name).Words = append(set.Get(name).Words, directive.Word{Text: value, Pos: pos})
		default:
			set = append(set, directive.Tagged(name, pos, value))
		}
	}
	return set, unknown
}
