package resolve

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/load"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/wellknown"
)

var methods = [2]struct{ json, text, signature, stream, streamSignature string }{
	arguments: {"UnmarshalJSON", "UnmarshalText", "([]byte) error", "UnmarshalJSONFrom", model.UnmarshalFromSignature},
	results:   {"MarshalJSON", "MarshalText", "() []byte, error", "MarshalJSONTo", model.MarshalToSignature},
}

// marshalerKind returns JSON or Text for a type that converts itself in that direction, and else Invalid.
func (r *source) marshalerKind(t types.Type, way direction, key bool) model.Kind {
	kind := r.methodKind(t, way, key)
	if kind == model.JSON && way == arguments && r.hasFields(t) {
		return model.Invalid
	}
	return kind
}

// methodKind is marshalerKind without regard to a fields directive.
func (r *source) methodKind(t types.Type, way direction, key bool) model.Kind {
	basic, _ := t.Underlying().(*types.Basic)
	switch m := methods[way]; {
	case model.IsPointerLike(t):
	case key && way == results && basic != nil && basic.Kind() == types.String: // As in encoding/json.
	case !key && (model.HasMethod(t, m.json, m.signature) || r.streams(t, way)):
		return model.JSON
	case model.HasMethod(t, m.text, m.signature):
		return model.Text
	case way == results && r.onlyAppendsText(t):
		return model.JSON
	}
	return model.Invalid
}

// streams reports whether t has MarshalJSONTo or UnmarshalJSONFrom, if only in a file that this toolchain leaves out.
func (r *source) streams(t types.Type, way direction) bool {
	m := methods[way]
	if model.HasMethod(t, m.stream, m.streamSignature) {
		return !r.IsStandard(model.Method(t, m.stream).Pkg()) || r.NeedsGo127() // json.Number has them since that release.
	}
	return r.hasIgnoredMethod(t, m.stream, map[types.Type]bool{})
}

func (r *source) hasIgnoredMethod(t types.Type, method string, seen map[types.Type]bool) bool {
	t = types.Unalias(model.Pointee(t))
	if named, ok := t.(*types.Named); ok {
		t = named.Origin() // What it embeds does not depend on its type arguments.
	}
	if seen[t] {
		return false
	}
	seen[t] = true
	if name := declaredName(t); name != nil && name.Pkg() != nil &&
		slices.ContainsFunc(r.IgnoredMethods(name.Pkg()), func(decl *ast.FuncDecl) bool {
			return decl.Name.Name == method && load.ReceiverName(decl) == name.Name()
		}) {
		return true
	}
	return slices.ContainsFunc(model.StructFields(t), func(field *types.Var) bool {
		return field.Embedded() && r.hasIgnoredMethod(field.Type(), method, seen)
	})
}

// onlyAppendsText reports whether t is a string to encoding/json through AppendText alone, which it calls since Go 1.27.
func (r *source) onlyAppendsText(t types.Type) bool {
	m := methods[results]
	return r.NeedsGo127() && model.HasMethod(t, "AppendText", "([]byte) []byte, error") &&
		!model.HasMethod(t, m.text, m.signature) && !model.HasMethod(t, m.json, m.signature) && !r.streams(t, results)
}

// isDeclaredJSON reports whether a type directive asks for the JSON methods of a nullable type that needs none.
func (r *typeResolver) isDeclaredJSON(t types.Type, u use) bool {
	row := wellknown.Lookup(t)
	return (row == nil || row.Field != "") && u.keywords.Has(directive.Type) && r.marshalerKind(t, r.direction, u.key) == model.JSON
}

// keywordsOneWay drops the keywords that are about the other direction, for a type that is not read as it is written.
func (r *typeResolver) keywordsOneWay(t types.Type, u use) directive.Set {
	in, out := r.marshalerKind(t, arguments, u.key), r.marshalerKind(t, results, u.key)
	switch {
	case in == out:
	case r.direction == arguments && out == model.JSON:
		return u.keywords.Without(directive.Type)
	case r.direction == results && out == model.JSON:
		return u.keywords.Only(directive.Type)
	case r.direction == results:
		return nil
	}
	return u.keywords
}

func (r *typeResolver) marshaler(kind model.Kind, goType types.Type, u use) *model.Type {
	// Its JSON methods take and give only a bare number, so as a string it could never pass through them.
	if isNamed(goType, "math/big", "Int") && !u.keywords.Has(directive.Type) {
		kind = model.Text
	}
	r.warnOfIdleFields(goType)
	t := &model.Type{Kind: kind, Go: goType}
	if kind == model.JSON {
		if u.key {
			return r.unsupported(goType, "has only AppendText, so it cannot be the key of a JSON object", "give it MarshalText too")
		}
		t.Methods = r.methodsOf(goType)
		if r.marshalsString(goType, u) {
			t.Types = []string{"string"}
		}
	}
	if u.key {
		u.keywords = u.keywords.Without(directive.Type)
	}
	for _, d := range r.directivesInside(goType) {
		if r.defeatedByMethods(d, u) {
			r.report.Addf(d.Pos, diag.UnsafeHiding, "//tool:%s has no effect here: %s converts itself with its own methods", d.Name, r.spell(goType)).
				Hintf("use a type without those methods, or move the field out of it%s", orMakeSecret(d, r.spell(goType)))
		}
	}
	return r.constrain(t, u.keywords)
}

// methodsOf returns how to call the JSON methods of t.
func (r *typeResolver) methodsOf(t types.Type) model.Methods {
	if m := methods[r.direction]; r.streams(t, r.direction) || !model.HasMethod(t, m.json, m.signature) {
		return model.EncodingJSON
	}
	return model.JSONMethods
}

// marshalsString reports whether a type with JSON methods is taken for a string, without a type directive.
func (r *typeResolver) marshalsString(t types.Type, u use) bool {
	m, enum := methods[r.direction], u.keywords.Get(directive.Enum)
	return model.HasMethod(t, m.json, m.signature) && model.HasMethod(t, m.text, m.signature) ||
		r.direction == results && r.onlyAppendsText(t) ||
		isInteger(t) && listsNames(enum)
}
