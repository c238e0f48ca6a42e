package validate

import (
	"errors"
	"maps"
	"math/big"
	"reflect"
	"slices"
	"unsafe"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// node is one subschema. The validator knows it as an extension, and so comes through Validate whenever it applies one.
type node struct {
	*jsonschema.Schema                    // as it was written
	applied            *jsonschema.Schema // the keywords that are left to the validator
	entry              *jsonschema.Schema // what other schemas point to; its only keyword is this node
	validator          *validator

	next     []*node // those that it may apply to the same value
	nullable bool    // OpenAPI's way to admit null
	shared   bool    // a $ref leads here
	weight   int     // the steps that its own lists and numbers take

	refusesNull, takesAnyObject answer
}

func nodeOf(schema *jsonschema.Schema) *node { return schema.Extensions[0].(*node) }

// nodes skips nil.
func nodes(schemas ...*jsonschema.Schema) (found []*node) {
	for _, schema := range present(schemas) {
		found = append(found, nodeOf(schema))
	}
	return found
}

func present(lists ...[]*jsonschema.Schema) []*jsonschema.Schema {
	return slices.DeleteFunc(slices.Concat(lists...), func(schema *jsonschema.Schema) bool { return schema == nil })
}

// schemasIn reads a keyword that may hold a schema, a list of them, or something else.
func schemasIn(keyword any) []*jsonschema.Schema {
	if schema, ok := keyword.(*jsonschema.Schema); ok {
		return []*jsonschema.Schema{schema}
	}
	list, _ := keyword.([]*jsonschema.Schema)
	return list
}

// conjuncts returns the schemas that apply wherever n does.
func (n *node) conjuncts() []*jsonschema.Schema { return present(n.AllOf, schemasIn(n.Ref)) }

// describing returns the schemas that may say more of what n's value is.
func (n *node) describing() []*jsonschema.Schema {
	found := present(n.conjuncts(), n.AnyOf, n.OneOf, []*jsonschema.Schema{n.If, n.Then, n.Else})
	for _, name := range slices.Sorted(maps.Keys(n.DependentSchemas)) {
		found = append(found, n.DependentSchemas[name])
	}
	for _, name := range slices.Sorted(maps.Keys(n.Dependencies)) {
		found = append(found, schemasIn(n.Dependencies[name])...)
	}
	return found
}

// inPlace returns the schemas that n applies to its own value.
func (n *node) inPlace() []*jsonschema.Schema {
	found := present(n.describing(), []*jsonschema.Schema{n.Not, n.RecursiveRef})
	if n.DynamicRef != nil {
		found = append(found, n.DynamicRef.Ref)
	}
	return found
}

// within returns the schemas that n applies to members, keys and items.
func (n *node) within() []*jsonschema.Schema {
	return present(slices.Collect(maps.Values(n.Properties)), slices.Collect(maps.Values(n.PatternProperties)),
		schemasIn(n.AdditionalProperties), schemasIn(n.Items), schemasIn(n.AdditionalItems), n.PrefixItems,
		[]*jsonschema.Schema{n.PropertyNames, n.UnevaluatedProperties, n.Items2020, n.Contains, n.UnevaluatedItems})
}

func (n *node) weigh() {
	names := slices.Clone(n.Required)
	for name, others := range n.DependentRequired {
		names = append(append(names, name), others...)
	}
	for name, dependency := range n.Dependencies {
		others, _ := dependency.([]string)
		names = append(append(names, name), others...)
	}
	size := 0
	for _, name := range slices.AppendSeq(names, maps.Keys(n.DependentSchemas)) {
		size += bytesPerStep/8 + len(name)
	}
	n.weight = 1 + size/bytesPerStep
	for _, number := range []*big.Rat{n.Minimum, n.Maximum, n.ExclusiveMinimum, n.ExclusiveMaximum, n.MultipleOf} {
		if number != nil {
			n.weight += 1 + (number.Num().BitLen()+number.Denom().BitLen())/32
		}
	}
}

// A step costs more under many open schemas, since the validator searches those, and copies the path into each error.
const (
	deepest       = 2000
	levelsPerStep = 32
)

// verdictKey is one schema, and one array or object.
type verdictKey struct {
	node  *node
	value unsafe.Pointer
}

// identity tells one array or object from another.
func identity(value any) (unsafe.Pointer, bool) {
	switch typed := value.(type) {
	case map[string]any:
		return reflect.ValueOf(value).UnsafePointer(), true
	case []any:
		return reflect.ValueOf(value).UnsafePointer(), len(typed) > 0
	}
	return nil, false
}

// Validate implements [jsonschema.SchemaExt].
func (n *node) Validate(ctx *jsonschema.ValidatorContext, value any) {
	v := n.validator
	if v.depth == deepest {
		panic(stopped{errTooCostly})
	}
	steps := n.weight + stepsOver(value)
	if text, ok := value.(string); ok && n.applied.Format != nil {
		steps += len(text) / 16
	}
	v.spend(steps * (1 + v.depth/levelsPerStep))
	if value == nil && n.nullable {
		return
	}

	// Every branch of a recursive union comes to the same values, and would double the work at each level.
	pointer, isContainer := identity(value)
	key, remember := verdictKey{n, pointer}, isContainer && n.shared && v.remembers
	invalid, known := v.verdicts[key]
	if !known {
		v.depth++
		invalid, _ = errors.AsType[*jsonschema.ValidationError](ctx.Validate(n.applied, value, nil))
		v.depth--
		// Under "not" and the like, an error says nothing of its cause.
		if invalid == nil || invalid.ErrorKind != nil {
			if remember {
				v.verdicts[key] = invalid
			}
			n.noteNulls(value, len(ctx.ValueLocation()), invalid)
		}
	}
	if invalid != nil {
		ctx.AddErr(invalid)
	}
}
