package shape

import (
	"fmt"
	"slices"
	"strings"
)

// Guards are those on one declaration.
type Guards struct {
	Name      string // what its functions tell fixture.Watcher
	Judged    bool   // it has approvalWhen
	Validated bool   // it has validate
	Method    bool   // it has a Validate method, which without the directive runs only in a signature
	Secret    bool

	pointerReceiver bool
}

// declaration is the kind of a declared type, which limits its guards.
type declaration uint8

const (
	withMethods declaration = iota
	withoutMethods
	generic
)

// guard chooses the guards of a declaration, and writes their functions. It returns nothing outside a guarded batch.
func (b *builder) guard(name string, kind declaration) ([]*Guards, []directive) {
	if !b.guarded {
		return nil, nil
	}
	g := &Guards{Name: name, Judged: b.chance(35), Method: kind != withoutMethods && b.chance(50), Secret: b.secrets && b.chance(12)}
	g.Validated = g.Method && b.chance(65)
	spelling, parameters := name, ""
	if kind == generic {
		spelling, parameters = name+"[V]", "[V any]"
	}
	var directives []directive
	if g.Judged {
		directives = append(directives, b.judge(name, parameters, spelling))
	}
	if g.Method {
		b.validateMethod(g, spelling, b.chance(30))
	}
	if g.Validated {
		directives = append(directives, directive{"validate", ""})
	}
	if g.Secret {
		directives = append(directives, directive{"secret", ""})
	}
	return []*Guards{g}, directives
}

// judge writes an approvalWhen function, in any of its forms.
func (b *builder) judge(name, parameters, spelling string) directive {
	value := "&v"
	if b.chance(30) {
		spelling, value = "*"+spelling, "v"
	}
	results, body := "(bool, error)", fmt.Sprintf("fixture.Watcher.Judge(%q, %s)", name, value)
	if b.chance(50) {
		results, body = "bool", "fixture.OrPanic("+body+")"
	}
	fmt.Fprintf(b.source, "func Judge%s%s(_ context.Context, v %s) %s { return %s }\n", name, parameters, spelling, results, body)
	return directive{"approvalWhen", "Judge" + name}
}

func (b *builder) validateMethod(g *Guards, spelling string, pointerReceiver bool) {
	g.Method, g.pointerReceiver = true, pointerReceiver
	if pointerReceiver {
		spelling = "*" + spelling
	}
	value := map[bool]string{true: "new(*v)", false: "&v"}[pointerReceiver]
	fmt.Fprintf(b.source, "func (v %s) Validate() error { return fixture.Watcher.Validate(%q, %s) }\n", spelling, g.Name, value)
}

// guardUnion may also give the interface a Validate method, and so each variant. It returns the methods to add.
func (b *builder) guardUnion(t *Type, name string) (methods string, directives []directive) {
	if t.Guards, directives = b.guard(name, withoutMethods); !b.guarded || b.chance(60) {
		return "", directives
	}
	t.Guards[0].Validated = true
	for _, v := range t.Def.Variants {
		if g := v.Type.Guards[0]; !g.Method {
			b.validateMethod(g, g.Name, false)
		}
	}
	return "; Validate() error", append(directives, directive{"validate", ""})
}

// Secret reports whether t itself has that directive.
func (t *Type) Secret() bool {
	return slices.ContainsFunc(t.Guards, func(g *Guards) bool { return g.Secret })
}

// OfSecrets reports whether t is secret, or is a pointer, list, map, wrapper or union of secrets.
func (t *Type) OfSecrets() bool { return t.ofSecrets(nil) }

func (t *Type) ofSecrets(within []*Type) bool {
	if t == nil || slices.Contains(within, t) {
		return false
	}
	within = append(within, t)
	return t.Secret() || t.Key.ofSecrets(within) || t.Elem.ofSecrets(within) ||
		t.Kind == Union && !slices.ContainsFunc(t.Def.Variants, func(v *Variant) bool { return !v.Type.ofSecrets(within) })
}

