package resolve

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/rt/suggest"
	"github.com/toolgen/toolgen/internal/wire"
)

// selection is the paths of a resultFields directive that go on from one place in the result. Nil selects all.
type selection []string

// beneath returns the selection within a property, and whether any of the property is selected.
func (s selection) beneath(name string) (inner selection, selected bool) {
	if s == nil || slices.Contains(s, name) {
		return nil, true
	}
	for _, path := range s {
		if rest, ok := strings.CutPrefix(path, name+"."); ok {
			inner = append(inner, rest)
		}
	}
	return inner, inner != nil
}

// selectedStruct identifies the Def of a struct under one selection.
type selectedStruct struct {
	source        any
	goType, paths string
}

func (s selection) key(source any, t types.Type) selectedStruct {
	return selectedStruct{source, t.String(), s.String()}
}

func (s selection) String() string { return fmt.Sprintf("%q", slices.Sorted(slices.Values(s))) }

// checkSelection reports each path that leads to no property of the result.
func (r *toolResolver) checkSelection(d *directive.Directive, result *model.Type) {
	if result == nil || result.Kind == model.Content {
		r.report.Addf(d.Pos, diag.MisplacedDirective, "//tool:%s needs a JSON result, and this tool has none", d.Name).Hintf("remove it")
		return
	}
	r.distinct(d)
	for _, word := range d.Words {
		if hint := r.missingPath(result, word.Text); hint != "" {
			r.report.Addf(word.Pos, diag.BadArgument, "the result has no property %s", word.Text).Hintf("%s", hint)
		}
	}
}

// missingPath returns a hint if t lacks the path, and otherwise "".
func (r *toolResolver) missingPath(t *model.Type, path string) (hint string) {
	for t = t.EncodedAs(); t.Kind == model.Slice || t.Kind == model.Array || t.Kind == model.Map; {
		t = t.Elem.EncodedAs()
	}
	switch t.Kind {
	case model.Invalid:
		return ""
	case model.Struct:
	default:
		return "a path can lead only through structs, and lists and maps of them; " + r.spell(t.Go) + " can only be selected whole"
	}
	names := slices.Clone(t.Def.Unselected)
	for _, field := range t.Def.Fields {
		names = append(names, field.Name)
		if path == field.Name {
			return ""
		}
		if rest, ok := strings.CutPrefix(path, field.Name+"."); ok {
			if hint = r.missingPath(field.Type, rest); hint == "" {
				return ""
			}
		}
	}
	name, _, _ := strings.Cut(path, ".")
	if near := suggest.Nearest(name, names); hint == "" && near != nil {
		return "did you mean " + near[0] + "?"
	}
	return cmp.Or(hint, "write JSON names, joined by dots; "+r.spell(t.Go)+" has "+wire.Excerpt(strings.Join(names, ", "), 300))
}
