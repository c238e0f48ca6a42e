package analyzer

import (
	"context"
	"go/build/constraint"
	"go/types"
	"os"
	"path/filepath"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/load"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// A driver shows other packages only in part: without unexported constants, without what an indirect import
// declares beyond the types in use, and with no word of a workspace. Under -trimpath their source cannot even be found.

// partialRules are those that can fire only because a declaration is out of sight.
var partialRules = []diag.Rule{
	diag.BadArgument, diag.BadValue, diag.KeywordMisfit, diag.Unsatisfiable, diag.UnsupportedType, diag.AmbiguousUnion,
}

// confirm checks doubtful findings against the generator's own loader. That runs the go command and reads
// the files on disk, so it is kept for when there is a doubt.
func confirm(pkg *load.Package, tools *model.Package, findings []diag.Finding) []diag.Finding {
	others := slices.DeleteFunc(slices.Clone(pkg.Types.Imports()), pkg.IsStandard)
	if len(others) == 0 || len(tools.Tools) == 0 {
		return findings
	}
	blind := slices.ContainsFunc(others, func(other *types.Package) bool { return !hasSource(pkg, other) })
	hidesComments := blind || reachesOtherModule(pkg, tools)
	doubtful := func(f diag.Finding) bool {
		return slices.Contains(partialRules, f.Rule) || f.Rule == diag.MissingDescription && hidesComments
	}
	if !blind && !slices.ContainsFunc(findings, doubtful) {
		return findings
	}
	loaded, err := load.Load(context.Background(), load.Config{Dir: pkg.Dir, Tags: tagsFor(tools.Constraint)}, nil)
	if err != nil {
		return slices.DeleteFunc(findings, func(f diag.Finding) bool { return blind && doubtful(f) })
	}
	_, certain := examine(loaded[0])
	outside := func(f diag.Finding) bool { return !inPackage(pkg, f) }
	findings = slices.DeleteFunc(findings, func(f diag.Finding) bool { return outside(f) || doubtful(f) && !hasFinding(certain, f) })
	for _, f := range certain {
		// A declaration that is out of sight can hide a mistake, too: a default is not checked against a missing enum.
		if outside(f) || slices.Contains(partialRules, f.Rule) && !hasFinding(findings, f) {
			findings = append(findings, f)
		}
	}
	return findings
}

// hasFinding ignores positions, since an editor's buffer may have moved the line.
func hasFinding(findings []diag.Finding, f diag.Finding) bool {
	return slices.ContainsFunc(findings, func(other diag.Finding) bool { return other.Rule == f.Rule && other.Message == f.Message })
}

func inPackage(pkg *load.Package, f diag.Finding) bool {
	return filepath.Dir(f.Pos.Filename) == pkg.Dir
}

func hasSource(pkg *load.Package, other *types.Package) bool {
	names := other.Scope().Names()
	return len(names) == 0 || slices.ContainsFunc(names, func(name string) bool {
		_, err := os.Stat(pkg.Fset.Position(other.Scope().Lookup(name).Pos()).Filename)
		return err == nil
	})
}

// reachesOtherModule reports whether arguments have a type whose comment counts only if it is in the workspace.
func reachesOtherModule(pkg *load.Package, tools *model.Package) (found bool) {
	seen := map[*model.Def]bool{}
	for _, tool := range tools.Tools {
		tool.Args.Walk(seen, func(t *model.Type) {
			if named, ok := t.Go.(interface{ Obj() *types.TypeName }); ok {
				found = found || !pkg.IsOwn(named.Obj().Pkg()) && !pkg.IsStandard(named.Obj().Pkg())
			}
		})
	}
	return found
}

// tagsFor returns the tags that a constraint asks for, since a driver does not say which it was given.
func tagsFor(expr constraint.Expr) []string {
	switch expr := expr.(type) {
	case *constraint.TagExpr:
		return []string{expr.Tag}
	case *constraint.AndExpr:
		return append(tagsFor(expr.X), tagsFor(expr.Y)...)
	case *constraint.OrExpr:
		return tagsFor(expr.X)
	}
	return nil
}
