package emit

import (
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/model"
)

func allOf(tests []string) string {
	if len(tests) == 1 {
		return strings.TrimSuffix(strings.TrimPrefix(tests[0], "( "), " )")
	}
	return strings.Join(tests, " && ")
}

// embeddedTests returns the conditions under which a promoted field of the struct at p exists.
func embeddedTests(field *model.Field, p place) (tests []string) {
	for _, pointer := range field.Embedded {
		tests = append(tests, p.field(pointer.Selector).expr+" != nil")
	}
	return tests
}

// presenceTests returns the conditions under which encoding/json would write a field of the struct at p.
func (e *emitter) presenceTests(field *model.Field, p place) (tests []string) {
	tests = embeddedTests(field, p)
	value, goType := p.field(field.Selector), field.Type.Go
	if field.Type.Kind == model.Nullable && !field.Type.NeverNull && (field.OmitEmpty || field.OmitZero) {
		return append(tests, value.field("Valid").expr)
	}
	if t := field.Type; t.Kind == model.Codec && t.Elem.Kind == model.Pointer && !model.IsPointerLike(goType) && (field.OmitEmpty || field.OmitZero) {
		return append(tests, strings.TrimPrefix(e.qualifier(t.Encode.Pkg())+".", ".")+t.Encode.Name()+"("+value.expr+") != nil")
	}
	if field.OmitEmpty {
		switch goType.Underlying().(type) {
		case *types.Struct:
		case *types.Slice, *types.Map, *types.Array:
			tests = append(tests, "len("+value.expr+") > 0")
		default:
			tests = append(tests, e.notZero(goType, value))
		}
	}
	switch {
	case !field.OmitZero:
	case !model.HasMethod(goType, "IsZero", "() bool"):
		tests = append(tests, e.notZero(goType, value))
	case model.IsPointerLike(goType):
		tests = slices.Concat(tests, e.notNil(field.Type, value), []string{"!" + value.expr + ".IsZero()"})
	default:
		tests = append(tests, "!"+value.expr+".IsZero()")
	}
	return slices.Compact(tests)
}

// qualifier returns the name by which the file refers to a package, or "" for its own.
func (e *emitter) qualifier(pkg *types.Package) string {
	if pkg.Path() == e.pkg.Types.Path() {
		return ""
	}
	return e.importName(pkg.Path(), pkg.Name())
}

// notNil returns the conditions under which a method can be called on the value at p. A union may hold a nil pointer.
func (e *emitter) notNil(t *model.Type, p place) []string {
	tests := []string{p.expr + " != nil"}
	if t.Kind != model.Union {
		return tests
	}
	for _, v := range t.Def.Variants {
		tests = append(tests, p.expr+" != (*"+types.TypeString(v.Type.Go, e.qualifier)+")(nil)")
	}
	return tests
}

// notZero returns the condition that the value at p is not its type's zero value.
func (e *emitter) notZero(t types.Type, p place) string {
	basic, isBasic := t.Underlying().(*types.Basic)
	switch {
	case model.CanBeNil(t) || basic == types.Typ[types.UnsafePointer]:
		return p.expr + " != nil"
	case isBasic && basic.Info()&types.IsString != 0:
		return p.expr + ` != ""`
	case isBasic && basic.Info()&types.IsBoolean != 0:
		if types.Identical(t, basic) {
			return p.expr
		}
		return "bool(" + p.expr + ")"
	case isBasic:
		return p.expr + " != 0"
	case types.Comparable(t):
		return "!" + e.imports[codecPath] + ".IsZero(" + p.expr + ")"
	}
	var terms []string
	switch under := t.Underlying().(type) {
	case *types.Struct:
		for field := range under.Fields() {
			if field.Name() != "_" {
				terms = append(terms, e.notZero(field.Type(), p.field(field.Name())))
			}
		}
	case *types.Array:
		for i := range int(under.Len()) {
			terms = append(terms, e.notZero(under.Elem(), p.index(t, strconv.Itoa(i))))
		}
	}
	if terms == nil {
		return "false"
	}
	return "( " + strings.Join(terms, " || ") + " )"
}
