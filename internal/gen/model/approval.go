package model

import (
	"go/token"
	"go/types"
	"slices"
	"strings"
)

// BoundValue is an injected value, or a field of one, that an approval is bound to.
type BoundValue struct {
	Name     string   // its key in Pending.Bound
	Selector string   // from the arguments
	Pointers []string // the selectors of the pointers on the way to it
	Type     *Type    // as a result has it
}

// Preview is the function of a preview directive.
type Preview struct {
	Func       types.Object
	OnReceiver bool    // it is a method of the tool's receiver
	Form       Form    // how it takes the arguments
	Params     []Param // those that it takes, if that is Plain
	Spreads    bool    // the last of them is variadic
	Fails      bool    // it returns an error too
	Pos        token.Position
}

// PreviewedInjections returns the injected values that the tool's preview function is given. A secret one stays zero.
func (t *Tool) PreviewedInjections() []Injection {
	return slices.DeleteFunc(slices.Clone(t.Injections), func(injection Injection) bool {
		param, _, _ := strings.Cut(injection.Selector, ".")
		isTaken := slices.ContainsFunc(t.Preview.Params, func(p Param) bool { return p.Field == param })
		return injection.Secret || t.Preview.Form == NoArguments || t.Preview.Form == Plain && !isTaken
	})
}
