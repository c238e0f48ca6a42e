package resolve

import (
	"cmp"
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/wellknown"
)

func (r *typeResolver) structure(written types.Type, s *types.Struct, layers []layer, u use) *model.Type {
	if r.codecFor(types.NewPointer(written)) != nil {
		return r.unsupported(written, "has a codec only as a pointer", "use a pointer to it here, or add a codec for the value")
	}
	if slices.ContainsFunc(slices.Collect(s.Fields()), isOpaqueField) {
		return r.refuseOpaqueAPI(written)
	}
	if r.isOpaque(s) {
		return r.unsupported(written, "has only unexported fields, so it would always be {}", hideHint)
	}
	var source any
	if literal, ok := types.Unalias(written).(*types.Struct); ok {
		source = literal
	}
	if u.selected != nil {
		source = u.selected.key(source, written)
	}
	def := r.define(written, source, func(def *model.Def) {
		if u.selected != nil {
			def.Selected, def.Name = true, def.Name+"Fields"
			def.Variant += u.selected.String()
		}
		if n := len(layers); n > 0 {
			def.Nolint = nolintOf(layers[n-1].directives)
		}
		defer r.setInMessage(false)()
		r.members[def], def.GoNames = map[string]*member{}, map[string]string{}
		// A secret argument struct must still be shown as an object, so each of its fields is hidden in turn.
		allSecret := len(layers) > 0 && layers[len(layers)-1].directives.Has(directive.Secret)
		for _, m := range r.flatten(s) {
			m.secret = m.secret || allSecret
			before := len(def.Fields)
			declarer := m.declarer(written)
			inMessage := model.IsMessage(declarer)
			switch {
			case inMessage && !r.protobuf && len(m.via) > 0:
				r.warnOfPlainMessage(declarer)
			case !inMessage && isMessageState(m.Var):
				r.warnOfProtobuf(declarer, "is defined from a protobuf message and is not one itself, so it is encoded as a plain struct",
					"make it an alias of the message, or a struct that embeds it, in a package with //tool:protobuf")
			}
			leave := r.enter(m.Name(), m.pos)
			if inMessage && r.protobuf {
				r.addMessageMember(def, written, declarer, m, u.selected)
			} else {
				r.addMember(def, written, m, u.selected)
			}
			leave()
			m.properties = slices.Clone(def.Fields[before:])
			if m.name != "" {
				def.GoNames[m.name] = m.Name()
			}
		}
		r.checkOneofNames(def)
	})
	return r.constrain(&model.Type{Kind: model.Struct, Go: written, Def: def}, u.keywords)
}

// isOpaque reports whether a struct of someone else's keeps all its data to itself, as `type Deadline time.Time` does.
func (r *typeResolver) isOpaque(s *types.Struct) bool {
	for field := range s.Fields() {
		// A protobuf message with no fields has only its bookkeeping.
		if field.Exported() || field.Embedded() || r.IsOwn(field.Pkg()) || field.Name() == "unknownFields" {
			return false
		}
	}
	return s.NumFields() > 0
}

func (r *typeResolver) addMember(def *model.Def, owner types.Type, m *member, selected selection) {
	if r.direction == arguments && m.typeInjection == nil && !m.directives.Has(directive.Inject) {
		r.refuseDirectives(m, m.directives.Only(directive.Bound), "it is not injected",
			"add //tool:inject, or remove it: an approval is always bound to what the model sends")
	}
	if m.name != "" && !m.isHidden() {
		r.checkJSONTag(m)
		if inner, ok := selected.beneath(m.name); ok {
			r.addProperty(def, owner, m, inner)
		} else {
			def.Unselected = append(def.Unselected, m.name)
		}
		return
	}
	if isInvalid(m.Type()) {
		r.doesNotCompile(m.Type())
		return
	}
	if m.typeInjection != nil { // Its other directives are for results.
		r.injectByType(def, owner, m)
		return
	}
	if m.isHidden() || !m.Exported() && !m.Embedded() || r.tags.JSON(m.tag) == "-" {
		useless := m.directives.Without(directive.Omit, directive.Inject, directive.Bound, directive.Nolint)
		if m.directives.Has(directive.Inject) {
			useless = useless.Without(directive.Secret) // It keeps the value out of errors and previews.
		}
		r.refuseDirectives(m, useless, "the model does not see this field", "remove it, or make the field an exported property")
	}
	if m.isHidden() {
		def.Hidden = append(def.Hidden, model.Hidden{Name: cmp.Or(m.name, m.Name()), Inject: m.directives.Get(directive.Inject).Text(), Pos: m.pos})
	} else if r.tags.JSON(m.tag) == "-" && (m.Exported() || m.Embedded()) {
		def.Ignored = append(def.Ignored, m.Name())
	}
	if r.direction == results {
		return
	}
	if inject := m.directives.Get(directive.Inject); inject != nil {
		selector, pointers := r.selector(owner, m)
		if len(pointers) > 0 {
			r.unsafeInjection(inject.Pos, "the embedded pointer "+pointers[0].Selector)
		}
		r.addInjection(def, inject.Words[0], r.origins[inject], m.injection(selector, inject.Words[0].Pos))
		return
	}
	for _, inner := range r.injectedFieldsIn(m.Type()) {
		r.report.Addf(inner.Pos, diag.UnsafeHiding, "//tool:inject would never run, since it lies beneath the hidden field %s", m.Name()).
			Hintf("inject %s as a whole", m.Name())
	}
}

