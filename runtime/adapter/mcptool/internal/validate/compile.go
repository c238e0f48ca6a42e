package validate

import (
	"errors"
	"net/url"
	"reflect"
	"slices"
	"strconv"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolgen/toolgen/internal/wire"
)

const documentURL = "mcp:///schema"

// compile makes a validator in which every subschema is a [node].
func compile(document any, done <-chan struct{}) (*validator, error) {
	size, huge := measure(document)
	if huge {
		return nil, errors.New("a number " + hugeNumber)
	}
	v := &validator{patterns: map[string]*regexp{}, listed: map[string]bool{}, remembers: true}
	var invalid error
	if err := v.run(size, done, func() { invalid = v.compile(document) }); err != nil {
		return nil, err
	}
	if invalid != nil {
		const longest = 1000
		return nil, errors.New(wire.BothEnds(invalid.Error(), longest))
	}
	return v, nil
}

func (v *validator) compile(document any) error {
	s := survey{budget: &v.budget, nullable: map[string]bool{}, targets: map[string]bool{}}
	s.walk(document, documentURL+"#", nil)

	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft2020)
	compiler.UseLoader(nil) // The default reads local files.
	compiler.UseRegexpEngine(v.compilePattern)
	if err := compiler.AddResource(documentURL, document); err != nil {
		return err
	}
	root, err := compiler.Compile(documentURL)
	if err != nil {
		return err
	}
	queue := []*jsonschema.Schema{root}
	for _, location := range s.anchored {
		// Only a $dynamicRef may lead there. One that fails is in no schema's place.
		if schema, err := compiler.Compile(location); err == nil {
			queue = append(queue, schema)
		}
	}
	var all []*node
	for ; len(queue) > 0; queue = queue[1:] {
		if schema := queue[0]; len(schema.Extensions) == 0 {
			n := v.newNode(schema, s.nullable[schema.Location])
			all, queue = append(all, n), append(append(queue, n.inPlace()...), n.within()...)
		}
	}
	v.root, v.entry = nodeOf(root), root
	v.link(all)
	leaveUndecidedToServer(all)
	return nil
}

// newNode moves the keywords of schema into a node, which becomes its only keyword.
func (v *validator) newNode(schema *jsonschema.Schema, nullable bool) *node {
	n := &node{Schema: new(*schema), applied: new(*schema), entry: schema, validator: v, nullable: nullable}
	// The private fields stay, since dynamic references are resolved by them.
	for _, field := range reflect.ValueOf(schema).Elem().Fields() {
		if field.CanSet() {
			field.SetZero()
		}
	}
	schema.DraftVersion, schema.Location = n.DraftVersion, n.Location
	schema.DynamicAnchor, schema.RecursiveAnchor = n.DynamicAnchor, n.RecursiveAnchor
	schema.Extensions = []jsonschema.SchemaExt{n}

	n.weigh()
	n.compareByKey()
	if n.Format != nil && n.Format.Name == "regex" {
		n.applied.Format = nil // Any text passes compilePattern.
	}
	for name := range n.Properties {
		v.listed[name] = true
	}
	if n.UnevaluatedProperties != nil || n.UnevaluatedItems != nil || n.DynamicRef != nil || n.RecursiveRef != nil {
		v.remembers = false
	}
	return n
}

// link notes where references lead. A dynamic one may lead to any schema with its anchor.
func (v *validator) link(all []*node) {
	for _, n := range all {
		n.next = nodes(n.inPlace()...)
		if n.Ref != nil {
			nodeOf(n.Ref).shared = true
		}
		if n.DynamicRef == nil && n.RecursiveRef == nil {
			continue
		}
		v.spend(len(all) / 16)
		for _, other := range all {
			if n.RecursiveRef != nil && other.RecursiveAnchor ||
				n.DynamicRef != nil && other.DynamicAnchor != "" && other.DynamicAnchor == n.DynamicRef.Anchor {
				n.next = append(n.next, other)
			}
		}
	}
}

// survey reads a document before the compiler does. That has no place to count its steps, so they are counted here.
type survey struct {
	*budget
	nullable map[string]bool // by location
	anchored []string        // the locations that have a $dynamicAnchor

	schemas int             // the values so far that may be one
	targets map[string]bool // each different reference, $id and anchor
}

func (s *survey) walk(value any, location string, path []string) {
	s.spend(1 + len(path)*(len(location)+len(path))/(2*bytesPerStep))
	walk := func(name string, inner any) {
		s.walk(inner, location+"/"+url.PathEscape(wire.EscapePointer(name)), append(path, name))
	}
	switch value := value.(type) {
	case bool:
		s.addSchema(location)
	case map[string]any:
		s.addSchema(location)
		if value["nullable"] == true {
			s.nullable[location] = true
		}
		if _, ok := value["$dynamicAnchor"].(string); ok {
			s.anchored = append(s.anchored, location)
			s.addTarget(location)
		}
		for name, member := range value {
			if target, ok := member.(string); ok && slices.Contains([]string{"$ref", "$dynamicRef", "$recursiveRef", "$id", "id"}, name) {
				s.addTarget(target)
			}
			walk(name, member)
		}
	case []any:
		if mustBeUnique(path) {
			s.spend(comparisons(value))
		}
		for i, item := range value {
			walk(strconv.Itoa(i), item)
		}
	}
}

// The compiler looks for each schema among all the others, and may copy its list of them for each target.
const schemasPerTargetStep = 16

func (s *survey) addSchema(location string) {
	s.schemas++
	s.spend(s.schemas*(bytesPerStep+len(location))/(bytesPerStep*bytesPerStep) + len(s.targets)/schemasPerTargetStep)
}

func (s *survey) addTarget(target string) {
	if !s.targets[target] {
		s.targets[target] = true
		s.spend(s.schemas / schemasPerTargetStep)
	}
}

// mustBeUnique reports whether a metaschema may ask uniqueItems of the list at path.
func mustBeUnique(path []string) bool {
	last := len(path) - 1
	return last >= 0 && slices.Contains([]string{"enum", "type", "required"}, path[last]) ||
		last >= 1 && slices.Contains([]string{"dependencies", "dependentRequired"}, path[last-1])
}

// comparisons counts the steps of comparing every pair of a list's arrays and objects, whose hashes can all be made to collide.
func comparisons(list []any) int {
	containers, size := 0, 0
	for _, item := range list {
		if _, ok := identity(item); ok {
			itemSize, _ := measure(item)
			containers, size = containers+1, size+itemSize
		}
	}
	return containers * (size / 8)
}
