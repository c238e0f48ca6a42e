// Package resolve builds the model of a loaded package, and reports every mistake in its annotations.
package resolve

import (
	"cmp"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/load"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// direction is which way values travel. A type may differ between the two.
type direction uint8

const (
	arguments direction = iota
	results
)

type resolver struct {
	*load.Package
	out          *model.Package
	report       *diag.List
	errorsBefore int  // those of other packages
	isTrial      bool // it only looks for mistakes; see checkUnreached

	codecs   []codecPair
	parsed   map[*load.Decl]directive.Set
	named    [2]typeutil.Map       // to *model.Def, by direction
	written  [2]map[any]*model.Def // the same, for types that differ by where they are written
	guarded  map[string]bool
	portable map[*types.TypeName]bool // checked for methods that only some platforms have
	reached  map[*types.TypeName]bool // by some tool's arguments
	tagged   map[*load.File]bool
	blamed   map[blame]bool
	insisted map[*model.Field]bool // required of a model, even if a result may lack it

	// later holds the checks that need finished types, which recursion denies while they are built.
	later []func()

	// Where the walk from a tool into its types now stands.
	direction direction
	path      []string       // Go names, from the tool's
	at        token.Position // the nearest place in the user's own code
	expanding []types.Type   // the named types being expanded since the last Def
	building  []*model.Def
	endless   bool // a type has no end, so the walk has stopped
}

func newResolver(pkg *load.Package, report *diag.List) *resolver {
	return &resolver{
		Package: pkg, report: report, errorsBefore: report.Errors(),
		out:     &model.Package{Types: pkg.Types},
		parsed:  map[*load.Decl]directive.Set{},
		written: [2]map[any]*model.Def{{}, {}},
		guarded: map[string]bool{}, portable: map[*types.TypeName]bool{}, tagged: map[*load.File]bool{},
		blamed: map[blame]bool{}, insisted: map[*model.Field]bool{}, reached: map[*types.TypeName]bool{},
	}
}

// Package returns the model of pkg. It is fit to generate from only if no error was reported.
func Package(pkg *load.Package, report *diag.List) *model.Package {
	r := newResolver(pkg, report)
	r.out.Declared = declaredNames(pkg)
	sound := true
	for _, file := range pkg.Files {
		sound = r.parses(file) && sound
	}
	if !sound {
		return r.out
	}
	found := r.scan(r.Files, r.report)
	r.settings(found.settings)
	for _, fn := range found.functions {
		if tool := r.tool(fn); tool != nil {
			r.out.Tools = append(r.out.Tools, tool)
		}
	}
	r.finish()
	r.checkUnreached(found.types)
	r.scanInactive()
	r.checkToolNames(found.functions)
	slices.SortFunc(r.out.Receivers, func(a, b *model.Receiver) int { return strings.Compare(a.Name.Name(), b.Name.Name()) })
	if len(r.out.Tools) > 0 {
		r.checkDeclaredNames()
	}
	return r.out
}

// start begins a walk into types.
func (r *resolver) start(way direction, at token.Position, path ...string) {
	r.direction, r.at, r.path, r.endless = way, at, path, false
}

// finish runs the checks that the walks have put off.
func (r *resolver) finish() {
	for _, check := range r.later {
		check()
	}
}

// setting is a directive on a package clause.
type setting struct {
	*directive.Directive
	file *load.File
}

func (r *resolver) settings(settings []setting) {
	var single directive.Set
	for _, s := range settings {
		switch first := single.Get(s.Name); {
		case s.Name == directive.Codec:
			r.addCodec(s)
		case first != nil:
			r.report.Addf(s.Pos, diag.RepeatedDirective, "//tool:%s is given twice in this package", s.Name).
				Hintf("keep this one or the one in %s", filepath.Base(first.Pos.Filename))
		default:
			single = append(single, s.Directive)
		}
	}
	if output := single.Get(directive.Output); load.NamesPlatform(output.Text()) {
		r.report.Addf(output.Words[0].Pos, diag.BadArgument, "%s would be built for one platform only", output.Text()).
			Hintf("choose a name that does not end in an operating system or processor")
	}
	r.out.Output = filepath.Join(r.Dir, cmp.Or(single.Get(directive.Output).Text(), "tools_gen.go"))
	r.out.Constructor = cmp.Or(single.Get(directive.Constructor).Text(), "NewTools")
}

func (r *resolver) checkToolNames(functions []function) {
	owners := map[string]string{}
	for _, fn := range functions {
		for _, d := range fn.directives.Only(directive.ToolName, directive.Alias) {
			for _, word := range d.Words {
				if owner, taken := owners[word.Text]; taken {
					r.report.Addf(word.Pos, diag.DuplicateName, "the tool name %s is already used by %s", word.Text, owner).
						Hintf("give each tool and alias a name of its own")
				}
				owners[word.Text] = fn.name.Name
			}
		}
	}
}

// checkDeclaredNames refuses declarations that generated code cannot work round by choosing other names.
func (r *resolver) checkDeclaredNames() {
	scope := r.Types.Scope()
	if own := scope.Lookup(r.out.Constructor); own != nil && !r.isGenerated(own) {
		r.report.Addf(r.position(own.Pos()), diag.OutputConflict, "%s is the name of the generated constructor", own.Name()).
			Hintf("rename it, or put //tool:constructor NAME on the package clause")
	}
	needed := strings.Fields("any bool error false float32 float64 int int64 len nil string true uint64")
	for _, t := range r.out.Guarded { // Another package's type is spelt out in this one.
		needed = appendBasicNames(needed, t.Underlying())
	}
	for _, name := range needed {
		own := scope.Lookup(name)
		if _, isType := own.(*types.TypeName); own == nil || isType && types.Identical(own.Type(), types.Universe.Lookup(name).Type()) {
			continue
		}
		r.report.Addf(r.position(own.Pos()), diag.OutputConflict, "this hides Go's own %s, which generated code needs", name).Hintf("rename it")
	}
}

func appendBasicNames(names []string, t types.Type) []string {
	if basic, ok := t.(*types.Basic); ok && types.Universe.Lookup(basic.Name()) != nil && !slices.Contains(names, basic.Name()) {
		return append(names, basic.Name())
	}
	for _, part := range parts(t) {
		names = appendBasicNames(names, part)
	}
	return names
}

// isGenerated is for analysis drivers, which check a package with its generated file.
func (r *resolver) isGenerated(object types.Object) bool {
	return slices.Contains(r.Generated, r.position(object.Pos()).Filename)
}

func (r *resolver) position(pos token.Pos) token.Position { return r.Fset.Position(pos) }

// directivesOf parses a declaration's directives, once.
func (r *resolver) directivesOf(decl *load.Decl, site directive.Site) directive.Set {
	if decl == nil {
		return nil
	}
	set, done := r.parsed[decl]
	if !done {
		set = directive.Parse(r.Fset, site, r.report, decl.Doc, decl.Trailing)
		r.parsed[decl] = set
	}
	return set
}

// siteOf returns the site of a type's declaration. `type Value any` is an interface too.
func siteOf(name types.Object) directive.Site {
	if name != nil && types.IsInterface(name.Type()) {
		return directive.OnType | directive.OnInterface
	}
	return directive.OnType
}

func nolintOf(set directive.Set) (rules []diag.Rule) {
	for _, name := range set.Get(directive.Nolint).Texts() {
		rules = append(rules, diag.Rule(name))
	}
	return rules
}

// spell writes a type as the user's package would.
func (r *resolver) spell(t types.Type) string {
	if _, anonymous := t.(*types.Struct); anonymous {
		return "struct{…}"
	}
	return types.TypeString(t, func(pkg *types.Package) string {
		if pkg.Path() == r.Types.Path() {
			return ""
		}
		return pkg.Name()
	})
}

// lookup finds what a directive's word names, from the file that holds the directive.
func (r *resolver) lookup(word directive.Word, pkg *types.Package, file *load.File) types.Object {
	object := r.Lookup(pkg, file, word.Text)
	owner, _, _ := strings.Cut(word.Text, ".")
	switch {
	case object == nil && pkg.Scope().Lookup(owner) != nil:
		r.report.Addf(word.Pos, diag.BadArgument, "%s is a method or field, which a directive cannot name", word.Text).
			Hintf("name a package-level function; it can get what it needs from the context")
	case object == nil && pkg.Path() == r.Types.Path():
		r.report.Addf(word.Pos, diag.BadArgument, "%s is not declared", word.Text).
			Hintf("write Name for a declaration of this package, or pkg.Name for one of a package that it imports%s", nearestDeclared(word.Text, pkg))
	case object == nil || !model.Visible(object, r.Types):
		r.report.Addf(word.Pos, diag.BadArgument, "%s is not declared where package %s can refer to it", word.Text, r.Name).
			Hintf("export it, or declare the tool in its package")
	default:
		return object
	}
	return nil
}
