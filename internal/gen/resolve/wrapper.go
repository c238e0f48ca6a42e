package resolve

import (
	"go/types"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/scan"
)

// addWrapper takes a wrapper directive on the package clause.
func (r *typeResolver) addWrapper(s scan.Setting) {
	fits := func(t *types.Named) bool { return t.TypeParams().Len() == 1 || model.Held(t) != nil }
	r.wrappers = append(r.wrappers, r.listedTypes(s, fits, "has neither one type parameter nor a method Get() (T, bool)",
		"name the wrapper without type arguments; for another type with JSON methods, put //tool:type on the field")...)
}

func (r *typeResolver) isWrapper(name *types.TypeName) bool {
	return slices.Contains(r.wrappers, name) || r.directivesOf(name).Has(directive.Wrapper)
}

// wrapper resolves a type that holds a T, null or nothing. It returns nil for any other.
func (r *typeResolver) wrapper(goType types.Type, u use) *model.Type {
	named, ok := goType.(*types.Named)
	if !ok || u.key {
		return nil
	}
	t, held := &model.Type{Kind: model.Wrapper, Go: goType}, model.Held(goType)
	if named.TypeArgs().Len() == 1 {
		held = named.TypeArgs().At(0)
	}
	switch {
	case held == nil:
		return nil
	case isNamed(goType, "github.com/oapi-codegen/nullable", "Nullable"):
		if r.isDeclaredJSON(goType, u) {
			return nil
		}
		t.Methods = model.Accessors
	case !r.isWrapper(named.Obj()):
		return nil
	case r.usesSetters(goType, held):
		t.Methods, u.keywords = model.Setters, r.withOgenFormat(named, held, u.keywords)
		t.RefusesNull = !model.HasMethod(goType, "SetToNull", "() ")
		t.NeverAbsent = !t.RefusesNull && !model.HasMethod(goType, "IsSet", "() bool")
	case r.marshalerKind(goType, r.direction, false) == model.JSON:
		r.checkPlatformMethods(goType)
		t.Methods = r.methodsOf(goType)
	case r.direction == results:
		return nil // As encoding/json would, write its structure.
	default:
		return r.unsupported(goType, "is a wrapper, and has no UnmarshalJSON method", "give it one, or the methods Get() (T, bool) and SetTo(T); or remove //tool:wrapper")
	}
	if !model.Nameable(held, r.Types) {
		return r.unsupported(goType, "holds a type that this package cannot name", "export that type, or "+hideHint)
	}
	if t = r.holding(t, held, u); t.Kind == model.Wrapper && t.Methods != model.Accessors && t.Methods != model.Setters {
		r.checkWrapped(t)
	}
	return t
}

// usesSetters reports whether a wrapper's value is set and got directly. JSON methods come first, since they may
// check something, except those of ogen, which only some of its wrappers have.
func (r *typeResolver) usesSetters(wrapper, held types.Type) bool {
	hasJSON := r.methodKind(wrapper, arguments, false) == model.JSON || r.methodKind(wrapper, results, false) == model.JSON
	return hasGetter(wrapper, held) && model.HasSetter(wrapper) && (!hasJSON || model.IsOgen(wrapper))
}

// holding gives a nullable struct or a wrapper its Elem.
func (r *typeResolver) holding(t *model.Type, held types.Type, u use) *model.Type {
	if r.isExpanding(t.Go) {
		return r.unsupported(t.Go, "is recursive", "put the recursion inside a struct")
	}
	defer r.expand(t.Go)()
	t.Elem = r.typeOf(held, u)
	return t
}

// checkWrapped refuses a wrapper whose methods, which use encoding/json, would not treat its value as its schema says.
func (r *typeResolver) checkWrapped(wrapper *model.Type) {
	at, path, way := r.at, strings.Join(r.path, " → "), r.direction
	r.deferred = append(r.deferred, func() {
		wrapper.Elem.Walk(map[*model.Def]bool{}, func(t *model.Type) {
			if why := r.jsonDifference(t, way); why != "" && r.firstReport(at, "wrapper") {
				r.report.Addf(at, diag.UnsupportedType, "%s: the methods of %s leave its value to encoding/json, which %s", path, r.spell(wrapper.Go), why).
					Hintf("use a pointer, or oapi-codegen's Nullable, which can hold any type; or give the value's type marshal methods")
			}
			t.NilIsNull = way == results && (t.Kind == model.Slice || t.Kind == model.Map || t.Kind == model.Bytes || t.Kind == model.Recursive)
		})
	})
}

// jsonDifference returns how encoding/json differs from toolgen on t itself, or "".
func (r *typeResolver) jsonDifference(t *model.Type, way direction) string {
	var agrees bool
	switch t.Kind {
	case model.Invalid, model.String, model.Bool, model.Int, model.Float, model.Bytes, model.Quoted, model.JSON, model.Any,
		model.Pointer, model.Array, model.Map, model.Recursive:
		agrees = true
	case model.Wrapper:
		agrees = t.Methods != model.Setters || model.IsOgen(t.Go) && r.ogenDifference(t) == ""
	case model.Slice: // Keywords make a list of what would be base64, and encoding/json reads both.
		agrees = way == arguments || t.Elem.Kind != model.Int || !types.Identical(t.Elem.Go.Underlying(), types.Typ[types.Uint8])
	case model.Text:
		agrees = !isNamed(t.Go, "math/big", "Int")
	case model.WellKnown:
		agrees = t.Scalar.Standard
	case model.Nullable:
		agrees = r.marshalerKind(t.Go, way, false) == model.JSON
	case model.Struct:
		return r.structDifference(t)
	}
	if agrees {
		return ""
	}
	return "gives " + r.spell(t.Go) + " another JSON representation"
}

func (r *typeResolver) structDifference(t *model.Type) string {
	if len(t.Def.Hidden) > 0 {
		return "does not hide the field " + t.Def.Hidden[0].Name + " of " + r.spell(t.Go)
	}
	return r.namingDifference(t)
}

// namingDifference returns how encoding/json differs from toolgen on which properties a struct has, or "".
func (r *typeResolver) namingDifference(t *model.Type) string {
	switch {
	case r.protobuf && model.IsMessage(t.Go), slices.ContainsFunc(t.Def.Fields, func(f *model.Field) bool { return f.Proto != nil }):
		return "treats " + r.spell(t.Go) + " as a plain struct, not as a protobuf message"
	case t.Def.Selected:
		return "ignores //tool:resultFields"
	}
	for _, f := range t.Def.Fields {
		name, _, _ := strings.Cut(reflect.StructTag(f.Tag).Get("json"), ",")
		if !isValidName(name) {
			name = f.Selector[strings.LastIndex(f.Selector, ".")+1:]
		}
		if name != f.Name {
			return "calls the property " + f.Name + " " + strconv.Quote(name)
		}
	}
	return ""
}
