package directive

import (
	"go/token"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

// The arguments of the tags directive.
const (
	ValidateTag    = "validate"
	BindingTag     = "binding"
	URLTag         = "url"
	DescriptionTag = "description"
	RequiredTag    = "required"
	ExtrasTag      = "jsonschema_extras"
)

var tagNames = words("NAME…", 1, many, oneOf(ValidateTag, BindingTag, URLTag, DescriptionTag, RequiredTag, ExtrasTag))

// Tagged returns the directive that a tag at pos stands for.
func Tagged(name Name, pos token.Position, values ...string) *Directive {
	words := lists.Map(values, func(value string) Word { return Word{Text: value, Pos: pos} })
	return &Directive{Name: name, Pos: pos, Words: words, FromTag: true}
}

// CheckTagged returns those of a field's tags whose values are right, and reports the others.
func CheckTagged(found Set, report *diag.List) Set {
	p := parser{report: report}
	for _, d := range found {
		if d.Name == Default { // It has a word for each item.
			p.set = append(p.set, d)
		} else {
			spec, _ := lookup(d.Name.text, OnField)
			p.add(d, spec)
		}
	}
	return p.set
}
