package resolve

import (
	"go/types"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// addPreview checks the function of a tool's preview directive, and works out what to pass it.
func (r *toolResolver) addPreview(t *model.Tool, d *directive.Directive) {
	if d == nil {
		return
	}
	preview := r.previewFunc(t, d)
	if preview == nil {
		return
	}
	word, signature := d.Words[0], signatureOf(preview.Func)
	if fn, ok := preview.Func.(*types.Func); ok { // It may be variadic, as its tool may.
		signature = fn.Signature()
	}
	takes, results := model.Components(signature.Params()), signature.Results()
	preview.Fails = results.Len() == 2 && isError(results.At(1).Type())
	if len(takes) == 0 || !isContext(takes[0]) || signature.TypeParams().Len() > 0 || signature.Variadic() && !t.Spreads ||
		results.Len() != 1 && !preview.Fails || !types.Identical(results.At(0).Type(), types.Typ[types.String]) {
		r.report.Addf(word.Pos, diag.BadSignature, "%s cannot preview a call: it is a %s", word.Text, r.spell(preview.Func.Type())).
			Hintf("name a func(context.Context, T) (string, error)")
		return
	}
	if !fitPreview(preview, takes[1:], t.Args) {
		r.report.Addf(word.Pos, diag.BadSignature, "%s does not take the arguments of %s: it is a %s", word.Text, t.Func.Name(), r.spell(preview.Func.Type())).
			Hintf("after the context, take the argument struct; or all the tool's parameters; or one whose type no other has")
		return
	}
	preview.Spreads = signature.Variadic()
	t.Preview = preview
	r.warnOfPreviewedSecrets(t)
}

// warnOfPreviewedSecrets finds a secret inside an injected value. The tool shares that value, so it cannot be zeroed.
func (r *toolResolver) warnOfPreviewedSecrets(t *model.Tool) {
	isSecret := func(d innerDirective) bool { return d.Name == directive.Secret }
	for _, injection := range t.PreviewedInjections() {
		if slices.ContainsFunc(r.directivesInside(injection.Go), isSecret) && !slices.Contains(t.Nolint, diag.UnenforcedRule) {
			r.report.Warnf(t.Preview.Pos, diag.UnenforcedRule, "%s is given the injected %s, and the //tool:secret inside that is not zeroed", t.Preview.Func.Name(), injection.Selector).
				Hintf("inject the secret apart; if the preview does not show it, add //tool:nolint %s", diag.UnenforcedRule)
		}
	}
}

// previewFunc finds a package-level function, or a method of the tool's own receiver.
func (r *toolResolver) previewFunc(t *model.Tool, d *directive.Directive) *model.Preview {
	owner, name, _ := strings.Cut(d.Text(), ".")
	if t.Receiver != nil && owner == t.Receiver.Name.Name() {
		found, _, _ := types.LookupFieldOrMethod(t.Receiver.Name.Type(), true, r.Types, name)
		method, ok := found.(*types.Func)
		if !ok {
			r.report.Addf(d.Words[0].Pos, diag.BadArgument, "%s has no method %s", owner, name).Hintf("name one of its methods, or a package-level function")
			return nil
		}
		if byValue, _, _ := types.LookupFieldOrMethod(t.Receiver.Name.Type(), false, r.Types, name); byValue == nil {
			t.Receiver.Pointer = true
		}
		return &model.Preview{Func: method, OnReceiver: true, Pos: d.Pos}
	}
	if fn := r.lookup(d.Words[0], r.origins[d]); fn != nil {
		return &model.Preview{Func: fn, Pos: d.Pos}
	}
	return nil
}

// fitPreview sets what the function is passed, and reports whether it takes anything that the arguments have.
func fitPreview(preview *model.Preview, takes []types.Type, args *model.Type) bool {
	params := args.Def.Params
	switch {
	case len(takes) == 0:
		return true
	case args.Go != nil:
		preview.Form = model.ByValue
		if !types.Identical(takes[0], args.Go) {
			preview.Form = model.ByPointer
		}
		return len(takes) == 1 && types.Identical(model.Pointee(takes[0]), args.Go)
	case len(takes) == 1:
		params = slices.DeleteFunc(slices.Clone(params), func(p model.Param) bool { return !types.Identical(p.Go, takes[0]) })
	}
	preview.Form, preview.Params = model.Plain, params
	return slices.EqualFunc(params, takes, func(p model.Param, t types.Type) bool { return types.Identical(p.Go, t) })
}
