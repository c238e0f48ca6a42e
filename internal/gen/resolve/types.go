package resolve

import (
	"cmp"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/load"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/scan"
	"github.com/toolgen/toolgen/internal/gen/wellknown"
)

// typeResolver turns Go types into the model's.
type typeResolver struct {
	constraints
	otherLibraries
	checkOnly bool // it only looks for mistakes, and its model is thrown away; see checkUnusedTypes

	protobuf         bool // the package has that directive
	codecs           []codecPair
	wrappers         []*types.TypeName        // those that the package clause names
	byType           [2]typeutil.Map          // to *model.Def, by direction
	bySource         [2]map[any]*model.Def    // the same, for types that differ by where they are written
	reached          map[*types.TypeName]bool // the types that tools reach; true if their arguments do
	declaredRequired map[*model.Field]bool    // by a directive, even if a result may lack it

	members map[*model.Def]map[string]*member // of each struct, by memberKey
	encoded map[*types.TypeName]bool          // the types that results reach
	inside  typeutil.Map                      // to what directivesInside found

	expanding []types.Type // the named types being expanded since the last Def
	building  []*model.Def
	binding   bool // it is on a bound value, which is encoded as a result is, and is not one
	inMessage bool // the nearest struct is a protobuf message

	implementersOf typeutil.Map  // to []types.Type, by interface
	quiet          *typeResolver // see quietly
}

func newTypeResolver(pkg *load.Package, report *diag.List) *typeResolver {
	return &typeResolver{
		constraints: constraints{&dependencies{
			walk: &walk{
				source:   &source{Package: pkg, report: report, parsed: map[*load.Decl]directive.Set{}, origins: map[*directive.Directive]origin{}},
				reported: map[mistake]bool{},
			},
			out: &model.Package{Types: pkg.Types}, pinned: map[string]bool{}, portable: map[*types.TypeName]bool{}, tagged: map[*load.File]bool{},
		}},
		bySource: [2]map[any]*model.Def{{}, {}}, reached: map[*types.TypeName]bool{}, declaredRequired: map[*model.Field]bool{},
		members: map[*model.Def]map[string]*member{}, encoded: map[*types.TypeName]bool{},
	}
}

// use holds what one use of a type, such as a field, adds to the type's own declaration.
type use struct {
	keywords directive.Set // not yet applied; they replace the type's own
	selected selection     // the properties that a result keeps
	label    string        // its JSON name, if it has one, for a comment that opens with the type's
	root     bool          // it is the argument struct, whose comment is for programmers
	key      bool          // it is a map's key, which JSON methods do not serve
	secret   bool          // it is secret, or lies in a list, map or wrapper that is
}

// layer is one declaration in a chain of aliases: an alias, or the named type at its end.
type layer struct {
	name       *types.TypeName
	decl       *load.Decl
	directives directive.Set
}

// layers returns the declarations of t, outermost first, and makes the generated code depend on them.
func (r *typeResolver) layers(t types.Type) (layers []layer) {
	for name := declaredName(t); name != nil; name = declaredName(t) {
		r.reached[name] = r.reached[name] || r.direction == arguments
		r.encoded[name] = r.encoded[name] || r.direction == results && !r.binding
		l := layer{name: name, decl: r.Decl(name)}
		l.directives = r.directivesOf(name)
		layers = append(layers, l)
		alias, ok := t.(*types.Alias)
		if !ok {
			break
		}
		r.pin(t)
		t = alias.Rhs()
	}
	return layers
}

// typeOf resolves one use of a type.
func (r *typeResolver) typeOf(goType types.Type, u use) *model.Type {
	if r.stopsAt(goType) || r.mayGetCodec(goType) {
		return &model.Type{Go: goType}
	}
	layers, inherited := r.layers(goType), u
	own := r.ownDirectives(goType)
	if d := own.Get(directive.Inject); d != nil && r.direction == arguments && !r.checkOnly {
		return r.cannotInject(goType)
	}
	secret := own.Has(directive.Secret)
	if secret && r.direction == results {
		return &model.Type{Go: goType, Secret: true} // Whatever holds it leaves it out, so it needs no encoding.
	}
	u.secret = u.secret || secret
	narrowed := false // by the use or by an alias, beyond what the type itself says
	for _, l := range layers {
		narrowed = len(u.keywords) > 0 || u.selected != nil
		u.keywords = u.keywords.Over(l.directives.Only(keywords...))
	}
	if n := len(layers); n > 0 && !layers[n-1].name.IsAlias() {
		r.warnOfLostKeywords(layers[n-1], u.keywords)
		r.warnOfLostGuards(layers[n-1])
	}
	t := r.shape(goType, layers, u, narrowed)
	t.Go, t.Secret = goType, t.Secret || secret
	for _, l := range slices.Backward(layers) {
		r.annotate(t, l, inherited)
	}
	return t
}