// HoldsSecret reports whether there is a secret anywhere in what a model may send for t.
func (t *Type) HoldsSecret() (found bool) {
	t.Walk(map[*Type]bool{}, func(inner *Type) {
		found = found || inner.Secret() || inner.Def != nil && slices.ContainsFunc(inner.Def.Properties, func(p *Property) bool { return p.Secret })
	})
	return found
}

// returnable reports whether a result may hold t: no wrapper's own method would send a secret.
func (t *Type) returnable() bool {
	ok := true
	t.Walk(map[*Type]bool{}, func(inner *Type) {
		ok = ok && (inner.Kind != Wrapper || inner.OfSecrets() || !inner.HoldsSecret())
		if inner.Def != nil {
			ok = ok && !slices.ContainsFunc(inner.Def.Returned, func(p *Property) bool { return p.injected && !p.Type.returnable() })
		}
	})
	return ok
}

// guardedTool returns a tool whose result repeats its arguments.
func (b *builder) guardedTool(name string) Tool {
	tool := Tool{Name: name}
	directives := []directive{{"name", name}}
	var params, value string
	switch n := b.IntN(100); {
	case n < 30:
		params, value = b.guardedParameters(&tool, &directives)
	case n < 65:
		tool.Args = b.injectedInto(3)
	default:
		tool.Args = b.namedStruct(3, nil)
	}
	if !tool.Parameters {
		params, value = "a "+tool.Args.Go, "&a"
		if b.chance(20) {
			params, value = "a *"+tool.Args.Go, "a"
		}
		if tool.Judged = b.chance(25); tool.Judged {
			directives = append(directives, b.judge(name, "", tool.Args.Go))
		}
	}
	if tool.Previewed = b.chance(60); tool.Previewed {
		directives = append(directives, directive{"preview", "Preview" + name})
		fmt.Fprintf(b.source, "func Preview%s(_ context.Context, %s) (string, error) { return fixture.Watcher.Preview(%s) }\n", name, params, value)
	}
	fields, echo := []*field{{goName: "Args", name: "args", t: tool.Args}}, "*args"
	if !tool.Args.returnable() {
		fields, echo = nil, ""
	}
	tool.Result = b.unguarded(structOf(fields))
	b.reflected = append(b.reflected, tool.Result.Go)
	fmt.Fprintf(b.source, "\n// Repeats its arguments.\n//\n%sfunc %s(%s) (%s, error) {\nargs := %s\nreturn %[4]s{%[6]s}, fixture.Watcher.Run(args)\n}\n",
		comments(directives), strings.ToUpper(name), params, tool.Result.Go, value, echo)
	return tool
}

// guardedParameters is plainParameters, with deeper types, and some that are injected.
func (b *builder) guardedParameters(tool *Tool, directives *[]directive) (params, value string) {
	var fields []*field
	var list []string
	names := []string{"first", "second", "third"}
	for i, name := range names {
		var f *field
		if i > 0 && b.chance(35) {
			f = b.injectedField()
		} else {
			f = b.newField(b.settle(b.anyType(2)))
		}
		if function, found := f.directive("inject"); found {
			*directives = append(*directives, directive{"inject", name + " " + function})
			f.injection.Bound = false // Only its type can bind a parameter.
		}
		f.extra = slices.DeleteFunc(f.extra, func(d directive) bool { return d.name == "secret" }) // A parameter has no such directive.
		f.goName, f.name = strings.ToUpper(name), name
		fields, list = append(fields, f), append(list, name+" "+f.t.Go)
	}
	tool.Args, tool.Parameters = b.unguarded(structOf(fields)), true
	return strings.Join(list, ", "), "&" + tool.Args.Go + "{" + strings.Join(names, ", ") + "}"
}

func (b *builder) unguarded(t *Type) *Type {
	b.guarded = false
	defer func() { b.guarded = true }()
	return b.define(t)
}
