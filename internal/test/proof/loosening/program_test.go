package loosening

import (
	"fmt"
	"slices"
	"strings"
)

// program is one tool, with types and functions of its own.
type program struct {
	arguments, result []field
	plain             bool // the arguments are parameters, and not a struct
	wasPlain          bool // before any change
	selects           bool // it has resultFields

	approval, scope, destructive bool
	hint                         string // "readOnly", "idempotent" or ""
	condition                    string // the tool's approvalWhen, for a struct
	preview                      string

	// The directives on its types.
	moneyValidates, tokenIsSecret, tenantIsBound bool
	moneyCondition, tenantFunction               string

	made int // how many fields there have been
}

// field keeps its id through every change, as the code that uses it would follow it.
type field struct {
	id            int
	goName, name  string
	kind          string // string, Path, Money, Token or Tenant
	holder        string // a Go type with %s for the kind
	hiding        string // "omit", "dash", an inject function or ""
	secret, bound bool
	selected      bool // by resultFields
}

const (
	itself  = "%s"
	pointer = "*%s"
	wrapper = "Optional[%s]"
	nested  = "struct{ V %s }"
)

var (
	kinds     = []string{"string", "Path", "Money", "Token", "Tenant"}
	holders   = []string{itself, itself, pointer, wrapper, nested, "[]%s", "map[string]%s"}
	injectors = []string{"User", "Admin"}
)

func (p *program) clone() *program {
	c := *p
	c.arguments, c.result = slices.Clone(p.arguments), slices.Clone(p.result)
	return &c
}

func (f field) isInjected() bool { return slices.Contains(injectors, f.hiding) }

// valid reports whether the generator would take the program.
func (p *program) valid() bool {
	for _, f := range p.arguments {
		switch {
		case f.kind == "Tenant" && (f.holder != itself || f.secret), f.isInjected() && (f.kind != "string" || f.holder != itself),
			f.secret && f.hiding != "", f.bound && !f.isInjected(),
			p.plain && (f.bound || f.secret || f.hiding != "" && !f.isInjected() || f.name != strings.ToLower(f.goName)):
			return false
		}
	}
	shown := slices.ContainsFunc(p.result, func(f field) bool { return f.selected && p.shows(f) })
	invalid := func(f field) bool {
		return f.bound || f.isInjected() || f.holder == wrapper || f.secret && f.hiding != ""
	}
	return !slices.ContainsFunc(p.result, invalid) && (shown || !p.selects) &&
		(p.hint != "readOnly" || !p.destructive) && (!p.plain || p.condition == "" && len(p.arguments) > 1)
}

const prelude = `package app

import "context"

//tool:wrapper
type Optional[T any] struct{ Value *T }

func (*Optional[T]) UnmarshalJSON([]byte) error { return nil }

func User(context.Context) string  { return "" }
func Admin(context.Context) string { return "" }
`

// source returns the program's declarations. Each name ends in n, so that many programs fit in one package.
func (p *program) source(n int) string {
	var b strings.Builder
	directive := func(present bool, text string) {
		if present {
			b.WriteString("//tool:" + text + "\n")
		}
	}
	directive(p.moneyValidates, "validate")
	directive(p.moneyCondition != "", "approvalWhen "+p.moneyCondition+"#")
	b.WriteString("type Money# int\nfunc (Money#) Validate() error { return nil }\ntype Path# string\n")
	directive(p.tokenIsSecret, "secret")
	b.WriteString("type Token# string\n")
	directive(p.tenantFunction != "", "inject "+p.tenantFunction+"#")
	directive(p.tenantIsBound && p.tenantFunction != "", "bound")
	b.WriteString(`type Tenant# string
func Ask#(context.Context) string { return "" }
func Tell#(context.Context) string { return "" }
func Large#(context.Context, Money#) bool { return true }
func Huge#(context.Context, Money#) bool { return true }
func Odd#(context.Context, Args#) bool { return true }
func Rare#(context.Context, Args#) bool { return true }
func Own#(context.Context) Tenant# { return "" }
func Other#(context.Context) Tenant# { return "" }
`)
	structure := func(name string, fields []field) {
		b.WriteString("type " + name + "# struct {\n")
		for _, f := range fields {
			directive(f.hiding == "omit", "omit")
			directive(f.isInjected(), "inject "+f.hiding)
			directive(f.secret, "secret")
			directive(f.bound, "bound")
			tag := f.name
			if f.hiding == "dash" {
				tag = "-"
			}
			fmt.Fprintf(&b, "%s %s `json:%q`\n", f.goName, f.goType(), tag)
		}
		b.WriteString("}\n")
	}
	structure("Args", p.arguments)
	structure("Result", p.result)

	var selected []string
	for _, f := range p.result {
		if f.selected && p.shows(f) {
			selected = append(selected, f.name)
		}
	}
	directive(true, "name t#")
	directive(p.approval, "approval")
	directive(p.scope, "scope admin")
	directive(p.destructive, "destructive")
	directive(p.hint != "", p.hint)
	directive(p.condition != "", "approvalWhen "+p.condition+"#")
	directive(p.preview != "", "preview "+p.preview+"#")
	directive(p.selects, "resultFields "+strings.Join(selected, " "))
	params := []string{"Args#"}
	if p.plain {
		params = nil
		for _, f := range p.arguments {
			directive(f.isInjected(), "inject "+f.name+" "+f.hiding)
			params = append(params, f.name+" "+f.goType())
		}
	}
	fmt.Fprintf(&b, "func Tool#(%s) (r Result#) { return }\n", strings.Join(params, ", "))
	return strings.ReplaceAll(b.String(), "#", fmt.Sprint(n))
}

func (f field) goType() string {
	if f.kind == "string" {
		return fmt.Sprintf(f.holder, f.kind)
	}
	return fmt.Sprintf(f.holder, f.kind+"#")
}
