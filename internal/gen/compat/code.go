package compat

import (
	"fmt"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/lock"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

// codeSteps compares what a lock file says of the Go code behind two shapes.
func (c *comparer) codeSteps(p pair) []step {
	steps := slices.Concat(
		c.functionSteps(p, lock.Decoder, false, ", which may refuse values that were accepted"),
		c.functionSteps(p, lock.Encoder, true, ", which may encode it in another way"),
		c.functionSteps(p, lock.Validate, true, ", which may refuse values that were accepted"),
		c.functionSteps(p, lock.EnumFrom, true, ", which may refuse values that were accepted"),
		c.goTypeSteps(p), c.injectSteps(p), omitSteps(p), selectionSteps(p), c.oneofSteps(p), omitValueSteps(p), c.zeroSteps(p),
	)
	before, after := p.before.code[lock.Value], p.after.code[lock.Value]
	if lost := without(before, after); len(lost) > 0 {
		steps = append(steps, step{text: listValues(lost) + " removed from the enum", breaking: true})
	}
	if gained := without(after, before); len(gained) > 0 {
		steps = append(steps, step{text: listValues(gained) + " added to the enum"})
	}
	return steps
}

// functionSteps compares the functions under a keyword. What a new one does cannot be known, so it is always breaking.
func (c *comparer) functionSteps(p pair, keyword string, lossBreaks bool, risk string) (steps []step) {
	before, after := p.before.code[keyword], p.after.code[keyword]
	gained := without(after, before)
	for _, lost := range without(before, after) {
		if i := slices.IndexFunc(gained, func(v *jsontree.Value) bool { return c.same(lost.Text, v.Text) }); i >= 0 {
			steps = append(steps, step{text: fmt.Sprintf("%s %s renamed to %s", keyword, lost.Text, gained[i].Text)})
			gained = slices.Delete(gained, i, i+1)
		} else {
			steps = append(steps, step{text: fmt.Sprintf("%s %s removed", keyword, lost.Text), breaking: lossBreaks})
		}
	}
	for _, v := range gained {
		steps = append(steps, step{text: fmt.Sprintf("%s %s added%s", keyword, v.Text, risk), breaking: true})
	}
	return steps
}

func (c *comparer) injectSteps(p pair) (steps []step) {
	add := func(field *jsontree.Value, breaking bool, format string, args ...any) {
		steps = append(steps, step{at: segment{property: true, name: field.Text}, text: fmt.Sprintf(format, args...), breaking: breaking})
	}
	before, after := p.before.code[lock.Inject], p.after.code[lock.Inject]
	gained := without(after, before)
	for _, lost := range without(before, after) {
		field, function := lost.Items[0], lost.Items[1].Text
		i := slices.IndexFunc(gained, func(v *jsontree.Value) bool { return v.Items[0].Text == field.Text })
		if i < 0 && !p.gains(field.Text) {
			i = slices.IndexFunc(gained, func(v *jsontree.Value) bool { return c.same(function, v.Items[1].Text) })
		}
		if i < 0 {
			add(field, true, "inject %s removed", function)
			continue
		}
		switch now := gained[i].Items; {
		case now[0].Text != field.Text:
			add(field, false, "injected field renamed to %s", quoteName(now[0].Text))
		case c.same(function, now[1].Text):
			add(field, false, "inject %s renamed to %s", function, now[1].Text)
		default:
			add(field, true, "inject changed from %s to %s", function, now[1].Text)
		}
		gained = slices.Delete(gained, i, i+1)
	}
	for _, v := range gained {
		add(v.Items[0], false, "inject %s added", v.Items[1].Text)
	}
	return steps
}

func omitSteps(p pair) (steps []step) {
	before, after := p.before.code[lock.Omit], p.after.code[lock.Omit]
	hidden := slices.Clone(after)
	for _, injection := range p.after.code[lock.Inject] {
		hidden = append(hidden, injection.Items[0])
	}
	for _, field := range without(before, hidden) {
		s := step{at: segment{property: true, name: field.Text}, text: "omit removed", breaking: true}
		switch i := slices.IndexFunc(p.after.names, p.gains); {
		case p.gains(field.Text), !p.after.closed():
		case i >= 0: // The field may have got another name too, or be an embedded struct.
			s.text += fmt.Sprintf(", and the new property %s may be that field", quoteName(p.after.names[i]))
		default:
			s.text, s.breaking = "omitted field removed", false
		}
		steps = append(steps, s)
	}
	for _, field := range without(after, before) {
		steps = append(steps, step{at: segment{property: true, name: field.Text}, text: "omit added"})
	}
	return steps
}

// omitValueSteps finds the constants that omit kept out of an enum, and that a model may now send.
func omitValueSteps(p pair) []step {
	freed := without(p.before.code[lock.OmitValue], p.before.enum) // Another constant may have had the same value.
	if p.after.enum != nil {
		freed = without(freed, without(freed, p.after.enum))
	}
	if len(freed) == 0 {
		return nil
	}
	return []step{{text: "omit removed from " + listValues(freed), breaking: true}}
}

// zeroSteps finds a zero value that passed in spite of the schema, and now does not.
func (c *comparer) zeroSteps(p pair) []step {
	lost := without(p.before.code[lock.AlsoAccepts], p.after.code[lock.AlsoAccepts])
	if len(lost) == 0 || c.compatible(pair{&shape{kind: p.after.kind, enum: lost, code: p.after.code}, p.after}) {
		return nil
	}
	return []step{{text: listValues(lost) + " is no longer accepted", breaking: true}}
}

// selectionSteps finds the properties that resultFields kept from the model, and no longer does.
func selectionSteps(p pair) (steps []step) {
	for _, name := range p.before.code[lock.Unselected] {
		if p.gains(name.Text) {
			steps = append(steps, step{at: segment{property: true, name: name.Text}, text: "no longer left out by resultFields", breaking: true})
		}
	}
	return steps
}

// oneofSteps finds the properties that now exclude each other, or no longer do. The name of a oneof does not matter.
func (c *comparer) oneofSteps(p pair) (steps []step) {
	compare := func(with, other *shape, format string, breaking bool) {
		members, others := with.oneofs(), other.oneofs()
		kept := slices.DeleteFunc(slices.Clone(with.names), func(name string) bool { return members[name] == "" || other.properties[name] == nil })
		for i, name := range kept {
			differs := func(earlier string) bool {
				return members[earlier] == members[name] && (others[name] == "" || others[earlier] != others[name])
			}
			if at := slices.IndexFunc(kept[:i], differs); at >= 0 {
				steps = append(steps, step{at: segment{property: true, name: name}, text: fmt.Sprintf(format, quoteName(kept[at])), breaking: breaking})
			}
		}
	}
	compare(p.after, p.before, "now in a oneof with %s", !c.output)
	compare(p.before, p.after, "no longer in a oneof with %s", c.output)
	return steps
}

// oneofs maps each property that is in a oneof to its name.
func (s *shape) oneofs() map[string]string {
	oneofs := map[string]string{}
	for _, member := range s.code[lock.Oneof] {
		oneofs[member.Items[0].Text] = member.Items[1].Text
	}
	return oneofs
}

// gains reports whether a property is new.
func (p pair) gains(name string) bool {
	return p.after.properties[name] != nil && p.before.properties[name] == nil
}

// absenceSteps finds the changes to what a call means that leaves an optional property out, or sends null for it.
func absenceSteps(at segment, before, after *schema, stillDeclared bool) []step {
	was, is := before.wording["default"], after.wording["default"]
	wasNullable, isNullable := before.count(jsontree.Null) > 0, after.count(jsontree.Null) > 0
	switch {
	case canonical(was) != canonical(is):
		return []step{{at: at, text: describeChange("default", was, is), breaking: true}}
	case !stillDeclared && !isNullable:
		return []step{{at: at, text: "null, which meant absent, is now refused", breaking: true}}
	case wasNullable == isNullable || is == nil || is.Kind == jsontree.Null:
		return nil
	case isNullable:
		return []step{{at: at, text: "null no longer gives the default", breaking: true}}
	}
	return []step{{at: at, text: "null now gives the default", breaking: true}}
}