// annotate gives t what one of its declarations says of it.
func (r *typeResolver) annotate(t *model.Type, l layer, u use) {
	encoded := t.EncodedAs()
	encoded.Nolint = append(encoded.Nolint, nolintOf(l.directives)...)
	r.checkFieldsDirective(l)
	r.useDirectives(&encoded.ConstantUse, l.directives, encoded.Rules.EnumTexts())
	if text, explicit := r.description(&encoded.ConstantUse, l.directives); explicit {
		encoded.Description, encoded.Commented = text, false
	} else if l.decl != nil && r.IsOwn(l.name.Pkg()) && !u.root && !r.isWrapper(l.name) {
		if text := r.comment(&encoded.ConstantUse, l.name, cmp.Or(u.label, l.name.Name())); text != "" {
			encoded.Description, encoded.Commented = text, true
		}
	}
	if len(u.keywords) == 0 { // Otherwise these are not the rules, or the examples, of the type alone.
		r.addExamples(t, l.directives, false)
		if len(l.directives.Only(keywords...)) > 0 {
			encoded.RulesName = l.name.Name()
		}
	}
}

// shape picks how a type is encoded: by a codec, as a well-known type, by its constants, by its methods, or by its structure.
func (r *typeResolver) shape(written types.Type, layers []layer, u use, narrowed bool) *model.Type {
	goType := types.Unalias(written)
	if goType.Underlying() == types.Typ[types.Invalid] {
		return r.doesNotCompile(written)
	}
	if pair := r.codecFor(goType); pair != nil {
		return r.throughCodec(pair, u)
	}
	if t := r.frameworkType(written); t != nil {
		return t
	}
	if t := r.protobufType(written, layers, u); t != nil {
		return t
	}
	if row := wellknown.Lookup(goType); row != nil && !r.isDeclaredJSON(goType, u) {
		return r.wellKnown(row, goType, u)
	}
	if isNamed(goType, "github.com/go-faster/jx", "Raw") {
		return r.wellKnownScalar(wellknown.JXRaw, goType, u)
	}
	if t := r.wrapper(goType, u); t != nil {
		return t
	}
	if isContent(goType) {
		return r.unsupported(goType, "cannot be part of a JSON value", "return a tool.Content as the whole result")
	}
	if r.hasUnlistedNames(goType, u.keywords.Get(directive.Enum)) {
		return &model.Type{Go: goType}
	}
	if r.isEncodedByName(goType, u.keywords.Get(directive.Enum)) {
		r.pin(goType)
		return r.constrain(&model.Type{Kind: model.NamedInt, Go: goType}, u.keywords)
	}
	r.checkPlatformMethods(goType)
	u.keywords = r.keywordsOneWay(goType, u)
	if kind := r.marshalerKind(goType, r.direction, u.key); kind != model.Invalid {
		return r.marshaler(kind, goType, u)
	}
	r.pin(goType)
	switch under := goType.Underlying().(type) {
	case *types.Basic:
		return r.scalar(goType, under, layers, u)
	case *types.Struct:
		return r.readByMethod(r.structure(written, under, layers, u))
	case *types.Interface:
		return r.dynamic(written, under, layers, u)
	case *types.Pointer, *types.Slice, *types.Array, *types.Map:
		return r.container(written, u, narrowed)
	}
	return r.unsupported(written, "cannot be encoded as JSON", hideHint)
}

const hideHint = "hide it with //tool:omit or //tool:inject, or give it a JSON representation with //tool:codec"

func (r *typeResolver) scalar(goType types.Type, basic *types.Basic, layers []layer, u use) *model.Type {
	t := &model.Type{Go: goType}
	switch info := basic.Info(); {
	case info&types.IsString != 0:
		t.Kind = model.String
		if n := len(layers); n > 0 && !u.keywords.Has(directive.Enum) && !u.keywords.Has(directive.EnumFrom) && r.direction == arguments {
			t.Unlisted = r.unlisted(layers[n-1])
		}
	case info&types.IsBoolean != 0:
		t.Kind = model.Bool
	case info&types.IsInteger != 0:
		t.Kind = model.Int
	case info&types.IsFloat != 0:
		t.Kind = model.Float
	default:
		return r.unsupported(goType, "cannot be encoded as JSON", hideHint)
	}
	return r.constrain(t, u.keywords)
}

func (r *typeResolver) dynamic(written types.Type, iface *types.Interface, layers []layer, u use) *model.Type {
	for _, l := range layers {
		if l.directives.Has(directive.OneOf) {
			return r.constrain(r.union(written, iface, l), u.keywords)
		}
	}
	switch {
	case iface.Empty():
		return r.constrain(&model.Type{Kind: model.Any, Go: written}, u.keywords)
	case len(layers) > 0 && layers[len(layers)-1].decl != nil && scan.Attempted(directive.OneOf, layers[len(layers)-1].decl.Doc):
		return &model.Type{Go: written}
	case len(r.building) > 0 && r.building[len(r.building)-1].Go != nil && model.IsMessage(r.building[len(r.building)-1].Go):
		return r.unsupported(written, "is a protobuf oneof", protobufHint)
	case isContext(written):
		return r.unsupported(written, "cannot be encoded as JSON", "make it the function's first parameter")
	}
	return r.unsupported(written, "is an interface, so its concrete type is unknown", "list its types with //tool:oneOf, or "+hideHint)
}
