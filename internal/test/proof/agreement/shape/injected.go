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
	Bound  bool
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
	secrets := b.secrets
	if in.Bound = in.Type.bindable() && b.chance(50); in.Bound {
		b.secrets = false
	}
	if in.Bound && in.OfType {
		in.Type.pending = append(in.Type.pending, directive{"bound", ""})
	}
	in.Type, b.secrets = b.name(in.Type), secrets
	b.reflected = append(b.reflected, in.Type.Go)
	results, end := "(v "+in.Type.Go+")", "v"
	if b.chance(50) {
		results, end = "(v "+in.Type.Go+", _ error)", "v, nil"
	}
	fmt.Fprintf(b.source, "func %s(context.Context) %s { fixture.Watcher.Inject(%[1]q, &v); return %[3]s }\n", in.Name, results, end)
	return b.fieldOf(in)
}

// bindable reports whether all of t is in its JSON.
func (t *Type) bindable() bool {
	ok := !t.HoldsSecret() && (t.Wire().Kind != Struct || len(t.Wire().Def.Properties) > 0)
	t.Walk(map[*Type]bool{}, func(inner *Type) {
		ok = ok && (inner.Kind != Struct || len(inner.Def.Properties) == inner.Def.countFields())
	})
	return ok
}

// countFields counts those that d has or promotes.
func (d *Def) countFields() (n int) {
	for _, f := range d.Fields {
		if f.Promotes {
			n += f.Type.Wire().Def.countFields()
		} else {
			n++
		}
	}
	return n
}

func (b *builder) fieldOf(in *Injection) *field {
	f := b.newField(in.Type)
	if f.injection = in; !in.OfType {
		f.hidden, f.extra = true, []directive{{"inject", in.Name}}
		if in.Bound {
			f.extra = append(f.extra, directive{"bound", ""})
		}
	} else if in.Type.Kind != Pointer && b.chance(30) {
		f.t = pointerTo(in.Type)
	}
	if b.secrets && !in.Bound && b.chance(20) {
		f.extra = append(f.extra, directive{"secret", ""})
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
	t := structOf(fields)
	defer func(secrets bool) { b.secrets = secrets }(b.secrets)
	b.secrets = b.secrets && !t.binds()
	return b.declareAs(t, b.fresh("H"), "")
}

// binds reports whether t has a bound value injected, and so cannot be secret.
func (t *Type) binds() bool {
	return t.Kind == Struct && slices.ContainsFunc(t.Def.Fields, func(f Field) bool { return f.Injection != nil && f.Injection.Bound || f.Type.binds() })
}
