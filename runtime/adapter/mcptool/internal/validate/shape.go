package validate

import (
	"slices"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// shape is the union of all the schemas that may apply at one place, whichever branches a value takes.
// It is filled in when a value is met there, since a schema may be recursive.
type shape struct {
	*budget
	schemas []*node

	properties    map[string]*shape // nil until gathered
	others, items *shape
	open          bool // some schema allows properties that it does not list
	listed        bool // some schema lists properties

	reading *reading // nil until a value is read here
}

func (v *validator) shape() *shape { return &shape{budget: &v.budget, schemas: []*node{v.root}} }

func (s *shape) closed() bool {
	s.gather()
	return s.listed && !s.open
}

func (s *shape) gather() {
	if s.properties != nil {
		return
	}
	s.properties, s.others, s.items = map[string]*shape{}, &shape{budget: s.budget}, &shape{budget: s.budget}
	s.open = s.open || slices.ContainsFunc(s.schemas, takesAnyObject)
	for _, n := range s.reach(s.schemas, (*node).describing) {
		s.add(n)
	}
}

// reach returns the nodes in start and all that they lead to, each once.
func (b *budget) reach(start []*node, next func(*node) []*jsonschema.Schema) (found []*node) {
	seen := map[*node]bool{}
	for queue := slices.Clone(start); len(queue) > 0; queue = queue[1:] {
		if n := queue[0]; !seen[n] {
			b.spend(n.weight + len(n.next))
			seen[n], found, queue = true, append(found, n), append(queue, nodes(next(n)...)...)
		}
	}
	return found
}

func (s *shape) property(name string) *shape {
	if s.spend(1 + len(name)/bytesPerStep); s.properties[name] == nil {
		s.properties[name] = &shape{budget: s.budget}
	}
	return s.properties[name]
}

func (s *shape) add(n *node) {
	for name, sub := range n.Properties {
		s.listed = true
		s.property(name).append(sub)
	}
	for _, name := range n.Required {
		s.property(name)
	}
	s.open = s.open || n.AdditionalProperties == true || n.PropertyNames != nil || n.DynamicRef != nil || n.RecursiveRef != nil
	for _, others := range nodes(append(schemasIn(n.AdditionalProperties), n.UnevaluatedProperties)...) {
		if others.Bool == nil || *others.Bool {
			s.open = true
			s.others.append(others.entry)
		}
	}
	for _, sub := range n.PatternProperties {
		s.open, s.others.open = true, true // Which schema applies depends on the key.
		s.others.append(sub)
	}
	_, isTuple := n.Items.([]*jsonschema.Schema)
	s.items.open = s.items.open || isTuple || len(n.PrefixItems) > 0 // Which schema applies depends on the position.
	s.items.append(slices.Concat(schemasIn(n.Items), n.PrefixItems, schemasIn(n.Items2020))...)
}

func (s *shape) append(schemas ...*jsonschema.Schema) {
	s.spend(len(schemas) / 4)
	s.schemas = append(s.schemas, nodes(schemas...)...)
}

// answer is what has been found out about a node.
type answer struct{ known, yes bool }

// get takes a loop of references to give the answer meanwhile.
func (a *answer) get(meanwhile bool, find func() bool) bool {
	if !a.known {
		*a = answer{true, meanwhile}
		a.yes = find()
	}
	return a.yes
}

// takesAnyObject reports whether an object can satisfy n by a branch that lists no properties.
func takesAnyObject(n *node) bool {
	return n.takesAnyObject.get(true, func() bool {
		return len(n.Properties) == 0 && n.Enum == nil && n.Const == nil && !n.rulesOut("object", func(sub *node) bool { return !takesAnyObject(sub) })
	})
}

// refusesNull reports whether null is plainly no value of n.
func refusesNull(n *node) bool {
	return n.refusesNull.get(false, func() bool {
		return !n.nullable &&
			(n.Enum != nil && !slices.Contains(n.Enum.Values, nil) || n.Const != nil && *n.Const != nil || n.rulesOut("null", refusesNull))
	})
}

// rulesOut reports whether n admits no value of a type, given which of its subschemas do not.
func (n *node) rulesOut(typeName string, refuses func(*node) bool) bool {
	allRefuse := func(union []*jsonschema.Schema) bool {
		return len(union) > 0 && !slices.ContainsFunc(nodes(union...), func(branch *node) bool { return !refuses(branch) })
	}
	return n.Bool != nil && !*n.Bool || n.Types != nil && !slices.Contains(n.Types.ToStrings(), typeName) ||
		allRefuse(n.AnyOf) || allRefuse(n.OneOf) || slices.ContainsFunc(nodes(n.conjuncts()...), refuses)
}
