package shape

import (
	"cmp"
	"slices"
)

// Property is a field as JSON has it.
type Property struct {
	Name  string
	Type  *Type
	Index []int // as reflect has it

	Required, Nullable  bool
	OmitEmpty, OmitZero bool
	BehindPointer       bool   // it is promoted from an embedded pointer
	Secret              bool   // its field is, or a struct that it is promoted from
	Default             string // JSON

	tagged, injected bool
}

// NullIsAbsent reports whether null is a way to leave the property out.
func (p *Property) NullIsAbsent() bool { return !p.Required && !p.Nullable && !p.ReadsNull() }

// ReadsNull reports whether the type's UnmarshalJSON is given null.
func (p *Property) ReadsNull() bool {
	if p.Type.Kind == JSON && (p.Nullable || p.Type.Types() == nil) {
		return true
	}
	return !p.Nullable && p.Type.Wire().Kind == JSON && slices.Contains(p.Type.Wire().Types(), "null")
}

func (f *field) property() string { return cmp.Or(f.name, f.goName) }

// properties applies the rules that encoding/json documents: of the fields with one name,
// the shallowest wins, then the tagged one, and a tie hides them all.
func properties(def *Def) (visible []*Property) {
	all := promoted(def, nil, false, false)
	for _, p := range all {
		beaten := slices.ContainsFunc(all, func(rival *Property) bool {
			order := cmp.Compare(len(rival.Index), len(p.Index))
			return rival != p && rival.Name == p.Name && (order < 0 || order == 0 && (rival.tagged || !p.tagged))
		})
		if !beaten {
			visible = append(visible, p)
		}
	}
	return visible
}

func promoted(def *Def, index []int, behindPointer, secret bool) (all []*Property) {
	for i, f := range def.fields {
		index := append(slices.Clone(index), i)
		if f.hidden {
			continue
		}
		if f.embedded && f.name == "" {
			all = append(all, promoted(f.t.Wire().Def, index, behindPointer || f.t.Kind == Pointer, secret || f.t.SecretOnWire())...)
			continue
		}
		p := &Property{
			Name: f.property(), Type: f.t, Index: index, Nullable: f.has("nullable"), BehindPointer: behindPointer, tagged: f.name != "",
			OmitEmpty: slices.Contains(f.options, "omitempty"), OmitZero: slices.Contains(f.options, "omitzero"),
		}
		p.Secret, p.injected = secret || f.has("secret"), f.injection != nil
		p.Nullable = p.Nullable || f.t.Kind == Wrapper || f.t.Kind == Any && slices.Contains(f.t.Types(), "null")
		p.Default, _ = f.directive("default")
		pointer := f.t.Kind == Pointer || f.t.Kind == SQLNull || f.t.Kind == Wrapper || f.t.Decode != nil && f.t.Elem.Kind == Slice
		optional := pointer || behindPointer || p.OmitEmpty || p.OmitZero || p.Default != "" || f.has("optional")
		p.Required = !optional || f.has("required")
		all = append(all, p)
	}
	return all
}
