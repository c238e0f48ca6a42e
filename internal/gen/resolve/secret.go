package resolve

import (
	"go/types"
	"maps"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// isSecret reports whether t is secret, or is a pointer, list, map or wrapper of secrets. A result leaves such a value out whole.
func isSecret(t *model.Type) bool {
	seen := map[*model.Def]bool{}
	var search func(t *model.Type) bool
	search = func(t *model.Type) bool {
		if t != nil && t.Kind == model.Recursive && !t.Secret && !seen[t.Def] {
			seen[t.Def] = true
			return search(t.Def.Body)
		}
		return t != nil && (t.Secret || search(t.Key) || search(t.Elem))
	}
	return search(t)
}

// defeatedByMethods reports whether a directive inside a type with marshal methods cannot hold.
// The guards that judge a finished value still can.
func (r *typeResolver) defeatedByMethods(d innerDirective, u use) bool {
	switch d.Name {
	case directive.Secret:
		return !u.secret
	case directive.Inject:
		return !d.onType || r.direction == arguments
	}
	return d.Name == directive.Omit
}

func orMakeSecret(d innerDirective, outer string) string {
	if d.Name == directive.Secret {
		return "; or make all of " + outer + " secret"
	}
	return ""
}

// checkConverted refuses the directives that a codec's functions would defeat.
func (r *typeResolver) checkConverted(t *model.Type, pair *codecPair, u use) {
	t.Secret = r.ownDirectives(model.Pointee(pair.goType)).Has(directive.Secret)
	at, way := r.at, r.direction
	for _, d := range r.directivesInside(pair.goType) {
		switch {
		case d.Name == directive.Inject && d.onType && way == arguments:
			r.report.Addf(at, diag.UnsafeHiding, "%s holds a type with //tool:inject, which its codec would fill from what the model sends", r.spell(pair.goType)).
				Hintf("take the injected value as a parameter or field of its own")
		case d.Name == directive.Secret && !u.secret && !t.Secret:
			r.deferred = append(r.deferred, func() {
				if !hidesSecrets(t.Elem) {
					r.report.Addf(d.Pos, diag.UnsafeHiding, "//tool:secret has no effect here: a codec converts %s", r.spell(pair.goType)).
						Hintf("mark what is secret in %s too%s", r.spell(pair.encodedAs), orMakeSecret(d, r.spell(pair.goType)))
				}
			})
		}
	}
}

// hidesSecrets reports whether t has a secret in arguments, or has left one out of a result.
func hidesSecrets(t *model.Type) bool {
	return t.Contains(func(inner *model.Type) bool {
		return inner.Secret || inner.Def != nil &&
			(inner.Def.SecretVariants != nil || slices.ContainsFunc(inner.Def.Hidden, func(h model.Hidden) bool { return h.Secret }))
	})
}

// checkHiddenInAny warns of omit and secret in a type that has no generated encoder, where a result has
// an any that may hold it. The encoder that tool.Fallback is given cannot see directives.
func (r *packageResolver) checkHiddenInAny(annotated []string) {
	holdsAny, seen := false, map[*model.Def]bool{}
	for _, tool := range r.out.Tools {
		if tool.Result != nil {
			tool.Result.Walk(seen, func(t *model.Type) { holdsAny = holdsAny || t.Kind == model.Any })
		}
	}
	if !holdsAny {
		return
	}
	candidates := slices.Collect(maps.Keys(r.reached))
	for _, name := range annotated {
		if object, ok := r.Types.Scope().Lookup(name).(*types.TypeName); ok {
			candidates = append(candidates, object)
		}
	}
	for _, object := range candidates {
		if !r.warnsOf(object, diag.UnenforcedRule) {
			continue
		}
		name, names := object.Name(), []directive.Name{directive.Secret}
		if _, reached := r.reached[object]; !reached { // An omit in arguments is seldom meant for results.
			names = append(names, directive.Omit)
		}
		if d := r.directivesOf(object).Get(directive.Secret); d != nil {
			r.report.Warnf(d.Pos, diag.UnenforcedRule, "if an any in a result holds a %s, it is sent in spite of //tool:secret", name).
				Hintf("give the result a concrete type; if no any holds it, add //tool:nolint %s", diag.UnenforcedRule)
		}
		if s := structBeneath(object.Type()); s != nil && !r.encoded[object] {
			for field := range s.Fields() {
				set := r.directivesOf(field)
				if hiding := set.Only(names...); len(hiding) > 0 && !slices.Contains(nolintOf(set), diag.UnenforcedRule) {
					r.report.Warnf(hiding[0].Pos, diag.UnenforcedRule, "no result of this package names %s, so if an any in a result holds one, tool.Fallback sends %s in spite of //tool:%s",
						name, field.Name(), hiding[0].Name).
						Hintf(`give the field the tag json:"-", or return the type itself; if no any holds it, add //tool:nolint %s`, diag.UnenforcedRule)
				}
			}
		}
	}
}
