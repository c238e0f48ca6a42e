package tags

import (
	"go/types"
	"reflect"
	"slices"
	"strings"
)

// Chain is the rules of a validate or binding tag for one value, and for those inside it.
type Chain struct {
	key     string // of the tag
	rules   []rule
	omit    string // omitempty, omitnil or omitzero, if it has one
	skipped bool   // the tag is "-"
	stops   bool   // the fields of a struct are not validated

	keys, elements *Chain // after dive
}

// rule is what stands between two commas: any of its choices must hold.
type rule struct {
	text    string
	choices []check
	omit    string // what came before it, of omitempty, omitnil and omitzero
}

type check struct{ name, param string }

var unescape = strings.NewReplacer("0x2C", ",", "0x7C", "|")

// Parse reads the rules under one key of a field's tag.
func Parse(tag, key string) *Chain {
	switch value := reflect.StructTag(tag).Get(key); value {
	case "":
		return &Chain{key: key}
	case "-":
		return &Chain{key: key, skipped: true}
	default:
		return parse(key, strings.Split(value, ","))
	}
}

func parse(key string, words []string) *Chain {
	c := &Chain{key: key}
	for i, word := range words {
		switch word {
		case "":
		case "omitempty", "omitnil", "omitzero":
			if c.omit != "omitzero" && (c.omit == "" || word != "omitnil") { // Each skips all that the next here does.
				c.omit = word
			}
		case "structonly", "nostructlevel":
			c.stops = true
			return c
		case "dive":
			rest := words[i+1:]
			if len(rest) > 0 && rest[0] == "keys" {
				end := slices.Index(append(slices.Clone(rest), "endkeys"), "endkeys")
				c.keys, rest = parse(key, rest[1:end]), rest[min(end+1, len(rest)):]
			}
			c.elements = parse(key, rest)
			return c
		default:
			r := rule{text: word, omit: c.omit}
			for choice := range strings.SplitSeq(word, "|") {
				name, param, _ := strings.Cut(choice, "=")
				r.choices = append(r.choices, check{name, unescape.Replace(param)})
			}
			c.rules = append(c.rules, r)
		}
	}
	return c
}

func (r rule) is(name string) bool { return len(r.choices) == 1 && r.choices[0].name == name }

// isConditional reports whether other fields decide if the rule asks for a value.
func (r rule) isConditional() bool {
	name := r.choices[0].name
	return strings.HasPrefix(name, "required_") || strings.HasPrefix(name, "excluded_") || name == "skip_unless"
}

// refusesNil reports whether a nil pointer or interface fails. It fails any rule at all that comes first.
func (c *Chain) refusesNil() bool {
	if len(c.rules) == 0 {
		return c.omit == "" && (c.stops || c.elements != nil)
	}
	first := c.rules[0]
	return first.omit == "" && !first.isConditional() && !first.is("isdefault")
}

// SkipsAbsent reports whether the validator passes over an embedded struct of which no field is given.
func (c *Chain) SkipsAbsent(t types.Type) bool {
	if _, isPointer := t.Underlying().(*types.Pointer); isPointer {
		return !c.refusesNil()
	}
	return c.omit != "" && c.omit != "omitnil"
}

// Enters reports whether the validator goes on to the fields of the structs in a t.
// If only a missing dive keeps it out, needsDive is set.
func (c *Chain) Enters(t types.Type) (enters, needsDive bool) {
	container, isContainer := pointee(t).Underlying().(interface{ Elem() types.Type })
	switch {
	case c.skipped || c.stops:
		return false, false
	case !isContainer:
		return true, false
	case c.elements == nil:
		return false, true
	}
	return c.elements.Enters(container.Elem())
}

// HasRules reports whether a field somewhere in t has a tag with the key.
func HasRules(t types.Type, key string) bool {
	seen := map[*types.TypeName]bool{}
	var search func(types.Type) bool
	search = func(t types.Type) bool {
		switch t := types.Unalias(t).(type) {
		case *types.Named:
			first := !seen[t.Obj()]
			seen[t.Obj()] = true
			return slices.ContainsFunc(slices.Collect(t.TypeArgs().Types()), search) || first && search(t.Origin().Underlying())
		case *types.Struct:
			for i := range t.NumFields() {
				value := reflect.StructTag(t.Tag(i)).Get(key)
				if field := t.Field(i); (field.Exported() || field.Embedded()) && value != "-" && (value != "" || search(field.Type())) {
					return true
				}
			}
		case interface{ Elem() types.Type }:
			return search(t.Elem())
		}
		return false
	}
	return search(t)
}
