package lock

import (
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

// Version 1 has its own account of Validate methods. It misses some that run, such as those of a map's keys, and
// has some that do not. Unchanged source must pass against such a file, so this file works out what it would say.

// recordable returns the Validate methods to record at a place, given those that run there.
func (a *annotator) recordable(s *jsontree.Value, t *model.Type, running, byDirective []string) []string {
	var old []string
	for _, layer := range layers(t) {
		if a.validatedInVersion1[layer] && layer.Go != nil {
			old = a.validators(old, layer.Go, nil)
		}
	}
	missed := slices.DeleteFunc(slices.Clone(running), func(name string) bool { return slices.Contains(old, name) })
	switch {
	case len(missed) == 0 && len(old) == len(running):
		return old
	case a.baseVersion != 1:
		a.version = max(a.version, 2)
		return running
	}
	for _, name := range missed {
		if slices.Contains(byDirective, name) { // The directive is newer than version 1, so the source has changed.
			old = append(old, name)
		} else {
			a.add(s, Unrecorded, jsontree.NewString(name))
		}
	}
	return old
}

// validators adds the Validate methods of t, and of the structs that it embeds, to names.
func (a *annotator) validators(names []string, t types.Type, within []types.Type) []string {
	if t = model.Pointee(t); model.IsAmong(t, within) {
		return names
	}
	if model.HasValidate(t) {
		names = lists.AppendNew(names, a.method(t, "Validate"))
	}
	for _, f := range model.StructFields(t) {
		if f.Embedded() {
			names = a.validators(names, f.Type(), append(within, t))
		}
	}
	return names
}

// validatedInVersion1 returns the uses of types whose methods version 1 records: each argument struct,
// each parameter, and what that holds through anything but a struct's fields, a codec or a map's keys.
func validatedInVersion1(pkg *model.Package) map[*model.Type]bool {
	marked := map[*model.Type]bool{}
	var seen map[*model.Type]bool
	var mark func(t *model.Type, within []types.Type)
	mark = func(t *model.Type, within []types.Type) {
		if t == nil || seen[t] || model.IsAmong(t.Go, within) || !model.Nameable(t.Go, pkg.Types) {
			return
		}
		seen[t], marked[t], within = true, t.Kind != model.Pointer, append(within, t.Go)
		switch t.Kind {
		case model.Codec, model.Quoted:
		case model.Recursive:
			mark(t.Def.Body.Elem, within)
		case model.Union:
			for _, variant := range t.Def.Variants {
				mark(variant.Type, within)
			}
		default:
			mark(t.Elem, within)
		}
	}
	for _, t := range pkg.Tools {
		if marked[t.Args] = true; t.Args.Go != nil {
			continue
		}
		for _, param := range t.Args.Def.Fields {
			seen = map[*model.Type]bool{}
			mark(param.Type, nil)
		}
	}
	for _, s := range pkg.Schemas {
		marked[s.Decoded] = true
	}
	return marked
}
