package compat

import (
	"slices"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

func (c *comparer) objectSteps(p pair) []step {
	var steps []step
	seen := map[string]bool{}
	for _, name := range slices.Concat(p.before.names, p.after.names, p.before.required, p.after.required) {
		if !seen[name] {
			seen[name] = true
			steps = append(steps, c.propertySteps(p, name)...)
		}
	}

	switch wasClosed, isClosed := p.before.closed(), p.after.closed(); {
	case wasClosed && !isClosed:
		// Like any new property, these do not disturb the reader of an output.
		steps = append(steps, step{text: "additional properties now allowed"})
	case isClosed && !wasClosed:
		steps = append(steps, step{text: "additional properties no longer allowed", breaking: !c.output})
	case !isClosed:
		steps = append(steps, step{at: segment{marker: "[*]"}, before: p.before.rest.orAnything(), after: p.after.rest.orAnything()})
	}

	if p.before.keys != nil || p.after.keys != nil {
		steps = append(steps, step{
			at:     segment{marker: " (keys)"},
			before: p.before.keys.orAnything().only(jsontree.String),
			after:  p.after.keys.orAnything().only(jsontree.String),
		})
	}
	return steps
}

func (c *comparer) propertySteps(p pair, name string) []step {
	var steps []step
	at := segment{property: true, name: name}
	note := func(text string, breaking bool) {
		steps = append(steps, step{at: at, text: text, breaking: breaking})
	}
	before, after := p.before.properties[name], p.after.properties[name]
	wasRequired, isRequired := p.before.requires(name), p.after.requires(name)
	nullIsAbsent := !c.output && after != nil && !isRequired
	staysOptional := before != nil && !wasRequired && !isRequired

	switch {
	case before != nil && after == nil:
		if c.output || p.after.closed() {
			note("property removed", true)
			return steps
		}
		note("property no longer declared, and read as an additional property", false)
		after = p.after.rest.orAnything()
	case before == nil && after != nil:
		if isRequired {
			note("required property added", !c.output && !wasRequired)
			wasRequired = true // It has just been said.
		} else {
			steps = append(steps, step{at: at, text: "optional property added", fillsDefault: after.wording["default"] != nil})
		}
		if !p.before.closed() {
			before = p.before.rest.orAnything()
		}
	}

	switch {
	case isRequired && !wasRequired:
		note("changed from optional to required", !c.output)
	case wasRequired && !isRequired:
		note("changed from required to optional", c.output)
	}
	if c.baseVersion > 0 && nullIsAbsent && before != nil {
		steps = append(steps, c.nullSteps(at, before, after, staysOptional)...)
	}
	if c.baseVersion > 0 && !c.output && staysOptional {
		steps = append(steps, absenceSteps(at, before, after, p.after.properties[name] != nil)...)
	}
	if before != nil && after != nil {
		steps = append(steps, step{at: at, before: before, after: after, nullIsAbsent: nullIsAbsent})
	}
	return steps
}
