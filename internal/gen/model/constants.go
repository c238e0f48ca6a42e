package model

import (
	"go/token"
	"go/types"
	"slices"
)

// ConstantUse is what the directives and the description of a tool, or of one use of a type, do with Go constants.
type ConstantUse struct {
	Constants    []*types.Const // those whose values they hold
	LiteralNames []LiteralName
}

// LiteralName is text that seems meant to stand for a value, and is taken as it is written.
type LiteralName struct {
	Pos           token.Position
	Message, Hint string
}

// Add appends what another declaration does. Copies of u do not change.
func (u *ConstantUse) Add(other ConstantUse) {
	u.Constants, u.LiteralNames = slices.Concat(u.Constants, other.Constants), slices.Concat(u.LiteralNames, other.LiteralNames)
}

// AllConstants returns the constants whose values are in a tool's definition, each once.
func (t *Tool) AllConstants() (all []*types.Const) {
	add := func(constants []*types.Const) {
		for _, c := range constants {
			if !slices.ContainsFunc(all, func(other *types.Const) bool { return SameObject(other, c) }) {
				all = append(all, c)
			}
		}
	}
	add(t.Constants)
	for _, root := range []*Type{t.Args, t.Result} {
		if root != nil {
			root.Walk(map[*Def]bool{}, func(inner *Type) { add(inner.Constants) })
		}
	}
	return all
}
