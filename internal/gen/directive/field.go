package directive

import (
	"go/ast"
	"go/token"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/rt/suggest"
)

// WithField adds the directive that a field directive holds to those that the same field has been given.
// The directive is written in file. After a mistake, the set is as it was.
func (s Set) WithField(outer *Directive, scope ConstantScope, fset *token.FileSet, file *ast.File, report *diag.List) Set {
	line := outer.Words[1]
	name := strings.Fields(line.Text)[0]
	spec, elsewhere := lookup(name, OnField)
	if spec == nil {
		refuseOnField(name, elsewhere, line.Pos, report)
		return s
	}
	args := strings.TrimSpace(line.Text[len(name):])
	parsed := ast.Directive{Args: args, ArgsPos: file.FileStart + token.Pos(line.Pos.Offset+len(line.Text)-len(args))}
	p, d := parser{scope: scope, fset: fset, site: OnField, report: report, set: s}, &Directive{Name: spec.Name, Pos: line.Pos}
	if p.split(d, spec, parsed) {
		p.add(d, spec)
	}
	return p.set
}

func refuseOnField(name string, elsewhere Site, pos token.Position, report *diag.List) {
	if elsewhere != 0 {
		report.Addf(pos, diag.MisplacedDirective, "%s%s is not allowed on a field", Prefix, name).Hintf("move it to a %s", orList(elsewhere))
		return
	}
	f := report.Addf(pos, diag.UnknownDirective, "unknown directive %s", name).Hintf("run `toolgen help directives` for the list")
	if near := suggest.Nearest(name[strings.LastIndex(name, ":")+1:], names()); near != nil {
		f.Hintf("did you mean %s?", strings.Join(near, " or "))
	}
}
