package analyzer

import (
	"context"

	"github.com/toolgen/toolgen/internal/gen/bodies"
	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/load"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/resolve"
)

// examineBodies runs the rules that read code. A driver shows no other package's
// bodies, so if a tool calls into one of the module's, the files on disk are loaded.
func examineBodies(pkg *load.Package, tools *model.Package) []diag.Finding {
	var partial diag.List
	if bodies.Check(pkg, tools, &partial) {
		return partial.Sorted()
	}
	loaded, err := load.Load(context.Background(), load.Config{Dir: pkg.Dir, Tags: tagsFor(tools.Constraint)}, nil)
	if err != nil {
		return partial.Sorted()
	}
	var whole diag.List
	tools = resolve.Package(loaded[0], new(diag.List))
	tools.ApproveWhenTypes = loaded[0].ApproveWhenTypes()
	bodies.Check(loaded[0], tools, &whole)
	return whole.Sorted()
}
