package loosening

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func (p *program) newField() field {
	p.made++
	name := fmt.Sprint("F", p.made)
	return field{id: p.made, goName: name, name: strings.ToLower(name), kind: "string", holder: pointer}
}

func randomHiding(r *rand.Rand) string { return pick(r, "", "", "omit", "dash", "User", "Admin") }

func randomProgram(r *rand.Rand) *program {
	oneIn := func(n int) bool { return r.IntN(n) == 0 }
	p := &program{
		plain: oneIn(3), approval: oneIn(5), scope: oneIn(2), destructive: oneIn(3), moneyValidates: oneIn(2), tokenIsSecret: !oneIn(3),
		moneyCondition: pick(r, "", "Large"), tenantFunction: pick(r, "", "Own", "Own"), tenantIsBound: oneIn(2), preview: pick(r, "", "Ask"),
	}
	p.wasPlain = p.plain
	if !p.plain {
		p.condition = pick(r, "", "", "Odd")
	}
	p.arguments, p.result = []field{p.newField(), p.newField()}, []field{p.newField(), p.newField()}
	for _, fields := range [][]field{p.arguments, p.result} {
		for i := range fields {
			for f, done := &fields[i], false; !done; done = p.valid() {
				f.kind, f.holder, f.hiding, f.secret = pick(r, kinds...), pick(r, holders...), randomHiding(r), oneIn(6)
				if f.bound = false; f.isInjected() {
					f.kind, f.holder, f.bound = "string", itself, oneIn(2)
				}
			}
		}
	}
	if p.result[0].selected = true; oneIn(2) {
		p.selects = p.shows(p.result[0])
	}
	return p
}

// target is where a change is made. Both changes share it, since one can hide another only nearby.
type target struct {
	*program
	r      *rand.Rand
	fields *[]field
	a, b   *field
}

var changes = map[string]func(target){
	"approval":    func(t target) { t.approval = !t.approval },
	"scope":       func(t target) { t.scope = !t.scope },
	"destructive": func(t target) { t.destructive = !t.destructive },
	"hint":        func(t target) { t.hint = pick(t.r, "readOnly", "idempotent") },
	"condition":   func(t target) { t.condition = pick(t.r, "", "Odd", "Rare") },
	"preview":     func(t target) { t.preview = pick(t.r, "", "Ask", "Tell") },
	"form":        func(t target) { t.plain = !t.plain },

	"validate on a type":     func(t target) { t.moneyValidates = !t.moneyValidates },
	"approvalWhen on a type": func(t target) { t.moneyCondition = pick(t.r, "", "Large", "Huge") },
	"secret on a type":       func(t target) { t.tokenIsSecret = !t.tokenIsSecret },
	"bound on a type":        func(t target) { t.tenantIsBound = !t.tenantIsBound },
	"inject on a type":       func(t target) { t.tenantFunction = pick(t.r, "", "Own", "Other") },

	"resultFields": func(t target) { t.selects = !t.selects },
	"selection":    func(t target) { t.a.selected = !t.a.selected && t.selects },
	"hiding":       func(t target) { t.a.hiding = randomHiding(t.r) },
	"secret":       func(t target) { t.a.secret = !t.a.secret },
	"bound":        func(t target) { t.a.bound = !t.a.bound },
	"kind":         func(t target) { t.a.kind = pick(t.r, kinds...) },
	"holder":       func(t target) { t.a.holder = pick(t.r, holders...) },
	"JSON name":    func(t target) { t.a.name += "x" },
	"Go name":      func(t target) { t.a.goName += "y" },
	"both names":   func(t target) { t.a.name, t.a.goName = t.a.name+"z", t.a.goName+"z" },

	"swap hiding": func(t target) { t.a.hiding, t.b.hiding = t.b.hiding, t.a.hiding },
	"swap bound":  func(t target) { t.a.bound, t.b.bound = t.b.bound, t.a.bound },
	"swap kinds":  func(t target) { t.a.kind, t.b.kind = t.b.kind, t.a.kind },
	"swap JSON names": func(t target) {
		if !t.wasPlain { // A parameter has no other name to be followed by.
			t.a.name, t.b.name = t.b.name, t.a.name
		}
	},
	"new field":    func(t target) { *t.fields = append(*t.fields, t.newField()) },
	"delete field": func(t target) { *t.fields = slices.DeleteFunc(*t.fields, hasID(t.b.id)) },
	"hiding moves to a new field": func(t target) {
		heir := t.newField()
		if t.a.hiding != "" {
			heir.hiding, heir.holder, t.a.hiding, t.a.holder = t.a.hiding, itself, "", pointer
			heir.bound, t.a.bound = t.a.bound, false
			*t.fields = append(*t.fields, heir)
		}
	},
}

// change returns p after one of the named changes, and its name. Each gives a valid program, and a different one.
func change(r *rand.Rand, p *program, names []string, inResult bool) (*program, string) {
	for {
		t := target{program: p.clone(), r: r}
		if t.fields = &t.arguments; inResult {
			t.fields = &t.result
		}
		i := r.IntN(len(*t.fields))
		t.a, t.b = &(*t.fields)[i], &(*t.fields)[(i+1)%len(*t.fields)]
		name := pick(r, names...)
		changes[name](t)
		if t.valid() && t.source(0) != p.source(0) {
			return t.program, name
		}
	}
}

func hasID(id int) func(field) bool { return func(f field) bool { return f.id == id } }
