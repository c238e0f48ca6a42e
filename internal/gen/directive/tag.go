package directive

import (
	"go/token"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/rt/suggest"
)

var (
	// tagFlags are the words that stand alone in invopop's spelling, and the directives that they mean.
	tagFlags = map[string]Name{"required": Required, "nullable": Nullable, "omitempty": Optional, "-": Omit}
	// tagKeys are the words that take a value.
	tagKeys = []string{Description.text, Example.text, Default.text, Enum.text, Type.text}
	// tagNotes constrain nothing, and have no place in the schemas that toolgen writes.
	tagNotes = []string{"title", "anchor", "readOnly", "writeOnly", "deprecated"}

	tagKey = regexp.MustCompile(`^(\w+)=`)
)

func init() {
	for _, name := range Keywords {
		if name.keyword.Value == keyword.Flag {
			tagFlags[name.text] = name
		} else {
			tagKeys = append(tagKeys, name.text)
		}
	}
}

// ParseTag reads a field's jsonschema and jsonschema_description tags as directives, all at pos.
// A default with several values has a word for each.
func ParseTag(tag string, pos token.Position, report *diag.List) Set {
	var found Set
	add := func(name Name, values ...string) {
		d := Tagged(name, pos, values...)
		if first := found.Get(name); first != nil && (name == Enum || name == Default) {
			first.Words = append(first.Words, d.Words...)
		} else {
			found = append(found, d)
		}
	}
	value, ok := reflect.StructTag(tag).Lookup("jsonschema")
	if !ok && strings.Contains(tag, `jsonschema:"`) {
		report.Addf(pos, diag.BadTag, "the jsonschema tag is not well formed, so Go cannot read it").
			Hintf(`write key:"value" pairs with a space between, and \\ for a backslash`)
	}
	for _, part := range splitTag(value) {
		key, value, hasValue := strings.Cut(part, "=")
		switch flag, isFlag := tagFlags[key]; {
		case isFlag && (!hasValue || value == "true"):
			add(flag)
		case isFlag && value == "false", slices.Contains(tagNotes, key):
		case slices.Contains(tagKeys, key) && hasValue:
			spec, _ := lookup(key, OnField)
			add(spec.Name, value)
		default:
			f := report.Addf(pos, diag.BadTag, "toolgen cannot enforce %q in a jsonschema tag", part).
				Hintf("remove it, or say it with a directive; see `toolgen help directives`")
			if near := suggest.Nearest(key, tagKeys); near != nil {
				f.Hintf("did you mean %s=?", near[0])
			}
		}
	}
	if text := reflect.StructTag(tag).Get("jsonschema_description"); text != "" && !found.Has(Description) {
		add(Description, text)
	}
	return CheckTagged(found, report)
}

// splitTag cuts a tag at the commas that start a new fact. Any other comma is part
// of a description or a pattern. A tag with no facts is the MCP SDK's bare description.
func splitTag(tag string) []string {
	if tag == "" {
		return nil
	}
	pieces := strings.Split(tag, ",")
	isFlag := func(piece string) bool { return tagFlags[piece] != Name{} || slices.Contains(tagNotes, piece) }
	if first := slices.IndexFunc(pieces, func(piece string) bool { return piece != "" && !isFlag(strings.TrimSpace(piece)) }); first >= 0 &&
		!tagKey.MatchString(strings.TrimSpace(pieces[first])) {
		return []string{"description=" + tag}
	}
	var parts []string
	for _, piece := range pieces {
		last, trimmed := len(parts)-1, strings.TrimSpace(piece)
		key, _, _ := strings.Cut(trimmed, "=")
		known := tagKey.MatchString(trimmed) && (slices.Contains(tagKeys, key) || isFlag(key))
		switch {
		case last >= 0 && strings.HasSuffix(parts[last], `\`):
			parts[last] = strings.TrimSuffix(parts[last], `\`) + "," + piece
		case last >= 0 && isFreeText(parts[last]) && !known && !isFlag(piece) && !tagKey.MatchString(piece) && piece != "":
			parts[last] += "," + piece
		case trimmed != "":
			parts = append(parts, strings.TrimLeft(piece, " "))
		}
	}
	return parts
}

func isFreeText(part string) bool {
	key, _, _ := strings.Cut(part, "=")
	return slices.Contains([]string{"description", "title", "pattern", "default", "example"}, key)
}
