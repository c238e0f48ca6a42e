package bodies

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// unreadArguments reports each property once, with all the tools that do not read it.
func (p *program) unreadArguments(tools []*model.Tool, approveWhen []types.Type, report *diag.List) {
	type property struct {
		pos  token.Position
		name string
	}
	ignoredBy, asserted := map[property][]string{}, map[*code][]types.Type{}
	for _, t := range tools {
		if t.Guarded == nil || len(t.Args.Def.Fields) == 0 { // With a mistake in the package, the guards are not known.
			continue
		}
		fn := p.function(t.Func)
		if !fn.isTraceable() {
			continue
		}
		if _, known := asserted[fn.code]; !known {
			asserted[fn.code] = fn.assertedTypes()
		}
		u := &usage{reads: newReads(p), guarded: map[*model.Field]bool{}, seen: map[*model.Def]bool{}}
		u.followGuards(t, slices.Concat(approveWhen, asserted[fn.code]))
		for _, f := range u.unreadOf(t, fn) {
			if key := (property{f.Pos, f.Name}); !slices.Contains(ignoredBy[key], t.Name) {
				ignoredBy[key] = append(ignoredBy[key], t.Name)
			}
		}
	}
	for key, names := range ignoredBy {
		report.Addf(key.pos, diag.UnreadArgument, "the property %q of %s is never read", key.name, strings.Join(names, ", ")).
			Hintf("use it, remove it, or hide a field with //tool:omit; if it is meant to be ignored, add //tool:nolint %s", diag.UnreadArgument)
	}
}

// assertedTypes returns those that the package takes out of an interface, as middleware does with Invocation.Args.
func (c *code) assertedTypes() (found []types.Type) {
	add := func(expr ast.Expr) {
		tv := c.Types[expr]
		if !tv.IsType() {
			return
		}
		if iface, ok := tv.Type.Underlying().(*types.Interface); !ok || iface.NumMethods() > 0 { // A type parameter says nothing.
			found = append(found, tv.Type)
		}
	}
	for _, file := range c.files {
		for node := range ast.Preorder(file.AST) {
			switch node := node.(type) {
			case *ast.TypeAssertExpr:
				add(node.Type)
			case *ast.CaseClause:
				for _, expr := range node.List {
					add(expr)
				}
			}
		}
	}
	return found
}

// usage is what one tool, and its guards, do with its arguments.
type usage struct {
	*reads
	guarded map[*model.Field]bool // a guard is given its value, or one inside it
	seen    map[*model.Def]bool
}

// followGuards adds what Validate methods, approval conditions and the preview read. Values of the types in hooked go to code that cannot be followed.
func (u *usage) followGuards(t *model.Tool, hooked []types.Type) {
	t.Guarded.Walk(func(v *model.GuardedValue, path []*model.Step) bool {
		if v.Go == nil {
			return true
		}
		isHooked := v.Matched && slices.ContainsFunc(hooked, func(t types.Type) bool { return mayHold(t, v.Go) })
		if isHooked {
			u.escape(v.Go)
		}
		if v.Validated() {
			u.followObject(model.Method(v.Go, "Validate"), v.Go, (*types.Signature).Recv)
		}
		for _, condition := range v.Conditions {
			u.followObject(condition.Func, v.Go, lastParameter)
		}
		for _, step := range path {
			if isHooked || v.Validated() || v.Conditions != nil {
				u.guarded[step.Field] = true
			}
		}
		return true
	})
	switch {
	case t.Preview == nil || t.Preview.Form == model.NoArguments:
	case t.Preview.Form != model.Plain:
		u.followObject(t.Preview.Func, t.Args.Go, lastParameter)
	default:
		for _, f := range t.Args.Def.Fields {
			if slices.ContainsFunc(t.Preview.Params, func(p model.Param) bool { return p.Field == f.Selector }) {
				u.guarded[f] = true
				u.escape(f.Type.Go)
			}
		}
	}
}

