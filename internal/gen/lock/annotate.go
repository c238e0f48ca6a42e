package lock

import (
	"fmt"
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

// annotator walks a schema beside the type that it was written from, and adds this package's keywords.
type annotator struct {
	root   *jsontree.Value
	home   *types.Package
	output bool
	done   map[*jsontree.Value]bool // entries of $defs
	err    error
}

func annotate(schema string, t *model.Type, home *types.Package, output bool) (string, error) {
	root, err := jsontree.Parse(schema)
	if err != nil {
		return "", err
	}
	a := annotator{root: root, home: home, output: output, done: map[*jsontree.Value]bool{}}
	a.use(root, t)
	return root.String(), a.err
}

// push adds a value to the list under a keyword.
func push(s *jsontree.Value, keyword string, value *jsontree.Value) {
	if s.Get(keyword) == nil {
		s.Set(keyword, jsontree.NewArray())
	}
	list := s.Get(keyword)
	list.Items = append(list.Items, value)
}

func (a *annotator) use(s *jsontree.Value, t *model.Type) {
	if s == nil || s.Kind != jsontree.Object {
		a.err = fmt.Errorf("the schema has no place for %s; this is a bug in toolgen", t.Go)
		return
	}
	for ; t != t.EncodedAs(); t = t.Elem {
		a.describe(s, t)
	}
	a.describe(s, t)
	if t.Def != nil || t.Kind == model.Slice || t.Kind == model.Array || t.Kind == model.Map {
		a.descend(s, t)
	}
}

func (a *annotator) descend(s *jsontree.Value, t *model.Type) {
	// A nullable type is the first of an anyOf, unless it is a union that is written in place.
	if variants := items(s, "anyOf"); len(variants) > 0 && (t.Kind != model.Union || schemas.Target(a.root, variants[0]).Get("anyOf") != nil) {
		s = variants[0]
	}
	if target := schemas.Target(a.root, s); target != nil {
		if a.done[target] {
			return
		}
		s, a.done[target] = target, true
	}
	switch t.Kind {
	case model.Recursive:
		a.descend(s, t.Def.Body)
	case model.Struct:
		a.hidden(s, t.Def)
		for _, f := range t.Def.Fields {
			a.use(s.Get("properties").Get(f.Name), f.Type)
			if oneof := f.Oneof(); oneof != "" {
				push(s, Oneof, jsontree.NewArray(jsontree.NewString(f.Name), jsontree.NewString(oneof)))
			}
		}
	case model.Union:
		variants := slices.Concat(items(s, "anyOf"), make([]*jsontree.Value, len(t.Def.Variants)))
		for i, v := range t.Def.Variants {
			a.use(variants[i], v.Type)
		}
	case model.Map:
		a.use(s.Get("additionalProperties"), t.Elem)
		keys := s.Get("propertyNames")
		if keys == nil {
			keys = jsontree.NewObject().Set("type", jsontree.NewString("string"))
		}
		if a.use(keys, t.Key); len(keys.Members) > 1 {
			s.Set("propertyNames", keys)
		}
	default:
		a.use(s.Get("items"), t.Elem)
	}
}

func items(s *jsontree.Value, keyword string) []*jsontree.Value {
	if list := s.Get(keyword); list != nil {
		return list.Items
	}
	return nil
}

func (a *annotator) hidden(s *jsontree.Value, def *model.Def) {
	injections := def.Injections
	for _, h := range def.Hidden {
		name := jsontree.NewString(h.Name)
		// In a result, an injected field is only left out.
		if h.Inject == "" || len(injections) == 0 {
			push(s, Omit, name)
			continue
		}
		push(s, Inject, jsontree.NewArray(name, jsontree.NewString(objectName(injections[0].Func, a.home))))
		injections = injections[1:]
	}
	for _, name := range def.Ignored {
		push(s, Omit, jsontree.NewString(name))
	}
	for _, name := range def.Unselected {
		push(s, Unselected, jsontree.NewString(name))
	}
}
