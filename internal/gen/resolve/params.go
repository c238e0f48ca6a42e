package resolve

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/naming"
	"github.com/toolgen/toolgen/internal/gen/scan"
	"github.com/toolgen/toolgen/internal/gen/wellknown"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

func (r *toolResolver) parameters(t *model.Tool, fn scan.Function) {
	params := slices.Collect(t.Func.Signature().Params().Variables())
	if len(params) > 0 && isContext(params[0].Type()) {
		t.Context, params = true, params[1:]
	}
	about := r.paramDirectives(fn.Directives, params)
	t.Args = &model.Type{Kind: model.Struct, Def: &model.Def{Name: naming.Pascal(t.Name) + "Args"}}
	t.Spreads = t.Func.Signature().Variadic()
	if last := len(params) - 1; t.Spreads && r.isOptionList(params[last], about[params[last].Name()]) {
		t.Spreads, params = false, params[:last]
	}
	switch {
	case len(params) == 0, r.checkMCPRequest(t, params, about):
	case len(params) == 1 && !about[params[0].Name()].Has(directive.Inject) && r.typeInjection(params[0].Type()) == nil && r.isArgumentStruct(params[0].Type()):
		r.argumentStruct(t, params[0], about[params[0].Name()])
	default:
		t.Form = model.Plain
		for _, param := range params {
			r.plainParameter(t.Args.Def, param, about[param.Name()], fn)
		}
	}
}

// paramDirectives sorts a function's param and inject directives by the parameter that they name.
func (r *toolResolver) paramDirectives(set directive.Set, params []*types.Var) map[string]directive.Set {
	var names []string
	for _, param := range params {
		if param.Name() != "" && param.Name() != "_" {
			names = append(names, param.Name())
		}
	}
	about := map[string]directive.Set{}
	for _, d := range set.Only(directive.Param, directive.Inject) {
		switch name := d.Text(); {
		case !slices.Contains(names, name):
			f := r.report.Addf(d.Words[0].Pos, diag.BadArgument, "//tool:%s names %s, which is not a parameter", d.Name, name).
				Hintf("use the Go name of one of: %s", strings.Join(names, ", "))
			if names == nil {
				f.Hintf("remove it: the function has no named parameter")
			}
		case about[name].Has(d.Name):
			r.report.Addf(d.Pos, diag.RepeatedDirective, "//tool:%s is given twice for %s", d.Name, name).Hintf("keep one")
		default:
			about[name] = append(about[name], d)
		}
	}
	return about
}

// isArgumentStruct reports whether a lone parameter's fields are the properties.
func (r *toolResolver) isArgumentStruct(t types.Type) bool {
	if r.stopsAt(t) {
		return true // The mistake has been reported, so a missing parameter name is not reported too.
	}
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok && r.codecFor(t) == nil {
		t = pointer.Elem()
	}
	if r.protobuf && model.IsMessage(t) && r.codecFor(t) == nil {
		return wellknown.LookupProtobuf(t) == nil
	}
	return isStruct(t) && r.codecFor(t) == nil && wellknown.Lookup(t) == nil && !isContent(t) &&
		r.marshalerKind(t, arguments, false) == model.Invalid
}

func (r *toolResolver) argumentStruct(t *model.Tool, param *types.Var, about directive.Set) {
	t.Form = model.ByValue
	structType := param.Type()
	if pointer, ok := types.Unalias(structType).(*types.Pointer); ok {
		t.Form, structType = model.ByPointer, pointer.Elem()
	}
	if d := about.Get(directive.Param); d != nil {
		r.report.Addf(d.Pos, diag.MisplacedDirective, "%s is the argument struct, and not a property", param.Name()).
			Hintf("describe its fields with their doc comments")
	}
	args := r.typeOf(structType, use{root: true})
	if args.Kind != model.Struct {
		return
	}
	t.Args = args
	if lists.All(args.Def.Fields, func(f *model.Field) bool { return f.Type.Secret }) {
		args.Secret = false // It can be shown as an object.
	}
	if method := model.UncalledValidate(structType); method != nil && r.IsOwn(method.Pkg()) {
		r.report.Addf(t.Pos, diag.BadSignature, "the Validate method of %s would never be called", r.spell(structType)).
			Hintf("give it the form Validate() error, or another name")
	}
}

func (r *toolResolver) plainParameter(def *model.Def, param *types.Var, about directive.Set, fn scan.Function) {
	pos, name := r.position(param.Pos()), naming.Snake(param.Name())
	ofType := r.typeInjection(param.Type())
	if name == "" && ofType != nil { // It is no property, so it needs no name of its own.
		name = naming.Snake(r.defName(model.Pointee(param.Type())))
	}
	if name == "" && r.frameworkType(model.Pointee(param.Type())) != nil {
		return
	}
	if name == "" && !isContext(param.Type()) {
		f := r.report.Addf(pos, diag.BadSignature, "a parameter of %s has no name to give its property", fn.Name.Name).Hintf("name it")
		if t := model.Pointee(param.Type()); isStruct(t) && !r.isPlainStandard(t) && r.marshalerKind(t, arguments, false) == model.JSON {
			f.Hintf("name it; or if the fields of %s are the arguments, put //tool:fields %[1]s on the package clause", r.spell(t))
		}
		return
	}
	selector := cmp.Or(naming.Pascal(param.Name()), naming.Pascal(name))
	if !token.IsExported(selector) {
		selector = "P" + selector
	}
	for slices.ContainsFunc(def.Params, func(p model.Param) bool { return p.Field == selector }) {
		selector += "_"
	}
	if d := about.Get(directive.Inject); d != nil {
		def.Params = append(def.Params, model.Param{Field: selector, Go: param.Type()})
		def.Hidden = append(def.Hidden, model.Hidden{Name: name, Inject: d.Words[1].Text, Pos: pos})
		r.addInjection(def, d.Words[1], r.origins[d], model.Injection{Selector: selector, Name: name, Go: param.Type(), Pos: d.Words[1].Pos})
		return
	}
	if ofType != nil {
		def.Params = append(def.Params, model.Param{Field: selector, Go: param.Type()})
		def.Hidden = append(def.Hidden, model.Hidden{Name: name, Inject: ofType.Text(), Pos: pos})
		r.addTypeInjection(def, ofType, model.Injection{Selector: selector, Name: name, Go: param.Type(), Pos: pos})
		return
	}
	if slices.ContainsFunc(def.Fields, func(f *model.Field) bool { return f.Name == name }) {
		r.report.Addf(pos, diag.DuplicateName, "two parameters of %s are both the property %s", fn.Name.Name, name).Hintf("rename one")
	}
	def.Params = append(def.Params, model.Param{Field: selector, Property: name, Go: param.Type()})
	leave := r.enter(param.Name(), pos)
	field := &model.Field{Name: name, Pos: pos, Own: true, Selector: selector, Type: r.typeOf(param.Type(), use{label: name})}
	leave()
	field.Required, field.ReadsNull = !isOptional(field.Type), readsNull(field)
	if d := about.Get(directive.Param); d != nil {
		field.Type.EncodedAs().Description, field.Type.EncodedAs().Commented = d.Words[1].Text, false
	}
	def.Fields = append(def.Fields, field)
}
