package resolve

import (
	"go/types"
	"slices"
	"strings"
	"time"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/scan"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/runtime/tool"
)

// ToolPackage is the import path of the runtime that people use.
const ToolPackage = "github.com/toolgen/toolgen/runtime/tool"

// toolResolver turns annotated functions into the model's tools.
type toolResolver struct {
	*typeResolver
	errorsBefore   int               // those of other packages
	groups         []string          // of the whole package
	groupConstants model.ConstantUse // in the directives that name those
	guards         *guardFinder
}

func (r *toolResolver) tool(fn scan.Function) *model.Tool {
	t := &model.Tool{Definition: definition(fn.Directives), Pos: r.position(fn.Name.Pos()), Nolint: nolintOf(fn.Directives)}
	r.setOrigin(fn.Directives, origin{r.Types, fn.File})
	t.Groups = withGroups(slices.Clone(r.groups), fn.Directives)
	r.toolNolint = t.Nolint
	t.Add(r.groupConstants)
	r.useDirectives(&t.ConstantUse, fn.Directives, nil)
	r.describeTool(t, fn)
	r.dependOn(fn.File, t.Pos, "the tool "+t.Name)
	if t.Func = r.object(fn); t.Func == nil || fn.Owner == "" && fn.Name.Name == "init" {
		r.report.Addf(t.Pos, diag.BadSignature, "generated code cannot call %s", fn.Name.Name).
			Hintf("give the function a name of its own, and a receiver that compiles")
		return nil
	}
	if t.Func.Signature().TypeParams().Len() > 0 || !r.receiver(t, fn) {
		r.report.Addf(t.Pos, diag.BadSignature, "%s is generic, so it has no single schema", fn.Name.Name).
			Hintf("put the directives on a function that calls it with concrete types")
		return nil
	}
	r.start(arguments, t.Pos, fn.Name.Name)
	r.mustCompile(fn.Signature.Pos(), fn.Signature.End())
	r.checkArrayLengths(r.Types, fn.File, fn.Signature)
	r.parameters(t, fn)
	r.deferred = append(r.deferred, func() {
		r.collectInjections(t, t.Args, "", "", false)
		r.warnOfProtovalidate(t)
		if r.report.Errors() == r.errorsBefore {
			t.Guarded = r.guards.arguments(t.Args, t.Pos, t.Nolint)
			r.addToolCondition(t, fn.Directives.Get(directive.ApprovalWhen))
		}
		for _, example := range fn.Directives.Only(directive.Example) {
			if value, ok := r.checkValue(example, t.Args, false); ok {
				t.Examples = append(t.Examples, value)
			}
		}
	})
	r.start(results, t.Pos, fn.Name.Name, "result")
	selected := fn.Directives.Get(directive.ResultFields)
	t.DescriptionFile, t.ResultFields = fn.Directives.Get(directive.DescriptionFile).Text(), selected.Texts()
	r.results(t, t.ResultFields)
	if selected != nil {
		r.deferred = append(r.deferred, func() { r.checkSelection(selected, t.Result) })
	}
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
	var meta string
	if value, err := jsontree.Parse(set.Get(directive.Meta).Text()); err == nil {
		meta = value.String()
	}
	return tool.Definition{
		Name: set.Get(directive.ToolName).Text(), Title: set.Get(directive.Title).Text(),
		Aliases: set.Get(directive.Alias).Texts(), Scopes: set.Get(directive.Scope).Texts(),
		NeedsApproval: set.Has(directive.Approval), Timeout: timeout, Meta: meta,
		ReadOnly: hint(directive.ReadOnly), Idempotent: hint(directive.Idempotent), Destructive: hint(directive.Destructive), OpenWorld: hint(directive.OpenWorld),
	}
}

func withGroups(groups []string, set directive.Set) []string {
	for _, d := range set.Only(directive.Group) {
		for _, name := range d.Texts() {
			groups = lists.AppendNew(groups, name)
		}
	}
	return groups
}

func (r *toolResolver) describeTool(t *model.Tool, fn scan.Function) {
	var explicit bool
	if t.Documented, explicit = r.description(&t.ConstantUse, fn.Directives); !explicit {
		text := directive.Rename(directive.Prose(fn.Doc), fn.Name.Name, t.Name)
		t.Documented, t.Commented = r.expandProse(&t.ConstantUse, text, t.Pos, origin{r.Types, fn.File}), true
	}
	t.Description = t.Documented
	if notice := fn.Directives.Get(directive.Deprecated); notice != nil {
		t.Description = strings.TrimSpace(t.Description + "\n\nDeprecated: " + notice.Text())
	}
	if d := fn.Directives.Get(directive.Writes); d != nil {
		if t.ReadOnly == tool.Yes {
			r.report.Addf(d.Pos, diag.Unsatisfiable, "a tool cannot be readOnly and also write").Hintf("remove the one that is not true")
		}
		t.ReadOnly = tool.No
	}
	if t.ReadOnly == tool.Yes && t.Destructive == tool.Yes {
		r.report.Addf(fn.Directives.Get(directive.Destructive).Pos, diag.Unsatisfiable, "a tool cannot be both readOnly and destructive").
			Hintf("remove the one that is not true")
	}
}

// receiver records what a method is called on, and reports false if that is generic.
func (r *toolResolver) receiver(t *model.Tool, fn scan.Function) bool {
	if fn.Owner == "" {
		return true
	}
	name, _ := r.Types.Scope().Lookup(fn.Owner).(*types.TypeName)
	owner := types.Unalias(model.Pointee(name.Type()))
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

func (r *toolResolver) results(t *model.Tool, selected selection) {
	values := slices.Collect(t.Func.Signature().Results().Variables())
	if n := len(values); n > 0 && isError(values[n-1].Type()) {
		t.Fails, values = true, values[:n-1]
	}
	if len(values) == 0 || r.checkMCPResult(t, values) {
		return
	}
	if t.Fails && len(values) == 2 && !r.isAnyError(values[1].Type()) {
		t.Drops, values = true, values[:1]
	}
	result := values[0].Type()
	switch {
	case len(values) > 1 || isError(result) || !t.Fails && r.isAnyError(result):
		r.report.Addf(t.Pos, diag.BadSignature, "%s returns %s", t.Func.Name(), r.spell(t.Func.Signature().Results())).
			Hintf("return nothing, error, T, (T, error) or (T, ignored, error); gather several values in a struct")
	case isNamed(result, ToolPackage, "Content"):
		t.Result = &model.Type{Kind: model.Content, Go: result}
	default:
		t.Result = r.typeOf(result, use{selected: selected})
		if isSecret(t.Result) {
			r.report.Addf(t.Pos, diag.UnsafeHiding, "the whole result of %s is secret, so none of it could be sent", t.Func.Name()).
				Hintf("return something else, or convert it to a type that is not secret")
		}
	}
}

// isAnyError reports whether t is error, or a pointer or interface that implements it. Sent or dropped, it would be a success.
func (r *toolResolver) isAnyError(t types.Type) bool {
	asError, _ := errorType.Underlying().(*types.Interface)
	return !isInvalid(t) && !r.stopsAt(t) && model.IsPointerLike(t) && types.Implements(t, asError)
}
