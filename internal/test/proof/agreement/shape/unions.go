package shape

import (
	"fmt"
	"slices"
	"strings"
)

func (b *builder) union(depth int) *Type {
	name := b.fresh("U")
	t := &Type{Kind: Union, Go: b.qualifier + name, Def: &Def{open: true}}
	b.open = append(b.open, t)
	var directives []directive
	if b.chance(45) {
		t.Def.Discriminator = pick(b.Rand, "kind", "@type")
		directives = []directive{{"discriminator", t.Def.Discriminator}}
		for range 1 + b.IntN(3) {
			t.Def.Variants = append(t.Def.Variants, &Variant{Type: b.namedStruct(depth, nil)})
		}
	} else {
		t.Def.Variants = b.distinctVariants(depth)
	}
	b.open, t.Def.open = b.open[:len(b.open)-1], false

	validate, guards := b.guardUnion(t, name)
	var names []string
	method, body := "Is"+name+"()", "{}"
	if b.chance(30) { // omitzero must call this method, but not on a nil pointer.
		method, body = "IsZero() bool", pick(b.Rand, "{ return false }", "{ return true }")
	}
	for _, v := range t.Def.Variants {
		receiver := strings.TrimPrefix(v.Type.Go, b.qualifier)
		names, v.Name = append(names, receiver), strings.ToLower(receiver)
		if v.Pointer = b.chance(30) || validate != "" && v.Type.Guards[0].pointerReceiver; v.Pointer {
			receiver = "*" + receiver
		}
		fmt.Fprintf(b.source, "func (%s) %s %s\n", receiver, method, body)
		b.reflected = append(b.reflected, v.Type.Go)
	}
	b.declare(name, "interface{ "+method+validate+" }", slices.Concat(directives, guards, []directive{{"oneOf", strings.Join(names, " ")}}))
	return t
}

// distinctVariants returns variants that differ in JSON type, or in a required property.
func (b *builder) distinctVariants(depth int) (variants []*Variant) {
	add := func(t *Type) { variants = append(variants, &Variant{Type: b.define(t)}) }
	if b.chance(50) {
		add(b.stringRules(anyString()))
	}
	if b.chance(50) {
		add(b.numberRules(pick(b.Rand, b.anyInteger(), float(Float, "float64"))))
	}
	if b.chance(25) {
		add(boolean())
	}
	if b.chance(35) {
		add(sliceOf(pick(b.Rand, b.open[len(b.open)-1], anyString())))
	}
	if len(variants) > 1 && b.chance(25) {
		add(mapOf(anyString(), b.settle(b.leaf())))
		return variants
	}
	for range 1 + b.IntN(3) {
		secrets := b.secrets
		b.secrets = false // A result would leave the marker out.
		marker := b.newField(b.settle(b.numberRules(b.anyInteger())))
		b.secrets = secrets
		variants = append(variants, &Variant{Marker: marker.name, Type: b.namedStruct(depth, marker)})
	}
	// One struct may do without, since each of the others requires a property that it lacks.
	if b.chance(25) {
		variants = append(variants, &Variant{Type: b.namedStruct(0, nil)})
	}
	b.Shuffle(len(variants), func(i, j int) { variants[i], variants[j] = variants[j], variants[i] })
	return variants
}