// addProperty adds a member that the model sees, unless it is a secret in a result.
func (r *typeResolver) addProperty(def *model.Def, owner types.Type, m *member, selected selection) {
	if r.direction == arguments || !m.secret {
		if f := r.taggedField(owner, m, selected); r.direction == arguments || !isSecret(f.Type) {
			def.Fields = append(def.Fields, f)
			return
		}
	}
	def.Hidden = append(def.Hidden, model.Hidden{Name: m.name, Secret: true, Pos: m.pos})
}

func (r *typeResolver) field(owner types.Type, m *member, selected selection) *model.Field {
	set := m.directives
	f := &model.Field{
		Name: m.name, Pos: m.pos, Own: r.IsOwn(m.Pkg()), Tag: m.tag, Nolint: append(nolintOf(set), m.nolint...),
		Nullable: set.Has(directive.Nullable), OmitEmpty: slices.Contains(m.options, "omitempty"), OmitZero: slices.Contains(m.options, "omitzero"),
	}
	f.Selector, f.Embedded = r.selector(owner, m)
	own, quoted := set.Only(keywords...), slices.Contains(m.options, "string")
	if d := own.Get(directive.Type); quoted && d.Text() == "string" && d.FromTag {
		own = own.Without(directive.Type) // It restates the option.
	}
	f.Type = r.typeOf(m.Type(), use{keywords: own, label: m.name, selected: selected, secret: m.secret})
	if quoted {
		f.Type = r.stringOption(f.Type)
	}
	f.Type.Secret = f.Type.Secret || m.secret
	if m.decl != nil {
		r.checkArrayLengths(m.Pkg(), m.decl.File, m.decl.Type)
	}
	encoded := f.Type.EncodedAs()
	r.useDirectives(&encoded.ConstantUse, set, encoded.Rules.EnumTexts())
	if text, explicit := r.description(&encoded.ConstantUse, set); explicit {
		encoded.Description, encoded.Commented = text, false
	} else if text := r.comment(&encoded.ConstantUse, m.Var, m.name); text != "" {
		encoded.Description, encoded.Commented = text, true
	}
	omissible := f.OmitEmpty || f.OmitZero || len(f.Embedded) > 0
	f.Required = !omissible && !isOptional(f.Type) && !set.Has(directive.Default) && !set.Has(directive.Optional)
	if set.Has(directive.Required) {
		f.Required, r.declaredRequired[f] = r.direction == arguments || !omissible, true
	}
	if d := set.Get(directive.Nullable); d != nil {
		r.makeNullable(f.Type, d)
	}
	f.ReadsNull = readsNull(f)
	if f.OmitZero && r.direction == results && !r.zeroIsTestable(m.Type()) {
		r.unsupported(m.Type(), "cannot be tested for omitzero from this package", "give it an IsZero() bool method, or make the field a pointer")
	}
	r.addExamples(f.Type, set, f.Nullable)
	if d := set.Get(directive.Default); d != nil {
		r.addDefault(f, d)
	}
	return f
}

// stringOption applies ",string", which encoding/json ignores on all but a scalar or a pointer to one.
func (r *typeResolver) stringOption(t *model.Type) *model.Type {
	scalar := &t
	if _, unnamed := types.Unalias(t.Go).(*types.Pointer); unnamed && t.Kind == model.Pointer {
		scalar = &t.Elem
	}
	if slices.Contains([]model.Kind{model.String, model.Bool, model.Int, model.Float}, (*scalar).Kind) || (*scalar).Scalar == wellknown.Number {
		*scalar = r.quoted(*scalar)
	}
	return t
}

func (r *typeResolver) zeroIsTestable(t types.Type) bool {
	return model.HasMethod(t, "IsZero", "() bool") || r.bitsAreTestable(t)
}

func (r *typeResolver) bitsAreTestable(t types.Type) bool {
	if types.Comparable(t) || model.CanBeNil(t) {
		return true
	}
	if array, ok := t.Underlying().(*types.Array); ok {
		return r.bitsAreTestable(array.Elem())
	}
	s, ok := t.Underlying().(*types.Struct)
	return ok && !slices.ContainsFunc(slices.Collect(s.Fields()), func(field *types.Var) bool {
		return field.Name() != "_" && (!model.Visible(field, r.Types) || !r.bitsAreTestable(field.Type()))
	})
}
