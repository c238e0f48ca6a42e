package pattern

import (
	"errors"
	"regexp/syntax"
)

// Why a construct is refused.
const (
	notGo   = "is not supported by Go's regexp"
	notECMA = "is not valid in ECMA-262"
	differs = "has different meanings in Go and ECMA-262"
)

const useValidate = "check that in a Validate method instead"

// refuse describes the construct of some kind that is spelt text.
func refuse(kind, text, why, wayOut string) error {
	return errors.New(kind + " `" + text + "` " + why + "; " + wayOut)
}

// explain adds a way out to an error from Go's parser.
func explain(err error) error {
	e, ok := errors.AsType[*syntax.Error](err)
	if !ok {
		return err
	}
	wayOut := "correct it, or put a backslash before punctuation that stands for itself"
	switch e.Code {
	case syntax.ErrInvalidRepeatSize:
		wayOut = "put the smaller count first, and keep counts, and the product of nested ones, to 1000; use maxLength for more"
	case syntax.ErrInvalidRepeatOp:
		wayOut = "drop the second quantifier, or put the first in a (?:…) group"
	case syntax.ErrInvalidCharRange:
		wayOut = `put the lower character first, or write \- for a hyphen`
	case syntax.ErrInvalidNamedCapture:
		wayOut = "use only ASCII letters, digits and _ in a group's name"
	case syntax.ErrLarge, syntax.ErrNestingDepth:
		return errors.New(e.Code.String() + "; simplify it, or " + useValidate)
	case syntax.ErrTrailingBackslash:
		return errors.New(e.Code.String() + `; write \\ for a backslash`)
	}
	return errors.New(e.Code.String() + ": `" + e.Expr + "`; " + wayOut)
}
