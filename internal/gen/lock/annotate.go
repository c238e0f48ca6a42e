package lock

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

// annotator walks a schema beside the type that it was written from, and adds this package's keywords.
type annotator struct {
	source
	isCall  bool // the entry is a tool's
	output  bool
	version int // the lowest that holds the facts so far

	root  *jsontree.Value
	done  map[*jsontree.Value][]*model.Contents // entries of $defs, with the guards that each has been walked for
	again bool                                  // the walk is in such an entry once more, for other guards
	err   error
}

func (a *annotator) annotate(schema string, t *model.Type, guarded *model.GuardedValue) (string, error) {
	root, err := jsontree.Parse(schema)
	if err != nil {
		return "", err
	}
	a.root, a.done = root, map[*jsontree.Value][]*model.Contents{}
	a.use(root, t, guarded)
	return root.String(), a.err
}

// push adds a value to the list under a keyword.
func push(s *jsontree.Value, keyword string, value *jsontree.Value) {
	list := s.Ensure(keyword, jsontree.Array)
	list.Items = append(list.Items, value)
}

// add is push for a fact that version 1 lacks.
func (a *annotator) add(s *jsontree.Value, keyword string, value *jsontree.Value) {
	if !a.again || !holds(s, keyword, value) {
		push(s, keyword, value)
	}
	a.version = max(a.version, 2)
}

func holds(s *jsontree.Value, keyword string, value *jsontree.Value) bool {
	return slices.ContainsFunc(s.GetItems(keyword), func(v *jsontree.Value) bool { return v.String() == value.String() })
}

func pair(first, second string) *jsontree.Value {
	return jsontree.NewArray(jsontree.NewString(first), jsontree.NewString(second))
}

// use annotates the schema of one use of a type. v is nil in a result.
func (a *annotator) use(s *jsontree.Value, t *model.Type, v *model.GuardedValue) {
	if !s.Is(jsontree.Object) {
		a.err = fmt.Errorf("the schema has no place for %s; this is a bug in toolgen", t.Go)
		return
	}
	here := placeOf(v, t.EncodedAs())
	if !a.again {
		for _, layer := range layers(t) {
			a.describe(s, layer)
		}
	}
	if !a.output {
		a.guards(s, t, here)
	}
	if t = t.EncodedAs(); t.Def != nil || t.Kind == model.Slice || t.Kind == model.Array || t.Kind == model.Map {
		a.descend(s, t, here)
	}
}

// layers returns the types that share one schema: t, and those down to the one that it is encoded as.
func layers(t *model.Type) (all []*model.Type) {
	for ; t != t.EncodedAs(); t = t.Elem {
		all = append(all, t)
	}
	return append(all, t)
}

func (a *annotator) descend(s *jsontree.Value, t *model.Type, here *place) {
	// A nullable type is the first of an anyOf, unless it is a union that is written in place.
	if variants := s.GetItems("anyOf"); len(variants) > 0 && (t.Kind != model.Union || schemas.Target(a.root, variants[0]).Get("anyOf") != nil) {
		s = variants[0]
	}
	if target := schemas.Target(a.root, s); target != nil {
		if slices.Contains(a.done[target], here.contents) {
			return
		}
		defer func(again bool) { a.again = again }(a.again)
		s, a.again, a.done[target] = target, a.done[target] != nil, append(a.done[target], here.contents)
	}
	use := func(s *jsontree.Value, inner *model.Type) { a.use(s, inner, here.inner[inner.EncodedAs()]) }
	switch t.Kind {
	case model.Recursive:
		a.descend(s, t.Def.Body, here)
	case model.Struct:
		if !a.again {
			a.hidden(s, t.Def)
		}
		for _, f := range t.Def.Fields {
			property := s.Get("properties").Get(f.Name)
			if use(property, f.Type); a.err != nil {
				return
			}
			a.property(property, f, here)
			if oneof := f.Oneof(); oneof != "" && !a.again {
				push(s, Oneof, pair(f.Name, oneof))
			}
		}
	case model.Union:
		variants := slices.Concat(s.GetItems("anyOf"), make([]*jsontree.Value, len(t.Def.Variants)))
		for i, v := range t.Def.Variants {
			use(variants[i], v.Type)
		}
	case model.Map:
		use(s.Get("additionalProperties"), t.Elem)
		keys := cmp.Or(s.Get("propertyNames"), jsontree.NewObject().Set("type", jsontree.NewString("string")))
		if use(keys, t.Key); len(keys.Members) > 1 {
			s.Set("propertyNames", keys)
		}
	default:
		use(s.Get("items"), t.Elem)
	}
}
