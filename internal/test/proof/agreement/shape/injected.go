package shape

import (
	"fmt"
	"slices"
	"strings"
)

// Injection is one inject directive.
type Injection struct {
	Name   string // what its function tells fixture.Watcher
	Type   *Type  // what that returns
	OfType bool   // the directive is on the type, so the value stays in results
}

// injectedField returns a field that has the directive, or whose type has.
func (b *builder) injectedField() *field {
	if len(b.injectedTypes) > 0 && b.chance(30) {
		return b.fieldOf(pick(b.Rand, b.injectedTypes...))
	}
	in := &Injection{Name: b.fresh("Inject"), Type: new(*b.anyType(1)), OfType: b.chance(60)}
	if in.OfType {
		in.Type.pending = append(slices.Clone(in.Type.pending), directive{"inject", in.Name})
		b.injectedTypes = append(b.injectedTypes, in)
	}
	in.Type = b.name(in.Type)
	results, end := "(v "+in.Type.Go+")", "v"
	if b.chance(50) {
		results, end = "(v "+in.Type.Go+", _ error)", "v, nil"
	}
	fmt.Fprintf(b.source, "func %s(context.Context) %s { fixture.Watcher.Inject(%[1]q, &v); return %[3]s }\n", in.Name, results, end)
	return b.fieldOf(in)
}

func (b *builder) fieldOf(in *Injection) *field {
	f := b.newField(in.Type)
	if f.injection = in; !in.OfType {
		f.hidden, f.extra = true, []directive{{"inject", in.Name}}
	} else if in.Type.Kind != Pointer && b.chance(30) {
		f.t = pointerTo(in.Type)
	}
	return f
}

// injectedInto declares a struct with injected fields. Only another such struct holds it, and by value.
func (b *builder) injectedInto(depth int) *Type {
	fields := b.fields(depth, false)
	add := func(f *field) { fields = slices.Insert(fields, b.IntN(len(fields)+1), f) }
	for range 1 + b.IntN(2) {
		add(b.injectedField())
	}
	if depth > 1 && b.chance(60) {
		f := b.newField(pick(b.Rand, b.foreignInjected...))
		if b.chance(65) {
			f.t = b.injectedInto(depth - 2)
		}
		if b.chance(50) {
			f = &field{goName: strings.TrimPrefix(f.t.Go, "other."), t: f.t, embedded: true}
		}
		add(f)
	}
	return b.declareAs(structOf(fields), b.fresh("H"), "")
}
