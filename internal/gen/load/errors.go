package load

import (
	"go/token"
	"go/types"
	"strings"
)

// ErrorsIn returns the type checker's complaints about the source between two positions.
func (p *Program) ErrorsIn(from, to token.Pos) (found []types.Error) {
	var lead types.Error
	for _, err := range p.typeErrors {
		// An indented one, such as "other declaration of X", is a further place for the one before.
		if !strings.HasPrefix(err.Msg, "\t") {
			lead = err
		}
		if from <= err.Pos && err.Pos < to {
			found = append(found, lead)
		}
	}
	return found
}

// CompileError returns the type checker's complaint that best explains an invalid type at pos.
func (p *Program) CompileError(pos token.Position) (token.Position, string) {
	var failedImport string
	best, message := token.Position{}, ""
	for _, err := range p.typeErrors {
		at := p.Fset.Position(err.Pos)
		switch {
		case at.Filename != pos.Filename || err.Soft || strings.HasPrefix(err.Msg, "\t"):
		case at.Line == pos.Line:
			return at, err.Msg
		case strings.HasPrefix(err.Msg, "could not import"):
			failedImport = err.Msg
		case at.Line > pos.Line && (message == "" || at.Line < best.Line):
			best, message = at, err.Msg
		}
	}
	switch {
	case failedImport != "":
		return pos, failedImport
	case message != "":
		return best, message
	}
	for _, err := range p.typeErrors {
		if strings.HasPrefix(err.Msg, "invalid recursive type") { // A cycle of aliases leaves no name to follow.
			return p.Fset.Position(err.Pos), err.Msg
		}
	}
	return pos, "its type is invalid"
}
