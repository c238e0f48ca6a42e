package resolve

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/load"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/scan"
	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/internal/rt/suggest"
)

// source looks up the declarations and directives of one package, and reports on them.
type source struct {
	*load.Package
	report  *diag.List
	parsed  map[*load.Decl]directive.Set
	origins map[*directive.Directive]origin

	fieldTypes []*types.TypeName // the structs that a fields directive on the package clause names
}

// origin is where a directive is written, and so how to read the names and paths in it.
type origin struct {
	pkg  *types.Package
	file *load.File
}

func (r *source) position(pos token.Pos) token.Position { return r.Fset.Position(pos) }

// directivesOf parses the directives of a type, field or constant, once.
func (r *source) directivesOf(object types.Object) directive.Set {
	decl := r.Decl(object)
	if decl == nil {
		return nil
	}
	set, done := r.parsed[decl]
	if !done {
		set = directive.ParseIn(r.Scope(object.Pkg(), decl.File), r.Fset, scan.SiteOf(object), r.report, decl.Doc, decl.Trailing)
		r.parsed[decl] = set
		r.setOrigin(set, origin{object.Pkg(), decl.File})
		r.checkUnattached(decl)
		r.refuseSecretAndBound(set)
	}
	return set
}

// checkUnattached reports a directive that a blank line has cut off from a declaration
// in another package. Those of this package have been reported by the scan of its files.
func (r *source) checkUnattached(decl *load.Decl) {
	for _, group := range decl.Unattached {
		isDirective := func(c *ast.Comment) bool { return strings.HasPrefix(c.Text, directive.Prefix) }
		if slices.ContainsFunc(group.List, isDirective) && !slices.Contains(r.Files, decl.File) {
			directive.Parse(r.Fset, 0, r.report, group)
		}
	}
}

func (r *source) setOrigin(set directive.Set, from origin) {
	for _, d := range set {
		r.origins[d] = from
	}
}

func nolintOf(set directive.Set) []diag.Rule {
	return lists.Map(set.Get(directive.Nolint).Texts(), func(name string) diag.Rule { return diag.Rule(name) })
}

// spell writes a type as the user's package would.
func (r *source) spell(t types.Type) string {
	if _, anonymous := t.(*types.Struct); anonymous {
		return "struct{…}"
	}
	return model.TypeFrom(t, r.Types)
}

// lookup finds what a directive's word names, from the file that holds the directive.
func (r *source) lookup(word directive.Word, from origin) types.Object {
	pkg := from.pkg
	object := r.Lookup(pkg, from.file, word.Text)
	owner, _, _ := strings.Cut(word.Text, ".")
	switch {
	case object == nil && pkg.Scope().Lookup(owner) != nil:
		r.report.Addf(word.Pos, diag.BadArgument, "%s is a method or field, which a directive cannot name", word.Text).
			Hintf("name a package-level function; it can get what it needs from the context")
	case object == nil && pkg.Path() == r.Types.Path():
		near := suggest.Nearest(word.Text, pkg.Scope().Names())
		r.report.Addf(word.Pos, diag.BadArgument, "%s is not declared", word.Text).
			Hintf("write Name for a declaration of this package, or pkg.Name for one of a package that it imports, even as _%s", didYouMean(near))
	case object == nil || !model.Visible(object, r.Types):
		r.report.Addf(word.Pos, diag.BadArgument, "%s is not declared where package %s can refer to it", word.Text, r.Name).
			Hintf("export it, or declare the tool in its package")
	default:
		return object
	}
	return nil
}

// isGenerated is for analysis drivers, which check a package with its generated file.
func (r *source) isGenerated(object types.Object) bool {
	return slices.Contains(r.Generated, r.position(object.Pos()).Filename)
}

// object returns the function as the type checker knows it, or nil.
func (r *source) object(fn scan.Function) *types.Func {
	found := r.Types.Scope().Lookup(fn.Name.Name)
	if fn.Owner != "" {
		owner, isType := r.Types.Scope().Lookup(fn.Owner).(*types.TypeName)
		if !isType {
			return nil
		}
		found, _, _ = types.LookupFieldOrMethod(owner.Type(), true, r.Types, fn.Name.Name)
	}
	if object, ok := found.(*types.Func); ok && object.Pos() == fn.Name.Pos() {
		return object
	}
	return nil
}

// didYouMean returns the end of a hint that suggests the first of some names, or "".
func didYouMean(near []string) string {
	if near != nil {
		return "; did you mean " + near[0] + "?"
	}
	return ""
}

// variantTypes returns the types that an interface's oneOf names, without checking them.
func (r *source) variantTypes(t types.Type) (list []types.Type) {
	d := r.ownDirectives(t).Get(directive.OneOf)
	for _, word := range d.Texts() {
		name, isList := strings.CutPrefix(strings.TrimPrefix(word, "*"), "[]")
		object, ok := r.Lookup(r.origins[d].pkg, r.origins[d].file, name).(*types.TypeName)
		switch {
		case !ok || isGeneric(object):
		case isList:
			list = append(list, types.NewSlice(object.Type()))
		default:
			list = append(list, object.Type())
		}
	}
	return list
}

// ownDirectives returns the directives on the declarations of t, those of its aliases first.
func (r *source) ownDirectives(t types.Type) (set directive.Set) {
	for name := declaredName(t); name != nil; name = declaredName(t) {
		if r.HasDirectives(name.Pkg()) {
			set = slices.Concat(set, r.directivesOf(name))
		}
		alias, ok := t.(*types.Alias)
		if !ok {
			break
		}
		t = alias.Rhs()
	}
	return set
}
