package compat

import (
	"fmt"
	"slices"
	"strings"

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
		c.guardSteps(p), c.goTypeSteps(p), c.hiddenSteps(p), c.oneofSteps(p), omitValueSteps(p), c.zeroSteps(p),
	)
	return append(steps, valueSteps(p.before.code[lock.Value], p.after.code[lock.Value], true)...)
}

// functionSteps compares the functions under a keyword. What a new one does cannot be known, so it is always breaking.
func (c *comparer) functionSteps(p pair, keyword string, lossBreaks bool, risk string) (steps []step) {
	before, after := p.before.code[keyword], p.after.code[keyword]
	gained := without(after, before)
	for _, lost := range without(before, after) {
		if now, found := take(&gained, func(v *jsontree.Value) bool { return c.tool.Same(lost.Text, v.Text) }); found {
			steps = append(steps, step{text: fmt.Sprintf("%s %s renamed to %s", keyword, lost.Text, now.Text)})
		} else {
			steps = append(steps, step{text: fmt.Sprintf("%s %s removed", keyword, lost.Text), breaking: lossBreaks})
		}
	}
	for _, v := range gained {
		steps = append(steps, step{text: fmt.Sprintf("%s %s added%s", keyword, v.Text, risk), breaking: true})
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

// oneofSteps finds the properties that now exclude each other, or no longer do. The name of a oneof does not matter.
func (c *comparer) oneofSteps(p pair) (steps []step) {
	compare := func(with, other *shape, format string, breaking bool) {
		members, others := pairs(with.code[lock.Oneof]), pairs(other.code[lock.Oneof])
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

// nullSteps finds a property that could tell null from absent and now cannot, or the reverse. It is optional now.
func (c *comparer) nullSteps(at segment, before, after *schema, wasOptional bool) []step {
	switch was, is := c.readsNull(before), c.readsNull(after); {
	case was && !is:
		return []step{{at: at, text: "null is no longer told apart from absent", breaking: true}}
	case is && !was && wasOptional:
		return []step{{at: at, text: "null no longer means absent", breaking: true}}
	}
	return nil
}

func (c *comparer) readsNull(s *schema) bool {
	return slices.ContainsFunc(s.variants, func(v variant) bool {
		if c.baseVersion > 1 {
			return v.code[lock.ReadsNull] != nil
		}
		// Version 1 does not say, but it shows a wrapper or raw JSON.
		unmarshals := func(decoder *jsontree.Value) bool { return strings.HasSuffix(decoder.Text, ".UnmarshalJSON") }
		return s.count(jsontree.Null) > 0 && (v.goType() == lock.RawJSON || slices.ContainsFunc(v.code[lock.Decoder], unmarshals))
	})
}
