package resolve

import (
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/naming"
)

// constantName is a constant's name in snake case, less a leading type name.
func constantName(c *types.Const, typeName string) string {
	name := naming.Snake(c.Name())
	return strings.TrimPrefix(name, naming.Snake(typeName)+"_")
}

// constants returns the values that the constants of t give it, in source order.
func (r *constraints) constants(t *model.Type) (values []model.EnumValue) {
	name := declaredName(types.Unalias(t.Go))
	if name == nil {
		return nil
	}
	for _, c := range r.Constants(name) {
		value := model.EnumValue{Const: c, Value: c.Val()}
		switch kind := c.Val().Kind(); {
		case kind == constant.Unknown:
			leave := r.enter(c.Name(), r.position(c.Pos()))
			r.doesNotCompile(types.Typ[types.Invalid])
			leave()
			continue
		case t.Kind == model.NamedInt:
			value.Text = constantName(c, name.Name())
		case kind == constant.String && t.Is("string"):
			value.Text = constant.StringVal(c.Val())
		case kind == constant.Int && !t.Is("string"):
			value.Text = c.Val().ExactString()
		case kind == constant.Float && !t.Is("string"):
			value.Text = model.ShortestFloat(c)
		}
		if value.Text != "" {
			value.Comment = r.comment(&t.ConstantUse, c, value.Text)
			values = append(values, value)
		}
	}
	return values
}

// offered returns the values of an enum that lists none: not those with an omit directive, nor unexported
// constants beside exported ones. A second name for a value adds nothing.
func (r *constraints) offered(values []model.EnumValue) []model.EnumValue {
	values = slices.DeleteFunc(slices.Clone(values), func(v model.EnumValue) bool { return r.isOmitted(v.Const) })
	if slices.ContainsFunc(values, func(v model.EnumValue) bool { return v.Const.Exported() }) {
		values = slices.DeleteFunc(values, func(v model.EnumValue) bool { return !v.Const.Exported() })
	}
	return firstNames(values)
}

func (r *constraints) isOmitted(c *types.Const) bool { return r.directivesOf(c).Has(directive.Omit) }

// omitted returns the text of the values that have an omit directive.
func (r *constraints) omitted(values []model.EnumValue) (texts []string) {
	for _, value := range values {
		if r.isOmitted(value.Const) {
			texts = append(texts, value.Text)
		}
	}
	return texts
}

// firstNames keeps the first constant that has each value.
func firstNames(values []model.EnumValue) (first []model.EnumValue) {
	for _, value := range values {
		if !slices.ContainsFunc(first, func(v model.EnumValue) bool { return constant.Compare(v.Value, token.EQL, value.Value) }) {
			first = append(first, value)
		}
	}
	return first
}
