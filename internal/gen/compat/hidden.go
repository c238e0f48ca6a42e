package compat

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/lock"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

// hiddenField is a field of a struct that a model neither sees nor sets.
type hiddenField struct {
	name, goName string
	by           string // the keyword of package lock that says why
	function     string // that fills it
	byType       bool   // its type has the inject directive
}

func (s *shape) hiddenFields() (fields []*hiddenField) {
	goNames := pairs(s.code[lock.GoName])
	for _, by := range []string{lock.Inject, lock.Omit, lock.SecretField, lock.Unselected} {
		for _, fact := range s.code[by] {
			f := &hiddenField{name: fact.Text, by: by}
			if by == lock.Inject {
				f.name, f.function = fact.Items[0].Text, fact.Items[1].Text
				f.byType = slices.Contains(jsontree.Texts(s.code[lock.InjectedByType]), f.name)
			}
			f.goName = cmp.Or(goNames[f.name], lock.DefaultGoName(f.name))
			fields = append(fields, f)
		}
	}
	return fields
}

func pairs(facts []*jsontree.Value) map[string]string {
	all := map[string]string{}
	for _, fact := range facts {
		all[fact.Items[0].Text] = fact.Items[1].Text
	}
	return all
}

// removed says that f is no longer hidden as it was.
func (f *hiddenField) removed() string {
	switch f.by {
	case lock.Inject:
		return "inject " + f.function + " removed"
	case lock.SecretField:
		return "secret removed"
	case lock.Unselected:
		return "no longer left out by resultFields"
	}
	return "omit removed"
}

// knowsGoName reports whether the Go name of a field in the base is more than a guess.
func (c *comparer) knowsGoName(f *hiddenField) bool { return c.baseVersion > 1 || f.goName == f.name }

// hiddenSteps follows each hidden field of an object to what has become of it.
func (c *comparer) hiddenSteps(p pair) (steps []step) {
	before, added := p.before.hiddenFields(), p.after.hiddenFields()
	successors := map[*hiddenField]*hiddenField{}
	// The surest signs come first, so that a weaker one cannot take another field's successor.
	for _, follows := range []func(was, is *hiddenField) bool{
		func(was, is *hiddenField) bool { return *was == *is },
		func(was, is *hiddenField) bool { return was.goName == is.goName && c.knowsGoName(was) },
		func(was, is *hiddenField) bool { return was.name == is.name },
		func(was, is *hiddenField) bool {
			return was.by == lock.Inject && is.by == lock.Inject && c.tool.Same(was.function, is.function)
		},
	} {
		for _, was := range before {
			if successors[was] == nil {
				successors[was], _ = take(&added, func(is *hiddenField) bool { return follows(was, is) })
			}
		}
	}
	add := func(f *hiddenField, text string, breaking bool) {
		if text != "" {
			steps = append(steps, step{at: segment{property: true, name: f.name}, text: text, breaking: breaking})
		}
	}
	for _, was := range before {
		if text := c.exposure(p, was, successors[was]); text != "" {
			add(was, text, true)
		} else {
			text, breaking := c.compareHidden(was, successors[was])
			add(was, text, breaking)
			if is := successors[was]; is != nil && was.by == lock.Inject && is.by == lock.Inject {
				before, after := p.before.injectedSecrets(was), p.after.injectedSecrets(is)
				for _, path := range uncovered(before, after) {
					add(was, "secret removed from the injected "+was.goName+path, true)
				}
				for _, path := range uncovered(after, before) {
					add(was, "secret added to the injected "+is.goName+path, false)
				}
			}
		}
	}
	for _, is := range added {
		add(is, map[string]string{lock.Inject: "inject " + is.function + " added", lock.Omit: "omit added", lock.SecretField: "secret added"}[is.by], false)
	}
	return steps
}

// injectedSecrets returns the paths of the secrets in an injected field.
func (s *shape) injectedSecrets(f *hiddenField) (paths []string) {
	for _, fact := range s.code[lock.InjectedSecret] {
		if fact.Items[0].Text == f.name {
			paths = append(paths, fact.Items[1].Text)
		}
	}
	return paths
}

// uncovered returns the paths that neither are among the others nor lie inside one.
func uncovered(paths, others []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		return slices.ContainsFunc(others, func(other string) bool {
			return strings.HasPrefix(path+".", other+".") || path == other+"[]"
		})
	})
}

// exposure says how a model may now see or set a field that was hidden, or returns "". is may be nil.
func (c *comparer) exposure(p pair, was, is *hiddenField) string {
	if is != nil && was.goName == is.goName {
		return ""
	}
	if p.gains(was.name) || !p.after.closed() {
		return was.removed()
	}
	goNames := pairs(p.after.code[lock.PropertyGoName])
	isField := func(name string) bool { return goNames[name] == was.goName && (c.knowsGoName(was) || p.gains(name)) }
	if i := slices.IndexFunc(p.after.names, isField); i >= 0 {
		return fmt.Sprintf("%s, and the field is now the property %s", was.removed(), quoteName(p.after.names[i]))
	}
	// It may have got another Go name too, or be an embedded struct.
	if i := slices.IndexFunc(p.after.names, p.gains); i >= 0 && (is == nil || is.name != was.name || c.knowsGoName(was)) {
		return fmt.Sprintf("%s, and the new property %s may be that field", was.removed(), quoteName(p.after.names[i]))
	}
	return ""
}

// compareHidden describes the change to a field that is still hidden, or is gone if is is nil.
func (c *comparer) compareHidden(was, is *hiddenField) (text string, breaking bool) {
	switch {
	case was.by == lock.Inject && (is == nil || is.by != lock.Inject), was.by == lock.SecretField && is != nil && is.by == lock.Omit:
		return was.removed(), true
	case is == nil && was.by != lock.Unselected:
		return "omitted field removed", false
	case is == nil || is.by != lock.Inject:
		return "", false
	case was.by != lock.Inject:
		return "inject " + is.function + " added", false
	case was.function != is.function && !c.tool.Same(was.function, is.function):
		return fmt.Sprintf("inject changed from %s to %s", was.function, is.function), true
	case was.byType && !is.byType:
		return "inject " + was.function + " no longer comes from the field's type", true
	case was.name != is.name:
		return "injected field renamed to " + quoteName(is.name), false
	case was.function != is.function:
		return fmt.Sprintf("inject %s renamed to %s", was.function, is.function), false
	}
	return "", false
}
