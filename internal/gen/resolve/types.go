package resolve

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/load"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/wellknown"
)

// use is what the place where a type is used says about it.
type use struct {
	keywords directive.Set // not yet applied; they replace the type's own
	label    string        // its name on the wire, if it has one, for a comment that opens with the type's
	root     bool          // it is the argument struct, whose comment is for programmers
	key      bool          // it is a map's key, which JSON methods do not serve
}

// layer is one declaration that a type is spelt through: an alias, or the named type beneath.
type layer struct {
	name       *types.TypeName
	decl       *load.Decl
	directives directive.Set
}

// enter takes a step from a tool into its types, and returns the way back.
func (r *resolver) enter(name string, pos token.Position) (leave func()) {
	at := r.at
	r.path = append(r.path, name)
	if pos.IsValid() {
		r.at = pos
	}
	return func() { r.at, r.path = at, r.path[:len(r.path)-1] }
}

func declaredName(t types.Type) *types.TypeName {
	switch t := t.(type) {
	case *types.Alias:
		return t.Obj()
	case *types.Named:
		return t.Obj()
	}
	return nil
}

// layers returns the declarations of t, outermost first, and makes the generated code depend on them.
func (r *resolver) layers(t types.Type) (layers []layer) {
	for name := declaredName(t); name != nil; name = declaredName(t) {
		r.reached[name] = r.reached[name] || r.direction == arguments
		l := layer{name: name, decl: r.Decl(name)}
		l.directives = r.directivesOf(l.decl, siteOf(name))
		layers = append(layers, l)
		alias, ok := t.(*types.Alias)
		if !ok {
			break
		}
		r.guard(t)
		t = alias.Rhs()
	}
	return layers
}

// guard makes the generated file stop compiling when the shape of t changes.
func (r *resolver) guard(t types.Type) {
	name := declaredName(t)
	if name == nil || r.guarded[t.String()] {
		return
	}
	r.guarded[t.String()] = true
	if decl := r.Decl(name); decl != nil {
		r.restOn(decl.File, r.at, "the type "+r.spell(t))
		r.out.Guarded = append(r.out.Guarded, t)
		if r.parses(decl.File) && decl.Pos == name.Pos() { // Otherwise it is from export data, so it has compiled.
			r.mustCompile(decl.Pos, decl.End)
		}
	} else if _, isStruct := t.Underlying().(*types.Struct); isStruct && name.Pkg().Path() == "syscall" {
		r.report.Addf(r.at, diag.PlatformFile, "%s differs between platforms", r.spell(t)).Hintf("copy what the tool needs into a type of your own")
	}
}

// typeOf resolves one use of a type.
func (r *resolver) typeOf(goType types.Type, u use) *model.Type {
	if r.stopsAt(goType) || r.isUnknowable(goType) {
		return &model.Type{Go: goType}
	}
	layers, inherited := r.layers(goType), u
	narrowed := false // by the use or by an alias, beyond what the type itself says
	for _, l := range layers {
		narrowed = len(u.keywords) > 0
		u.keywords = u.keywords.Over(l.directives.Only(keywords...))
	}
	t := r.shape(goType, layers, u, narrowed)
	t.Go = goType
	for _, l := range slices.Backward(layers) {
		r.annotate(t, l, inherited)
	}
	return t
}

// annotate gives t what one of its declarations says of it.
func (r *resolver) annotate(t *model.Type, l layer, u use) {
	wire := t.Wire()
	wire.Nolint = append(wire.Nolint, nolintOf(l.directives)...)
	if text, explicit := l.directives.Description(); explicit {
		wire.Description = text
	} else if l.decl != nil && r.IsOwn(l.name.Pkg()) && !u.root {
		if text := commentOf(l.decl); text != "" {
			wire.Description = directive.Rename(text, l.name.Name(), cmp.Or(u.label, l.name.Name()))
		}
	}
	if len(u.keywords) == 0 { // Otherwise these are not the rules, or the examples, of the type alone.
		r.addExamples(t, l.directives, false)
		if len(l.directives.Only(keywords...)) > 0 {
			wire.RulesName = l.name.Name()
		}
	}
}

