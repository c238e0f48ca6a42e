package resolve

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/wellknown"
)

// Messages and enums of protoc-gen-go, as protojson has them. They are recognized by their generated declarations.

// protobufType returns nil for a type that a protobuf directive does not change.
func (r *typeResolver) protobufType(written types.Type, layers []layer, u use) *model.Type {
	goType := types.Unalias(written)
	if !r.protobuf {
		if model.IsMessage(goType) && r.marshalerKind(goType, r.direction, false) == model.Invalid {
			r.warnOfPlainMessage(goType)
		}
		return nil
	}
	switch row := wellknown.LookupProtobuf(goType); {
	case row != nil && row.Field == "":
		return r.wellKnownScalar(row.Scalar, goType, u)
	case row != nil:
		field, _, _ := types.LookupFieldOrMethod(goType, true, nil, row.Field)
		defer r.setInMessage(true)()
		return &model.Type{Kind: model.Nullable, Go: goType, ValueField: row.Field, NeverNull: true, Elem: r.typeOf(field.Type(), u)}
	case wellknown.IsProtobufAny(goType):
		return r.unsupported(written, "holds a message whose type is known only at run time",
			"leave it out with //tool:field TYPE.FIELD omit or //tool:resultFields, or give it a JSON representation with //tool:codec")
	case model.IsMessage(goType):
		s, _ := goType.Underlying().(*types.Struct)
		return r.structure(written, s, layers, u)
	case model.IsProtoEnum(goType):
		return r.protoEnum(goType, u)
	case r.inMessage:
		return r.protoScalar(goType, u)
	}
	return nil
}

func (r *typeResolver) setInMessage(in bool) (restore func()) {
	was := r.inMessage
	r.inMessage = in
	return func() { r.inMessage = was }
}

const protobufHint = "put //tool:protobuf on the package clause"

func (r *typeResolver) warnOfPlainMessage(t types.Type) {
	r.warnOfProtobuf(t, "is a protobuf message, and is encoded as encoding/json would and not as protojson does", protobufHint)
}

// warnOfProtobuf warns once for each tool, whose nolint silences it.
func (r *typeResolver) warnOfProtobuf(t types.Type, why, hint string) {
	if !r.checkOnly && !slices.Contains(r.toolNolint, diag.ProtobufMessage) && r.firstReport(token.Position{}, r.path[0]+hint) {
		r.report.Addf(r.at, diag.ProtobufMessage, "%s: %s %s", strings.Join(r.path, " → "), r.spell(t), why).Hintf("%s", hint)
	}
}

// warnOfProtovalidate finds a message in a tool's arguments whose .proto file imports protovalidate's rules.
// The rules are in its descriptor, and only that library can run them.
func (r *typeResolver) warnOfProtovalidate(t *model.Tool) {
	importsRules := func(spec *ast.ImportSpec) bool { return strings.HasSuffix(spec.Path.Value, `/buf/validate"`) }
	t.Args.Walk(map[*model.Def]bool{}, func(inner *model.Type) {
		for _, m := range r.membersOf(inner.Def) {
			if isMessageState(m.Var) && m.decl != nil && slices.ContainsFunc(m.decl.File.AST.Imports, importsRules) &&
				!slices.Contains(t.Nolint, diag.UnenforcedRule) && r.firstReport(t.Pos, "protovalidate") {
				r.report.Warnf(t.Pos, diag.UnenforcedRule, "%s takes a %s, whose .proto file has protovalidate's rules, which are neither shown nor enforced",
					t.Func.Name(), r.spell(m.declarer(inner.Go))).
					Hintf("state them with //tool:field, or call protovalidate.Validate in a Validate() error method; then add //tool:nolint %s to the tool", diag.UnenforcedRule)
			}
		}
	})
}

func (r *typeResolver) protoScalar(goType types.Type, u use) *model.Type {
	switch {
	case goType == types.Typ[types.Float32]:
		return r.wellKnownScalar(wellknown.ProtoFloat32, goType, u)
	case goType == types.Typ[types.Float64]:
		return r.wellKnownScalar(wellknown.ProtoFloat64, goType, u)
	case types.Identical(goType, types.NewSlice(types.Typ[types.Byte])):
		return r.wellKnownScalar(wellknown.ProtoBytes, goType, u)
	case goType == types.Typ[types.Bool] && u.key:
		return r.quoted(&model.Type{Kind: model.Bool, Go: goType})
	case goType == types.Typ[types.Int64] || goType == types.Typ[types.Uint64]:
		// A schema can state bounds only on a number, which protojson reads too.
		t := r.constrain(&model.Type{Kind: model.Int, Go: goType}, u.keywords)
		if r.direction == arguments && t.Rules.Has(keyword.Numbers) {
			return t
		}
		return r.quoted(t)
	}
	return nil
}

func (r *typeResolver) protoEnum(goType types.Type, u use) *model.Type {
	name := declaredName(goType)
	t := &model.Type{Kind: model.WellKnown, Go: goType, Scalar: wellknown.ProtoEnum, Objects: map[string]types.Object{}}
	for placeholder, suffix := range map[string]string{"names": "_name", "numbers": "_value"} {
		object := r.Lookup(name.Pkg(), r.Decl(name).File, name.Name()+suffix)
		if object == nil || !model.Visible(object, r.Types) {
			return r.unsupported(goType, "is a protobuf enum whose names this package cannot reach", "declare the tool where it can import that package")
		}
		t.Objects[placeholder] = object
	}
	values, constants := r.protoEnumValues(t.Objects["numbers"]), r.Constants(name)
	for i := range values {
		if len(constants) == len(values) { // Both are in the order of the .proto file.
			values[i].Comment = commentOf(r.Decl(constants[i]))
		}
	}
	t.Rules.Enum, t.RulesName = values, name.Name()
	if d := u.keywords.Get(directive.Enum); d != nil && len(d.Words) > 0 {
		all := t.Rules.EnumTexts()
		for _, word := range d.Words {
			if !slices.Contains(all, word.Text) {
				r.report.Addf(word.Pos, diag.KeywordMisfit, "the enum value %q does not fit %s", word.Text, r.spell(goType)).
					Hintf("write some of %s", strings.Join(all, " "))
			}
		}
		t.RulesName = ""
		t.Rules.Enum = slices.DeleteFunc(values, func(v model.EnumValue) bool { return !slices.Contains(d.Texts(), v.Text) })
	}
	return r.constrain(t, u.keywords.Without(directive.Enum))
}

// protoEnumValues reads the keys of an enum's map of numbers. Its constants will not do, as their prefixes vary.
func (r *typeResolver) protoEnumValues(numbers types.Object) (values []model.EnumValue) {
	ast.Inspect(r.Decl(numbers).File.AST, func(node ast.Node) bool {
		spec, ok := node.(*ast.ValueSpec)
		if ok && spec.Names[0].Name == numbers.Name() {
			for inner := range ast.Preorder(spec) {
				if key, ok := inner.(*ast.BasicLit); ok && key.Kind == token.STRING {
					text, _ := strconv.Unquote(key.Value)
					values = append(values, model.EnumValue{Text: text})
				}
			}
		}
		return !ok && values == nil
	})
	return values
}