// mayHold reports whether a hook for one type gets values of another, which may be from another type check.
func mayHold(hook, value types.Type) bool {
	if iface, ok := hook.Underlying().(*types.Interface); ok {
		return model.HasMethodsOf(value, iface)
	}
	a, b := model.NamedBeneath(hook), model.NamedBeneath(value)
	return a != nil && b != nil && typeKey(a.Type()) == typeKey(b.Type())
}

func lastParameter(signature *types.Signature) *types.Var {
	return signature.Params().At(signature.Params().Len() - 1)
}

func (u *usage) followObject(object types.Object, given types.Type, variable func(*types.Signature) *types.Var) {
	method, _ := object.(*types.Func)
	if fn := u.function(method); fn.isTraceable() && structKey(variable(fn.signature).Type()) != "" {
		u.follow(fn, variable(fn.signature))
	} else {
		u.escape(given)
	}
}

func (u *usage) unreadOf(t *model.Tool, fn *function) (unread []*model.Field) {
	params := slices.Collect(fn.signature.Params().Variables())
	if t.Context {
		params = params[1:]
	}
	for _, param := range params {
		u.follow(fn, param)
	}
	if t.Form != model.Plain {
		return u.unreadIn(t.Args)
	}
	for _, f := range t.Args.Def.Fields {
		i := slices.IndexFunc(t.Args.Def.Params, func(p model.Param) bool { return p.Field == f.Selector })
		unread = append(unread, u.unreadAt(f, u.isRead(fn, params[i]))...)
	}
	return unread
}

func (u *usage) unreadAt(f *model.Field, isRead bool) []*model.Field {
	encoded := f.Type.EncodedAs()
	switch {
	case isSilenced(f.Nolint) || isSilenced(encoded.Nolint) || encoded.Def != nil && isSilenced(encoded.Def.Nolint):
		return nil
	case isRead || u.guarded[f]:
		return u.unreadIn(f.Type)
	case !f.Own || f.Required && len(encoded.Rules.EnumTexts()) == 1: // The schema has checked all that there is to know.
		return nil
	}
	return []*model.Field{f}
}

func isSilenced(nolint []diag.Rule) bool { return slices.Contains(nolint, diag.UnreadArgument) }

// unreadIn does not enter a union, a wrapper or a codec's type, whose parts are reached through interfaces and methods.
func (u *usage) unreadIn(t *model.Type) (unread []*model.Field) {
	for t.Kind == model.Pointer || t.Kind == model.Slice || t.Kind == model.Array || t.Kind == model.Map {
		t = t.Elem
	}
	if t.Kind != model.Struct || t.Go == nil || u.seen[t.Def] || isSilenced(t.Nolint) || isSilenced(t.Def.Nolint) {
		return nil
	}
	u.seen[t.Def] = true
	if decodesItself, _, _ := types.LookupFieldOrMethod(t.Go, true, nil, "UnmarshalJSON"); decodesItself != nil {
		return nil
	}
	for _, f := range t.Def.Fields {
		if field, ok := u.fieldOf(t.Go, f.Selector); ok {
			unread = append(unread, u.unreadAt(f, u.fields[field])...)
		}
	}
	return unread
}

// fieldOf returns the field that a selector leads to. It reports false if a struct on the way has escaped.
func (u *usage) fieldOf(t types.Type, selector string) (last field, ok bool) {
	for name := range strings.SplitSeq(selector, ".") {
		var pkg *types.Package
		if owner := model.NamedBeneath(t); owner != nil {
			pkg = owner.Pkg()
		}
		object, index, _ := types.LookupFieldOrMethod(t, true, pkg, name)
		if _, isField := object.(*types.Var); !isField {
			return field{}, false
		}
		var path []field
		path, t = fieldsOn(t, index)
		if slices.ContainsFunc(path, func(f field) bool { return u.escaped[f.owner] }) {
			return field{}, false
		}
		last = path[len(path)-1]
	}
	return last, true
}