func commentOf(decl *load.Decl) string {
	if decl == nil {
		return ""
	}
	if text := directive.Prose(decl.Doc); text != "" {
		return text
	}
	return directive.Prose(decl.Trailing)
}

// shape picks how a type travels: by a codec, as a standard type, by its constants, by its methods, or by its structure.
func (r *resolver) shape(spelt types.Type, layers []layer, u use, narrowed bool) *model.Type {
	goType := types.Unalias(spelt)
	if goType.Underlying() == types.Typ[types.Invalid] {
		return r.doesNotCompile(spelt)
	}
	if pair := r.codecFor(goType); pair != nil {
		return r.throughCodec(pair, u)
	}
	if row := wellknown.Lookup(goType); row != nil {
		return r.wellKnown(row, goType, u)
	}
	if isContent(goType) {
		return r.unsupported(goType, "cannot be part of a JSON value", "return a tool.Content as the whole result")
	}
	if r.travelsByName(goType, u.keywords.Get(directive.Enum)) {
		r.guard(goType)
		return r.constrain(&model.Type{Kind: model.NamedInt, Go: goType}, u.keywords)
	}
	r.checkPlatformMethods(goType)
	u.keywords = r.keywordsOneWay(goType, u)
	if kind := r.marshalerKind(goType, r.direction, u.key); kind != model.Invalid {
		return r.marshaler(kind, goType, u)
	}
	r.guard(goType)
	switch under := goType.Underlying().(type) {
	case *types.Basic:
		return r.scalar(goType, under, layers, u)
	case *types.Struct:
		return r.structure(spelt, under, layers, u)
	case *types.Interface:
		return r.dynamic(spelt, under, layers, u)
	case *types.Pointer, *types.Slice, *types.Array, *types.Map:
		return r.container(spelt, u, narrowed)
	}
	return r.unsupported(spelt, "cannot travel as JSON", hideHint)
}

const hideHint = "hide it with //tool:omit or //tool:inject, or give it a wire form with //tool:codec"

func (r *resolver) scalar(goType types.Type, basic *types.Basic, layers []layer, u use) *model.Type {
	t := &model.Type{Go: goType}
	switch info := basic.Info(); {
	case info&types.IsString != 0:
		t.Kind = model.String
		if n := len(layers); n > 0 && !u.keywords.Has(directive.Enum) && r.direction == arguments {
			t.Unlisted = r.unlisted(layers[n-1])
		}
	case info&types.IsBoolean != 0:
		t.Kind = model.Bool
	case info&types.IsInteger != 0:
		t.Kind = model.Int
	case info&types.IsFloat != 0:
		t.Kind = model.Float
	default:
		return r.unsupported(goType, "cannot travel as JSON", hideHint)
	}
	return r.constrain(t, u.keywords)
}

func (r *resolver) dynamic(spelt types.Type, iface *types.Interface, layers []layer, u use) *model.Type {
	for _, l := range layers {
		if l.directives.Has(directive.OneOf) {
			return r.constrain(r.union(spelt, iface, l), u.keywords)
		}
	}
	switch {
	case iface.Empty():
		return r.constrain(&model.Type{Kind: model.Any, Go: spelt}, u.keywords)
	case len(layers) > 0 && layers[len(layers)-1].decl != nil && attempted(directive.OneOf, layers[len(layers)-1].decl.Doc):
		return &model.Type{Go: spelt}
	case isContext(spelt):
		return r.unsupported(spelt, "cannot travel as JSON", "make it the function's first parameter")
	}
	return r.unsupported(spelt, "is an interface, so its concrete type is unknown", "list its types with //tool:oneOf, or "+hideHint)
}
