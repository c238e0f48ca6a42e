// Package analyzer offers toolgen's directive checks and lint rules to go vet, and to any other go/analysis driver.
package analyzer

import (
	"go/ast"
	"go/token"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/lint"
	"github.com/toolgen/toolgen/internal/gen/load"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/resolve"
)

// Analyzer reports the mistakes that stop toolgen from generating, and missing or weak descriptions.
// With its flag "warnings" set, it reports the other lint rules too. A diagnostic's category is the name of its rule.
var Analyzer = &analysis.Analyzer{
	Name: "toolgen",
	Doc: `check //tool: directives and descriptions

It reports the mistakes that stop toolgen from generating, and missing or weak
descriptions, and suggests fixes for stray spaces and misspelt directives.
With -warnings it runs the other lint rules too. Stale files are left to
"toolgen check".`,
	Run: run,
	// A stale generated file is meant not to compile, so that is the usual state of a package in an editor.
	RunDespiteErrors: true,
}

// warnings is off by default: a driver fails on any diagnostic, and a new lint rule must fail nobody's build.
var warnings bool

func init() { Analyzer.Flags.BoolVar(&warnings, "warnings", false, "report lint warnings too") }

func run(pass *analysis.Pass) (any, error) {
	if !slices.ContainsFunc(pass.Files, func(file *ast.File) bool { return hasDirectives(pass.Fset, file) }) ||
		slices.ContainsFunc(pass.Files, hasSyntaxErrors) {
		return nil, nil
	}
	pkg := packageOf(pass)
	tools, findings := examine(pkg)
	findings = confirm(pkg, tools, findings)
	if warnings {
		findings = append(findings, examineBodies(pkg, tools)...)
	}
	for _, f := range findings {
		// The driver has a better message for a type error.
		if f.Rule != diag.Compile || len(pass.TypeErrors) == 0 {
			pass.Report(diagnostic(pass, tools, f))
		}
	}
	return nil, nil
}

func examine(pkg *load.Package) (*model.Package, []diag.Finding) {
	var report diag.List
	tools := resolve.Package(pkg, &report)
	if warnings {
		tools.ApproveWhenTypes = pkg.ApproveWhenTypes()
		lint.All(tools, &report)
		return tools, report.Sorted()
	}
	lint.Descriptions(tools, &report)
	return tools, slices.DeleteFunc(report.Sorted(), func(f diag.Finding) bool { return f.Severity != diag.Error })
}

// hasDirectives reports whether any comment is a directive, or nearly one.
func hasDirectives(fset *token.FileSet, file *ast.File) bool {
	var report diag.List
	directive.Parse(fset, 0, &report, file.Comments...) // At no site, each of them is an error.
	return report.Errors() > 0
}

// hasSyntaxErrors is for editors, which pass on half-typed code. Its comments may attach to anything.
func hasSyntaxErrors(file *ast.File) bool {
	for node := range ast.Preorder(file) {
		switch node.(type) {
		case *ast.BadDecl, *ast.BadExpr:
			return true
		}
	}
	return false
}
