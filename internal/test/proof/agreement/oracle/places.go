package oracle

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/toolgen/toolgen/internal/test/proof/agreement/shape"
)

// place is one value in a tool's arguments.
type place struct {
	t    *shape.Type
	v    reflect.Value
	path []string
	via  string // the kind of step that led here

	injection   *shape.Injection // if this very value is what it fills
	injected    bool             // it is that, or lies in it
	noSchema    bool             // the application made it, so its Go fields count, whatever JSON would make of them
	absent      bool             // it stands in for what a nil embedded pointer lacks
	secret      bool             // it is, or lies in, a secret
	secretKey   bool             // it lies under a map's key that is one
	inSignature bool             // no ordinary field lies on the way to it
	byUnion     bool             // it is the variant of an interface with a validate directive
}

// These stand in a path for a map's key that is not plain text, and for the way into a type that decodes itself.
const anyKey, anyRest = "\x00key", "\x00rest"

func (p place) to(via string, t *shape.Type, v reflect.Value, segments ...string) place {
	p.t, p.v, p.via, p.path = t, v, via, slices.Concat(p.path, segments)
	p.injection, p.byUnion, p.secret = nil, false, p.secret || t.Secret()
	return p
}

// places returns every value in a tool's arguments, as docs/reference/guards.md counts them.
func (r *reference) places(tool shape.Tool, args reflect.Value) []place {
	w := walker{reference: r}
	root := place{inSignature: true}.to("the arguments", tool.Args, args)
	if tool.Parameters {
		w.fields(root, tool.Args.Def, nil, true)
	} else {
		w.visit(root)
	}
	return w.found
}

type walker struct {
	*reference
	found []place
}

func (w *walker) visit(p place) {
	t, v := p.t, p.v
	if (v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface) && v.IsNil() && p.injection == nil {
		return
	}
	w.found = append(w.found, p)
	switch via := string(t.Kind); t.Kind {
	case shape.Pointer:
		if !v.IsNil() {
			w.visit(p.to(via, t.Elem, v.Elem()))
		}
	case shape.Quoted:
		w.visit(p.to(via, t.Elem, v))
	case shape.SQLNull, shape.Wrapper:
		if v.Field(1).Bool() || p.noSchema {
			p.inSignature = p.inSignature && !p.noSchema
			w.visit(p.to(via, t.Elem, v.Field(0)))
		}
	case shape.Opaque:
		p.inSignature, p.noSchema = false, true
		w.visit(p.to(via, t.Elem, v.Field(0), anyRest))
	case shape.Codec:
		if t.Decode == nil && !p.noSchema && !v.Field(0).IsNil() {
			w.visit(p.to(via, t.Elem, v.Field(0).Elem().Elem()))
		}
	case shape.Slice, shape.Array:
		for i := range v.Len() {
			w.visit(p.to(via, t.Elem, v.Index(i), strconv.Itoa(i)))
		}
	case shape.Map:
		for key, value := range v.Seq2() {
			segment := anyKey
			if t.Key.Kind == shape.String {
				segment = key.String()
			}
			w.visit(p.to("map key", t.Key, key, segment))
			p.secretKey = p.secretKey || t.Key.SecretOnWire()
			w.visit(p.to("map value", t.Elem, value, segment))
		}
	case shape.Union:
		if held := reflect.Indirect(v.Elem()); held.IsValid() {
			variant := p.to(via, w.variantHeld(t, held).Type, held)
			variant.byUnion = t.Guards[0].Validated
			w.visit(variant)
		}
	case shape.Struct:
		w.fields(p, t.Def, nil, false)
	}
}

// fields visits those of the struct at p, which lies at index in the struct whose properties they are.
func (w *walker) fields(p place, owner *shape.Def, index []int, parameters bool) {
	for i, f := range p.t.Def.Fields {
		index := append(slices.Clone(index), i)
		at := p.to("field", f.Type, p.v.Field(i))
		at.inSignature = p.inSignature && (parameters || f.Embedded)
		if f.Embedded {
			at.via = "embedding"
			if f.Type.Kind == shape.Pointer {
				at = embeddedPointee(at)
			}
		}
		property := slices.IndexFunc(owner.Properties, func(p *shape.Property) bool { return slices.Equal(p.Index, index) })
		switch {
		case f.Promotes:
			w.found = append(w.found, at)
			w.fields(at, owner, index, false)
		case f.Injection != nil:
			at.via, at.injection, at.injected, at.noSchema = "injection", f.Injection, true, true
			at.secret = at.secret || f.Secret || f.Type.SecretOnWire() && f.Type.Kind == shape.Pointer
			w.visit(at)
		case property >= 0:
			at.path, at.secret = append(at.path, owner.Properties[property].Name), at.secret || owner.Properties[property].Secret
			w.visit(at)
		case p.noSchema:
			w.visit(at)
		}
	}
}

func embeddedPointee(p place) place {
	if !p.v.IsNil() {
		return p.to("embedded pointer", p.t.Elem, p.v.Elem())
	}
	p.absent = true
	return p.to("nil embedded pointer", p.t.Elem, reflect.Zero(p.v.Type().Elem()))
}

func (p place) isScalar() bool { return p.t.Def == nil && (p.t.Elem == nil || p.t.Decode != nil) }

// sighting is one run of a guard's function.
type sighting struct{ guard, value string }

// judged returns the approvalWhen functions that are to be asked about the value.
func (p place) judged() (all []sighting) {
	for _, g := range p.t.Guards {
		if g.Judged && (p.v.Kind() != reflect.Pointer && p.v.Kind() != reflect.Interface || !p.v.IsNil()) {
			all = append(all, sighting{g.Name, dump(p.v)})
		}
	}
	return all
}

// validated returns the Validate method that is to run on the value, if any.
func (p place) validated() (all []sighting) {
	for _, g := range p.t.Guards {
		if g.Method && !p.injected && !p.absent && (g.Validated || p.inSignature || p.byUnion) {
			all = append(all, sighting{g.Name, dump(p.v)})
		}
	}
	return all
}
