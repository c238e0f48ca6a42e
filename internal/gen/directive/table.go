package directive

import "strings"

// Site is a set of the kinds of declaration that a directive can stand on.
type Site uint8

// The sites. An interface type is at both OnType and OnInterface.
const (
	OnFunction Site = 1 << iota
	OnField
	OnType
	OnInterface
	OnPackage
)

// String names the sites, as in "field, type".
func (s Site) String() string {
	var names []string
	for i, name := range []string{"function", "field", "type", "interface type", "package clause"} {
		if s&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

// Spec is one row of the table that drives parsing, help and the reference page.
type Spec struct {
	Name       string
	Sites      Site
	Args       Args
	Repeatable bool
	Meaning    string
}

// Usage returns the directive as it is written, without its prefix.
func (s Spec) Usage() string { return strings.TrimSpace(s.Name + " " + s.Args.Usage) }

const (
	described = OnFunction | OnField | OnType
	valued    = OnField | OnType
)

// Table lists every directive.
var Table = []Spec{
	{"name", OnFunction, words("NAME", 1, 1, toolName), false, "Makes the function a tool. Renaming the function never renames the tool."},
	{"title", OnFunction, text("TEXT", nil), false, "A name for people."},
	{"deprecated", OnFunction, text("TEXT", nil), false, "A notice, added to the description."},
	{"alias", OnFunction, words("NAME…", 1, many, toolName), false, "Former names: dispatched, never listed."},
	{"param", OnFunction, wordAndText("GONAME TEXT"), true, "Describes a plain parameter. Its constraints come from its named type."},
	{"inject", OnFunction, words("GONAME FUNC", 2, 2, nil), true, "Fills a plain parameter from FUNC, and hides it from the model."},
	{"readOnly", OnFunction, flag, false, "The tool changes nothing. Such calls overlap in a batch."},
	{"idempotent", OnFunction, flag, false, "A second call with the same arguments has no further effect."},
	{"destructive", OnFunction, flag, false, "The tool may delete or overwrite."},
	{"openWorld", OnFunction, flag, false, "The tool reaches beyond a closed set of things."},
	{"approval", OnFunction, none, false, "Runs only after approval."},
	{"scope", OnFunction, words("NAME…", 1, many, nil), false, "The caller must hold all of these."},
	{"timeout", OnFunction, words("DURATION", 1, 1, duration), false, "How long it may run, such as 5s or 1m30s."},

	{"description", described, optionalText("TEXT"), true, "Replaces the doc comment. Repeat it for more lines."},
	{"example", described, text("JSON", nil), true, "An example, checked against the schema when generating."},
	{"nolint", described, words("RULE…", 1, many, lintRule), false, "Silences those lint rules here, and in what lies beneath."},

	{"enum", valued, words("[VALUE…]", 0, many, nil), false, "Only these values. With none, the type's constants in source order, less an empty string."},
	{"minimum", valued, number, false, "The least number allowed."},
	{"maximum", valued, number, false, "The greatest number allowed."},
	{"exclusiveMinimum", valued, number, false, "A number must be above this."},
	{"exclusiveMaximum", valued, number, false, "A number must be below this."},
	{"multipleOf", valued, words("NUMBER", 1, 1, divisor), false, "A number must be a multiple of this, in exact decimal arithmetic."},
	{"minLength", valued, count, false, "The fewest characters of a string."},
	{"maxLength", valued, count, false, "The most characters of a string."},
	{"pattern", valued, text("REGEXP", portablePattern), false, "A string must match this, anywhere unless anchored. It must be valid in both Go and ECMA-262."},
	{"format", valued, words("NAME", 1, 1, nil), false, "A string must have this format."},
	{"minItems", valued, count, false, "The fewest items of a slice."},
	{"maxItems", valued, count, false, "The most items of a slice."},
	{"uniqueItems", valued, none, false, "No two items are equal as JSON."},
	{"minProperties", valued, count, false, "The fewest properties of a map or struct."},
	{"maxProperties", valued, count, false, "The most properties of a map or struct."},
	{"type", valued, words("NAME…", 1, many, jsonType), false, "The JSON types that an any, a json.RawMessage or a type with JSON methods may hold."},

	{"default", OnField, text("JSON", nil), false, "Makes the property optional, and is filled in when it is absent. Checked when generating."},
	{"optional", OnField, none, false, "The model may leave the property out."},
	{"required", OnField, none, false, "The model must send the property, whatever its type and tags."},
	{"nullable", OnField, none, false, "On a type that can be nil: null is a value, which beats a default."},
	{"omit", OnField, none, false, "The model neither sees nor sets the field, in arguments and results alike."},
	{"inject", OnField, words("FUNC", 1, 1, nil), false, "Omitted, and filled from FUNC: a func(context.Context) T or func(context.Context) (T, error)."},

	{"oneOf", OnInterface, words("TYPE…", 1, many, nil), false, "A union of these types, told apart by JSON type or by required properties."},
	{"discriminator", OnInterface, words("KEY", 1, 1, nil), false, "The union is told apart by the property KEY, which holds the type's name in snake case."},

	{"codec", OnPackage, words("DECODE ENCODE", 2, 2, nil), true, "A type T travels as W, through a func(W) (T, error) and a func(T) W."},
	{"output", OnPackage, words("FILE", 1, 1, fileName), false, "The generated file, in place of tools_gen.go."},
	{"constructor", OnPackage, words("NAME", 1, 1, identifier), false, "The generated function, in place of NewTools."},
}

func names() []string {
	var all []string
	seen := map[string]bool{}
	for _, spec := range Table {
		if !seen[spec.Name] {
			all, seen[spec.Name] = append(all, spec.Name), true
		}
	}
	return all
}

// lookup returns the row for a name at a site. If there is none, it returns the sites that the name has.
func lookup(name string, site Site) (*Spec, Site) {
	var elsewhere Site
	for i, spec := range Table {
		if spec.Name != name {
			continue
		}
		if spec.Sites&site != 0 {
			return &Table[i], 0
		}
		elsewhere |= spec.Sites
	}
	return nil, elsewhere
}
