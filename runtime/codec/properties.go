package codec

import (
	"slices"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/wire"
)

// A deployment may add properties to the outermost object, and fix the values of others. The JSON that
// is shown has the added ones and not the fixed ones; the JSON that a tool reads has it the other way round.

// outerRules is a tool's own rules for the outermost object, with those changes.
type outerRules struct {
	own         *ObjectRules
	sent, fixed ObjectRules             // the properties that the model may send, and the others
	fixedJSON   string                  // an object with the values of the latter
	added       map[string]*StringRules // by name
}

// hasProperties reports whether the next object is the outermost one, of a tool with added or fixed properties.
func (r *Reader) hasProperties() bool { return r.options.Properties != nil && r.depth == 0 }

// withoutProperties runs read as for a tool with none.
func (r *Reader) withoutProperties(read func()) {
	properties := r.options.Properties
	r.options.Properties = nil
	read()
	r.options.Properties = properties
}

func outerRulesOf(changes *wire.Properties, own *ObjectRules) *outerRules {
	if known, _ := changes.Rules.Load().(*outerRules); known != nil && known.own == own {
		return known
	}
	rules := newOuterRules(changes, own)
	changes.Rules.Store(rules)
	return rules
}

func newOuterRules(changes *wire.Properties, own *ObjectRules) *outerRules {
	rules, all := &outerRules{own: own, added: map[string]*StringRules{}}, slices.Clone(own.Properties)
	for _, p := range changes.Added {
		all = append(all, Property{Name: p.Name, Required: p.Default == "", Default: p.Default, isAdded: true})
		if rules.added[p.Name] = new(StringRules); p.Values != nil {
			rules.added[p.Name].EnumFrom = p.Source()
		}
	}
	values := jsontree.NewObject()
	for _, p := range all {
		if value := fixedValue(changes, p.Name); value != nil {
			rules.fixed.Properties = append(rules.fixed.Properties, p)
			values.Set(p.Name, value)
		} else {
			rules.sent.Properties = append(rules.sent.Properties, p)
		}
	}
	// To fix one choice of a protobuf oneof is to rule the others out.
	rules.sent.Properties = slices.DeleteFunc(rules.sent.Properties, func(p Property) bool {
		return p.Oneof != "" && slices.ContainsFunc(rules.fixed.Properties, func(f Property) bool { return f.Oneof == p.Oneof })
	})
	rules.sent.HasOneof, rules.fixed.HasOneof, rules.fixedJSON = own.HasOneof, own.HasOneof, values.String()
	return rules
}

func fixedValue(changes *wire.Properties, name string) *jsontree.Value {
	for _, p := range changes.Fixed {
		if p.Name == name {
			value, _ := jsontree.Parse(p.JSON)
			return value
		}
	}
	return nil
}

// outerObject is Object where hasProperties is true.
func (r *Reader) outerObject(own *ObjectRules, readOwn func(name string)) {
	rules, added := outerRulesOf(r.options.Properties, own), 0
	read := func(name string) {
		if rules.added[name] == nil {
			readOwn(name)
		} else if r.addedValue(rules, name); !r.filling {
			added++
		}
	}
	r.withoutProperties(func() {
		r.Object(&rules.sent, read)
		sent := r.properties
		r.readFixed(rules, read)
		r.properties += sent - added // minProperties and maxProperties are about the tool's own.
	})
}

func (r *Reader) addedValue(rules *outerRules, name string) {
	problems := r.problems
	if value := r.String(rules.added[name]); r.problems == problems {
		r.notes = append(r.notes, note{Note: wire.Note{Message: value}, kind: addedNote})
	}
}

func (r *Reader) readFixed(rules *outerRules, read func(name string)) {
	first := len(r.notes)
	r.exactly(func() { r.within(rules.fixedJSON, func() { r.Object(&rules.fixed, read) }) })
	for i := first; i < len(r.notes); i++ {
		if r.notes[i].kind == problemNote { // An enumFrom function may not give this caller the value.
			r.notes[i].Message += "; the server has fixed this value, so no call can change it"
		}
	}
}

// outerMembers reads the added and fixed properties of an object whose other members may be anything.
type outerMembers struct {
	*outerRules
	states []presence
	start  int
}

func (r *Reader) outerMembers() *outerMembers {
	rules := outerRulesOf(r.options.Properties, &noProperties)
	return &outerMembers{rules, make([]presence, len(rules.sent.Properties)), r.pos}
}

// take reads the rest of a member, and reports true, if its key is any spelling of an added or fixed property.
func (m *outerMembers) take(r *Reader, key string, before checkpoint) bool {
	read := func(name string) { r.addedValue(m.outerRules, name) }
	switch {
	case r.broken:
		return false
	case slices.ContainsFunc(r.options.Properties.Fixed, func(p wire.FixedProperty) bool { return wire.SameName(p.Name, key) }):
		r.problem("unknown property; leave it out")
		r.skip(lax)
		r.underSent(before.notes, key)
	case slices.ContainsFunc(m.sent.Properties, func(p Property) bool { return wire.SameName(p.Name, key) }):
		r.rewind(before)
		if i := r.otherMember(m.sent.Properties, m.states, new(tag), new(int), read); i >= 0 {
			m.states[i] = present
			read(m.sent.Properties[i].Name)
			r.under(before.notes, m.sent.Properties[i].Name)
		}
	default:
		return false
	}
	return true
}

// complete is for when the object has closed.
func (m *outerMembers) complete(r *Reader) {
	if r.broken {
		return
	}
	read := func(name string) { r.addedValue(m.outerRules, name) }
	r.complete(m.sent.Properties, m.sent.makeIndex().needed, m.states, m.start, read)
	r.withoutProperties(func() { r.readFixed(m.outerRules, read) })
}

// forTool turns the valid JSON that is shown into that which the tool reads.
func (r *Reader) forTool(shown string) string {
	object := r.tree(shown)
	for _, p := range r.options.Properties.Fixed {
		object.Set(p.Name, fixedValue(r.options.Properties, p.Name))
	}
	for _, p := range r.options.Properties.Added {
		object.Delete(p.Name)
	}
	return object.String()
}

// revisedAsShown undoes forTool, on JSON that has been revised since.
func (r *Reader) revisedAsShown(revised, shown string) string {
	object, sent := r.tree(revised), r.tree(shown)
	for _, p := range r.options.Properties.Fixed {
		object.Delete(p.Name)
	}
	for _, p := range r.options.Properties.Added {
		if value := sent.Get(p.Name); value != nil {
			object.Set(p.Name, value)
		}
	}
	return object.String()
}

func (r *Reader) tree(object string) *jsontree.Value {
	r.spend(len(object))
	tree, err := jsontree.Parse(object)
	if err != nil { // It is JSON, so only its depth can be at fault.
		r.stop(&wire.Report{}, "the arguments are nested too deeply")
	}
	return tree
}
