package resolve

import (
	"go/types"
	"slices"
	"strings"
	"time"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/runtime/tool"
)

// ToolPackage is the import path of the runtime that people use.
const ToolPackage = "github.com/toolgen/toolgen/runtime/tool"

func (r *resolver) tool(fn function) *model.Tool {
	t := &model.Tool{Definition: definition(fn.directives), Pos: r.position(fn.name.Pos()), Nolint: nolintOf(fn.directives)}
	r.describeTool(t, fn)
	r.restOn(fn.file, t.Pos, "the tool "+t.Name)
	if t.Func = r.object(fn); t.Func == nil || fn.owner == "" && fn.name.Name == "init" {
		r.report.Addf(t.Pos, diag.BadSignature, "generated code cannot call %s", fn.name.Name).
			Hintf("give the function a name of its own, and a receiver that compiles")
		return nil
	}
	if t.Func.Signature().TypeParams().Len() > 0 || !r.receiver(t, fn) {
		r.report.Addf(t.Pos, diag.BadSignature, "%s is generic, so it has no one schema", fn.name.Name).
			Hintf("put the directives on a function that calls it with concrete types")
		return nil
	}
	r.start(arguments, t.Pos, fn.name.Name)
	r.mustCompile(fn.signature.Pos(), fn.signature.End())
	r.parameters(t, fn)
	r.later = append(r.later, func() {
		r.collectInjections(t, t.Args, "")
		if r.report.Errors() == r.errorsBefore {
			t.Parts = r.partsOfArguments(t.Args)
		}
		for _, example := range fn.directives.Only(directive.Example) {
			if value, ok := r.checkValue(example, t.Args, false); ok {
				t.Examples = append(t.Examples, value)
			}
		}
	})
	r.start(results, t.Pos, fn.name.Name, "result")
	r.results(t)
	return t
}

func definition(set directive.Set) tool.Definition {
	hint := func(name directive.Name) tool.Hint {
		switch d := set.Get(name); {
		case d == nil:
			return tool.Unstated
		case d.Text() == "false":
			return tool.No
		}
		return tool.Yes
	}
	timeout, _ := time.ParseDuration(set.Get(directive.Timeout).Text())
	return tool.Definition{
		Name: set.Get(directive.ToolName).Text(), Title: set.Get(directive.Title).Text(),
		Aliases: set.Get(directive.Alias).Texts(), Scopes: set.Get(directive.Scope).Texts(),
		NeedsApproval: set.Has(directive.Approval), Timeout: timeout,
		ReadOnly: hint(directive.ReadOnly), Idempotent: hint(directive.Idempotent), Destructive: hint(directive.Destructive), OpenWorld: hint(directive.OpenWorld),
	}
}

func (r *resolver) describeTool(t *model.Tool, fn function) {
	var explicit bool
	if t.Documented, explicit = fn.directives.Description(); !explicit {
		t.Documented = directive.Rename(directive.Prose(fn.doc), fn.name.Name, t.Name)
	}
	t.Description = t.Documented
	if notice := fn.directives.Get(directive.Deprecated); notice != nil {
		t.Description = strings.TrimSpace(t.Description + "\n\nDeprecated: " + notice.Text())
	}
	if t.ReadOnly == tool.Yes && t.Destructive == tool.Yes {
		r.report.Addf(fn.directives.Get(directive.Destructive).Pos, diag.Unsatisfiable, "a tool cannot be both readOnly and destructive").
			Hintf("remove the one that is not true")
	}
}

// receiver records what a method is called on, and reports false if that is generic.
func (r *resolver) receiver(t *model.Tool, fn function) bool {
	if fn.owner == "" {
		return true
	}
	name, _ := r.Types.Scope().Lookup(fn.owner).(*types.TypeName)
	owner := types.Unalias(name.Type())
	if pointer, ok := owner.(*types.Pointer); ok {
		owner = types.Unalias(pointer.Elem())
	}
	if named, ok := owner.(*types.Named); ok {
		name = named.Obj()
	}
	if iface, ok := owner.Underlying().(*types.Interface); isGeneric(name) || ok && !iface.IsMethodSet() {
		return false
	}
	i := slices.IndexFunc(r.out.Receivers, func(known *model.Receiver) bool { return known.Name == name })
	if i < 0 {
		i, r.out.Receivers = len(r.out.Receivers), append(r.out.Receivers, &model.Receiver{Name: name})
	}
	t.Receiver = r.out.Receivers[i]
	if _, pointer := types.Unalias(t.Func.Signature().Recv().Type()).(*types.Pointer); pointer {
		t.Receiver.Pointer = true
	}
	return true
}

func isGeneric(name types.Object) bool {
	generic, ok := name.Type().(interface{ TypeParams() *types.TypeParamList })
	return ok && generic.TypeParams().Len() > 0
}

func isNamed(t types.Type, path, name string) bool {
	named, ok := types.Unalias(t).(*types.Named)
	return ok && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == path && named.Obj().Name() == name
}

func isContext(t types.Type) bool { return isNamed(t, "context", "Context") }

var errorType = types.Universe.Lookup("error").Type()

func isError(t types.Type) bool { return types.Identical(t, errorType) }

func (r *resolver) results(t *model.Tool) {
	values := slices.Collect(t.Func.Signature().Results().Variables())
	if n := len(values); n > 0 && isError(values[n-1].Type()) {
		t.Fails, values = true, values[:n-1]
	}
	if len(values) == 0 {
		return
	}
	result := values[0].Type()
	asError, _ := errorType.Underlying().(*types.Interface)
	// An error of a concrete type would be sent as a success.
	concreteError := !t.Fails && !isInvalid(result) && !r.stopsAt(result) && model.IsPointerLike(result) && types.Implements(result, asError)
	switch {
	case len(values) > 1 || isError(result) || concreteError:
		r.report.Addf(t.Pos, diag.BadSignature, "%s returns %s", t.Func.Name(), r.spell(t.Func.Signature().Results())).
			Hintf("return nothing, error, T or (T, error); gather several values in a struct")
	case isNamed(result, ToolPackage, "Content"):
		t.Result = &model.Type{Kind: model.Content, Go: result}
	default:
		t.Result = r.typeOf(result, use{})
	}
}
