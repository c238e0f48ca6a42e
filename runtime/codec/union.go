package codec

import (
	"strings"

	"github.com/toolgen/toolgen/internal/rt/suggest"
)

// Variant is one type of a union that has no discriminator.
type Variant struct {
	Name       string
	Types      Types
	Properties []Property // of a struct
}

// Union reads a value of one of the variants, by calling read with that variant's name.
// The generator has made sure that no value fits two.
func (r *Reader) Union(variants []Variant, read func(name string)) {
	found := typeAt(r.peek())
	if found == TypeObject {
		r.objectVariant(variants, read)
		return
	}
	same := variantOf(variants, found)
	switch {
	case r.options.Repair && (found == TypeString || found == numeric):
		r.repairableVariant(variants, same, read)
	case same == nil:
		r.mismatch(typesOf(variants).describe())
	default:
		read(same.Name)
	}
}

func variantOf(variants []Variant, types Types) *Variant {
	for i := range variants {
		if variants[i].Types&types != 0 {
			return &variants[i]
		}
	}
	return nil
}

func typesOf(variants []Variant) (types Types) {
	for _, v := range variants {
		types |= v.Types
	}
	return types
}

// succeeds runs read, and undoes it if it finds a problem.
func (r *Reader) succeeds(read func()) bool {
	before, outer := r.checkpoint(), r.trying
	r.trying = true
	read()
	if r.trying = outer; r.problems == before.problems {
		return true
	}
	r.rewind(before)
	return false
}

// repairableVariant reads a string or a number, which repairs could take to the
// variant of the same type, or to one other. It repairs only if exactly one of the two fits.
func (r *Reader) repairableVariant(variants []Variant, same *Variant, read func(name string)) {
	before := r.checkpoint()
	asSame := func() { read(same.Name) }
	if same != nil && r.succeeds(func() { r.exactly(asSame) }) {
		return
	}
	other, asOther := variantOf(variants, TypeString), func(v *Variant) { read(v.Name) }
	if r.peek() == '"' {
		_, inside := typeInside(r.text())
		r.rewind(before)
		other = variantOf(variants, inside)
		asOther = func(v *Variant) {
			if !r.unquote(inside&typesOf(variants), func() { r.Union(variants, read) }) {
				r.mismatch(v.Types.describe())
			}
		}
	}
	switch {
	case same == nil && other == nil:
		r.mismatch(typesOf(variants).describe())
	case same == nil:
		asOther(other)
	case other == nil || other == same:
		asSame()
	default:
		sameFits := r.succeeds(asSame)
		r.rewind(before)
		otherFits := r.succeeds(func() { asOther(other) })
		if otherFits && sameFits {
			r.rewind(before)
			r.exactly(asSame)
		} else if !otherFits {
			asSame()
		}
	}
}

// lookAhead shows visit each key of the object at pos, with the reader at its value, until visit returns false.
// Then it returns to pos, and reports whether the text so far was JSON.
func (r *Reader) lookAhead(visit func(key string) bool) bool {
	before, depth := r.checkpoint(), r.depth
	for more := r.open('}'); more && visit(r.key()); more = r.more('}') {
		r.skip(ahead)
	}
	wellFormed := !r.broken
	r.rewind(before)
	r.depth = depth
	return wellFormed
}

// fit counts how well the keys of an object match a variant.
type fit struct{ known, required int }

func (f *fit) add(v *Variant, key string, loosely bool) {
	if i := findName(key, len(v.Properties), func(i int) string { return v.Properties[i].Name }, loosely); i >= 0 {
		f.known++
		if v.Properties[i].Required {
			f.required++
		}
	}
}

// faults counts the unknown and the missing properties.
func (f fit) faults(v *Variant, keys int) int {
	missing := -f.required
	for _, p := range v.Properties {
		if p.Required {
			missing++
		}
	}
	return keys - f.known + max(0, missing)
}

func requiredNames(v *Variant) (names []string) {
	for _, p := range v.Properties {
		if p.Required {
			names = append(names, p.Name)
		}
	}
	return names
}

func (r *Reader) objectVariant(variants []Variant, read func(name string)) {
	var few [8]*Variant
	objects := few[:0]
	for i := range variants {
		if variants[i].Types&TypeObject != 0 {
			objects = append(objects, &variants[i])
		}
	}
	switch len(objects) {
	case 0:
		r.mismatch(typesOf(variants).describe())
		return
	case 1:
		read(objects[0].Name)
		return
	}
	best, faults := r.nearestVariant(objects, false)
	if best == nil || faults > 0 {
		best, _ = r.nearestVariant(objects, true)
	}
	if best != nil {
		read(best.Name)
		return
	}
	shapes := make([]string, len(objects))
	for i, v := range objects {
		shapes[i] = "{" + suggest.List(requiredNames(v), suggest.Verbatim) + "}"
	}
	r.mismatch("an object with the properties of one of " + strings.Join(shapes, " or "))
}

// nearestVariant returns the one variant that the object's keys fit best, or nil.
func (r *Reader) nearestVariant(objects []*Variant, loosely bool) (best *Variant, fewest int) {
	var few [8]fit
	fits, keys := append(few[:0], make([]fit, len(objects))...), 0
	wellFormed := r.lookAhead(func(key string) bool {
		keys++
		for i, v := range objects {
			fits[i].add(v, key, loosely)
		}
		return true
	})
	tied := false
	for i, v := range objects {
		switch faults := fits[i].faults(v, keys); {
		case faults > 0 && fits[i].known == 0:
		case best == nil || faults < fewest:
			best, fewest, tied = v, faults, false
		case faults == fewest:
			tied = true
		}
	}
	if tied || !wellFormed {
		return nil, 0
	}
	return best, fewest
}
