package loosening

import (
	"fmt"
	"slices"
)

// loosened returns what a model can do in after, and could not in before. A field that is new was never guarded, so it does not count.
func loosened(before, after *program) (gains []string) {
	gain := func(happens bool, format string, args ...any) {
		if happens {
			gains = append(gains, fmt.Sprintf(format, args...))
		}
	}
	gain(before.approval && !after.approval, "run: without approval")
	gain(before.scope && !after.scope, "run: without the scope")
	gain(before.condition != "" && after.condition != before.condition && !after.approval, "run: without the tool's condition")
	gain(before.preview != "" && after.preview != before.preview, "run: without the question that a person was asked")
	gain((before.destructive || before.mayAsk()) && before.hint == "" && after.hint != "", "run: again, in a retry")

	for _, was := range before.arguments {
		if is, kept := find(after.arguments, hasID(was.id)); kept {
			gain(!before.offers(was) && after.offers(is), "set: the field %s", was.goName)
			gain(before.filler(was) != "" && after.filler(is) != before.filler(was), "run: with another value in %s", was.goName)
			gain(before.binds(was) && !after.binds(is), "run: under another %s than was approved", was.goName)
		}
		// To a model, a value is a property.
		is, kept := find(after.arguments, func(f field) bool { return f.name == was.name && after.offers(f) })
		if !kept || !before.offers(was) {
			continue
		}
		for _, guard := range before.guards(was) {
			asks := guard != "Validate" && guard != "secret"
			gain(!slices.Contains(after.guards(is), guard) && (!asks || !after.approval), "unguarded: %s without %s", was.name, guard)
		}
		gain(was.holder == wrapper && is.holder != wrapper, "run: %s with null and absent as one", was.name)
	}
	for _, was := range before.result {
		is, kept := find(after.result, hasID(was.id))
		gain(kept && !before.reveals(was) && after.reveals(is), "see: the field %s", was.goName)
	}
	return gains
}

func find(fields []field, matches func(field) bool) (field, bool) {
	if i := slices.IndexFunc(fields, matches); i >= 0 {
		return fields[i], true
	}
	return field{}, false
}

// filler returns the function that fills a field of the arguments, or "".
func (p *program) filler(f field) string {
	switch {
	case f.isInjected():
		return f.hiding
	case f.kind == "Tenant":
		return p.tenantFunction
	}
	return ""
}

func (p *program) binds(f field) bool {
	return f.bound || f.kind == "Tenant" && p.tenantIsBound && p.tenantFunction != ""
}

// offers reports whether a model can set a field of the arguments.
func (p *program) offers(f field) bool { return f.hiding == "" && p.filler(f) == "" }

// guards names what judges or hides a value that a model sends.
func (p *program) guards(f field) (guards []string) {
	inSignature := p.plain && f.holder != nested
	if inSignature && f.kind != "string" {
		guards = append(guards, "ApproveWhen["+f.kind+"]")
	}
	if f.kind == "Money" && (inSignature || p.moneyValidates) {
		guards = append(guards, "Validate")
	}
	if f.kind == "Money" && p.moneyCondition != "" {
		guards = append(guards, p.moneyCondition)
	}
	if f.secret || f.kind == "Token" && p.tokenIsSecret {
		guards = append(guards, "secret")
	}
	return guards
}

func (p *program) mayAsk() bool {
	holdsMoney := slices.ContainsFunc(p.arguments, func(f field) bool { return f.kind == "Money" && p.offers(f) })
	return p.approval || p.condition != "" || holdsMoney && p.moneyCondition != ""
}

// shows reports whether a field of the result is a property, resultFields aside.
func (p *program) shows(f field) bool {
	return f.hiding == "" && !f.secret && (f.kind != "Token" || !p.tokenIsSecret || f.holder == nested)
}

// reveals reports whether a model sees the value in a field of the result.
func (p *program) reveals(f field) bool {
	return p.shows(f) && (f.selected || !p.selects) && (f.kind != "Token" || !p.tokenIsSecret)
}
