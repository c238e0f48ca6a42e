package analyzer

import (
	"fmt"
	"go/token"

	"golang.org/x/tools/go/analysis"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/model"
)

func diagnostic(pass *analysis.Pass, tools *model.Package, f diag.Finding) analysis.Diagnostic {
	d := analysis.Diagnostic{Pos: posOf(pass, f.Pos), Category: string(f.Rule), Message: f.Message}
	if f.Hint != "" {
		d.Message += "; " + f.Hint
	}
	d.Message += fmt.Sprintf(" [%s]", f.Rule)
	switch {
	case !d.Pos.IsValid():
		// A driver takes only places in the package, so the message carries the real one.
		d.Pos, d.Message = anchor(pass, tools), fmt.Sprintf("a tool of this package reaches %s: %s", f.Pos, d.Message)
	case f.Fix != nil:
		d.End = d.Pos + token.Pos(f.Fix.Length)
		d.SuggestedFixes = []analysis.SuggestedFix{{
			Message:   "Write " + f.Fix.Text,
			TextEdits: []analysis.TextEdit{{Pos: d.Pos, End: d.End, NewText: []byte(f.Fix.Text)}},
		}}
	}
	return d
}

// posOf finds a position in the package's files. It goes by offset, since a //line comment changes all else.
func posOf(pass *analysis.Pass, position token.Position) token.Pos {
	for _, file := range pass.Files {
		if pos := file.FileStart + token.Pos(position.Offset); pos <= file.FileEnd && pass.Fset.Position(pos) == position {
			return pos
		}
	}
	return token.NoPos
}

// anchor is where to show what lies in another package: at the package clause above the first tool.
func anchor(pass *analysis.Pass, tools *model.Package) token.Pos {
	for _, file := range pass.Files {
		if len(tools.Tools) > 0 && pass.Fset.Position(file.Package).Filename == tools.Tools[0].Pos.Filename {
			return file.Package
		}
	}
	return pass.Files[0].Package
}
