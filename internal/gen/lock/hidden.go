package lock

import (
	"cmp"
	"go/token"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/naming"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

// DefaultGoName returns the Go name of a hidden field that has no GoName fact. In version 1 it is a guess, unless it is name itself.
func DefaultGoName(name string) string {
	if token.IsExported(name) {
		return name
	}
	return naming.Pascal(name)
}

// hidden adds the fields of a struct that a model neither sees nor sets.
func (a *annotator) hidden(s *jsontree.Value, def *model.Def) {
	injections := def.Injections
	names := slices.Clone(def.Unselected)
	for _, h := range def.Hidden {
		name := jsontree.NewString(h.Name)
		names = append(names, h.Name)
		switch {
		case h.Secret:
			a.add(s, SecretField, name)
		case h.Inject == "" || len(injections) == 0: // In a result, an injected field is only left out.
			push(s, Omit, name)
		default:
			push(s, Inject, pair(h.Name, objectName(injections[0].Func, a.home)))
			if injections[0].OfType {
				a.add(s, InjectedByType, name)
			}
			for _, secret := range injections[0].Secrets {
				a.add(s, InjectedSecret, pair(h.Name, secret.Path))
			}
			injections = injections[1:]
		}
	}
	for _, name := range def.Ignored {
		push(s, Omit, jsontree.NewString(name))
	}
	for _, name := range def.Unselected {
		push(s, Unselected, jsontree.NewString(name))
	}
	if def.Go != nil { // The name of a parameter is its Go name.
		a.hiddenGoNames(s, def, names)
	}
	if a.baseVersion > 0 {
		for _, f := range def.Fields {
			push(s, PropertyGoName, pair(f.Name, cmp.Or(def.GoNames[f.Name], DefaultGoName(f.Name))))
		}
	}
}

// hiddenGoNames lets a comparison follow a hidden field that gets another name in JSON.
func (a *annotator) hiddenGoNames(s *jsontree.Value, def *model.Def, names []string) {
	for _, name := range names {
		switch goName := cmp.Or(def.GoNames[name], name); {
		case goName != DefaultGoName(name):
			a.add(s, GoName, pair(name, goName))
		case goName != name:
			a.version = max(a.version, 2) // Only there does the lack of a fact say so.
		}
	}
}
