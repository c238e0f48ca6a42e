// Package resolve builds the model of a loaded package, and reports every mistake in its annotations.
//
// Its state is a chain of structs, each of which embeds the one before it:
// source, walk, dependencies, constraints, typeResolver, toolResolver, packageResolver.
package resolve

import (
	"cmp"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/load"
	"github.com/toolgen/toolgen/internal/gen/mention"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/scan"
)

// packageResolver checks what concerns a package as a whole.
type packageResolver struct{ toolResolver }

// Package returns the model of pkg. It is fit to generate from only if no error was reported.
func Package(pkg *load.Package, report *diag.List) *model.Package {
	r := &packageResolver{toolResolver{typeResolver: newTypeResolver(pkg, report), errorsBefore: report.Errors()}}
	r.guards = newGuardFinder(r.typeResolver)
	r.out.Declared = scan.DeclaredNames(pkg)
	sound := true
	for _, file := range pkg.Files {
		sound = r.parses(file) && sound
	}
	if !sound {
		return r.out
	}
	found := scan.Files(r.Package, r.Files, r.report)
	for _, s := range found.Settings {
		r.out.Nolint = append(r.out.Nolint, nolintOf(directive.Set{s.Directive})...)
	}
	report.Silence(r.out.Nolint)
	defer report.Silence(nil)
	r.settings(found.Settings)
	for _, fn := range found.Functions {
		if tool := r.tool(fn); tool != nil {
			r.out.Tools = append(r.out.Tools, tool)
		}
	}
	for _, decl := range found.Schemas {
		if s := r.schema(decl); s != nil {
			r.out.Schemas = append(r.out.Schemas, s)
		}
	}
	r.finish()
	r.finishApprovals(found.Functions)
	r.finishGuards()
	r.checkGuardDirectives(found.Types)
	r.out.HasMarshalTo, r.out.MayReadCall = r.ReachesJSONText(), r.MayReadCall()
	mention.Rewrite(r.out)
	r.checkUnusedTypes(found.Types)
	r.checkHiddenInAny(found.Types)
	r.checkOverridesReached()
	r.scanInactive()
	r.checkToolNames(found.Functions)
	slices.SortFunc(r.out.Receivers, func(a, b *model.Receiver) int { return strings.Compare(a.Name.Name(), b.Name.Name()) })
	if r.out.HasOutput() {
		r.checkDeclaredNames()
	}
	return r.out
}

// finishApprovals adds the previews and bound values, which need each tool's arguments to be complete and sound.
func (r *packageResolver) finishApprovals(functions []scan.Function) {
	if r.report.Errors() > r.errorsBefore {
		return
	}
	for i, t := range r.out.Tools { // With no mistake, each function has become a tool.
		r.addPreview(t, functions[i].Directives.Get(directive.Preview))
		r.bindInjections(t)
		r.warnOfUnreadSecrets(t)
	}
	r.finish()
}

func (r *packageResolver) settings(settings []scan.Setting) {
	var single directive.Set
	for _, s := range settings {
		r.origins[s.Directive] = origin{r.Types, s.File}
		r.useConstants(new(model.ConstantUse), s.Constants, s.Pos)
		switch first := single.Get(s.Name); {
		case s.Name == directive.Nolint: // Those of several files add up.
		case s.Name == directive.Codec:
			r.addCodec(s)
		case s.Name == directive.Wrapper:
			r.addWrapper(s)
		case s.Name == directive.Fields:
			r.addFields(s)
		case s.Name == directive.Tags:
			r.addTags(s)
		case s.Name == directive.Field:
			r.addOverride(s)
		case s.Name == directive.Group:
			r.dependOn(s.File, s.Pos, "//tool:group")
			r.groups = withGroups(r.groups, directive.Set{s.Directive})
			r.useDirectives(&r.groupConstants, directive.Set{s.Directive}, nil)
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
	if d := single.Get(directive.Protobuf); d != nil {
		r.protobuf = true
		r.dependOn(r.origins[d].file, d.Pos, "//tool:protobuf")
	}
	if d := single.Get(directive.Constants); d != nil {
		r.dependOn(r.origins[d].file, d.Pos, "//tool:constants")
	}
	r.out.Output = filepath.Join(r.Dir, cmp.Or(single.Get(directive.Output).Text(), "tools_gen.go"))
	r.out.Constructor = cmp.Or(single.Get(directive.Constructor).Text(), "NewTools")
}

func (r *packageResolver) checkToolNames(functions []scan.Function) {
	owners := map[string]string{}
	for _, fn := range functions {
		for _, d := range fn.Directives.Only(directive.ToolName, directive.Alias) {
			for _, word := range d.Words {
				if owner, taken := owners[word.Text]; taken {
					r.report.Addf(word.Pos, diag.DuplicateName, "the tool name %s is already used by %s", word.Text, owner).
						Hintf("give each tool and alias a name of its own")
				}
				owners[word.Text] = fn.Name.Name
			}
		}
	}
}

// checkDeclaredNames refuses declarations that generated code cannot work round by choosing other names.
func (r *packageResolver) checkDeclaredNames() {
	scope := r.Types.Scope()
	if own := scope.Lookup(r.out.Constructor); own != nil && len(r.out.Tools) > 0 && !r.isGenerated(own) {
		r.report.Addf(r.position(own.Pos()), diag.OutputConflict, "%s is the name of the generated constructor", own.Name()).
			Hintf("rename it, or put //tool:constructor NAME on the package clause")
	}
	needed := strings.Fields("any bool error false float32 float64 int int64 len nil string true uint64")
	for _, t := range r.out.PinnedTypes { // Another package's type is spelt out in this one.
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
	for _, component := range model.Components(t) {
		names = appendBasicNames(names, component)
	}
	return names
}

// scanInactive reports the tools in files that this build leaves out.
func (r *packageResolver) scanInactive() {
	found := scan.Files(r.Package, r.Inactive, new(diag.List))
	for _, fn := range found.Functions {
		name, pos := fn.Directives.Get(directive.ToolName).Text(), r.position(fn.Name.Pos())
		if name == "" && namesToolByConstant(fn.Doc) { // This build may lack that constant too.
			name = fn.Name.Name
		}
		switch {
		case name == "": // The build that includes the file reports the mistake.
		case fn.File.IsTest():
			r.report.Addf(pos, diag.PlatformFile, "the tool %s is in a test file, which toolgen does not generate for", name).
				Hintf("move it to an ordinary file, such as one of a package under internal/")
		case fn.File.Platform:
			r.platformFile(fn.File, pos, "the tool "+name)
		case !slices.ContainsFunc(r.out.Tools, func(t *model.Tool) bool { return t.Name == name }):
			left := &model.Tool{Pos: pos, Nolint: nolintOf(fn.Directives)}
			left.Name = name
			r.out.TaggedOut = append(r.out.TaggedOut, left)
		}
	}
	for _, decl := range found.Schemas {
		if pos := r.position(decl.Name.Pos()); decl.File.IsTest() {
			r.report.Addf(pos, diag.PlatformFile, "the schema of %s is in a test file, which toolgen does not generate for", decl.Name.Name).
				Hintf("move it to an ordinary file")
		} else if decl.File.Platform {
			r.platformFile(decl.File, pos, "the schema of "+decl.Name.Name)
		}
	}
	for _, s := range found.Settings {
		if s.File.Platform {
			r.platformFile(s.File, s.Pos, "//tool:"+s.Name.String())
		}
	}
}
