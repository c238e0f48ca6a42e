package markdown

import (
	"fmt"
	"go/types"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/tokens"
	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Hints returns the hints that a tool states, in the words of their directives.
func Hints(d tool.Definition) (hints []string) {
	for i, hint := range []tool.Hint{d.ReadOnly, d.Idempotent, d.Destructive, d.OpenWorld} {
		name := []string{"readOnly", "idempotent", "destructive", "openWorld"}[i]
		switch hint {
		case tool.Yes:
			hints = append(hints, name)
		case tool.No:
			hints = append(hints, "not "+name)
		}
	}
	return hints
}

// EnumSources says which properties of the arguments, at any depth, get their values from which function.
func EnumSources(arguments *model.Type) (sources []string) {
	arguments.Walk(map[*model.Def]bool{}, func(t *model.Type) {
		if t.Def == nil {
			return
		}
		for _, f := range t.Def.Fields {
			for _, function := range enumFunctions(f.Type, map[*model.Def]bool{}) {
				sources = lists.AppendNew(sources, Code(f.Name)+" from "+Code(function))
			}
		}
	})
	return sources
}

// enumFunctions returns the sources of t and of what it holds, short of another struct.
func enumFunctions(t *model.Type, seen map[*model.Def]bool) (names []string) {
	if t.Rules.EnumFrom != nil {
		return []string{t.Rules.EnumFrom.Name}
	}
	if t.Kind == model.Struct || t.Def != nil && seen[t.Def] {
		return nil
	}
	seen[t.Def] = true
	for _, child := range t.Children() {
		names = append(names, enumFunctions(child, seen)...)
	}
	return names
}

// Constants names those whose values are in a tool's definition.
func Constants(t *model.Tool) (names []string) {
	for _, c := range t.AllConstants() {
		names = lists.AppendNew(names, model.NameFrom(c, t.Func.Pkg()))
	}
	return names
}

// Unmarshaled names the structs in a tool's arguments that a fields directive applies to.
func Unmarshaled(t *model.Tool) (names []string) {
	t.Args.Walk(map[*model.Def]bool{}, func(inner *model.Type) {
		if declared, ok := types.Unalias(inner.Go).(*types.Named); ok && inner.Unmarshals {
			names = lists.AppendNew(names, model.NameFrom(declared.Obj(), t.Func.Pkg()))
		}
	})
	return names
}

func codes(texts ...string) string {
	var spans []string
	for _, text := range texts {
		if text != "" {
			spans = append(spans, Code(text))
		}
	}
	return strings.Join(spans, ", ")
}

func writeFacts(b *strings.Builder, t *model.Tool) {
	var facts []string
	add := func(label, value string) {
		if value != "" {
			facts = append(facts, label+": "+value+".")
		}
	}
	add("Groups", codes(t.Groups...))
	add("Hints", strings.Join(Hints(t.Definition), ", "))
	add("Scopes", codes(t.Scopes...))
	add("Former names", codes(t.Aliases...))
	if t.Timeout > 0 {
		add("Timeout", t.Timeout.String())
	}
	if t.NeedsApproval {
		facts = append(facts, "Needs approval.")
	}
	add("Needs approval if one of these says so", codes(Conditions(t)...))
	add("Approval is bound to", codes(Bound(t)...))
	add("Preview", codes(Preview(t)))
	add("Validated wherever they are", codes(Validated(t)...))
	add("Injected by their type", codes(Injected(t)...))
	add("Secret", codes(Secrets(t)...))
	add("Read by their own UnmarshalJSON", codes(Unmarshaled(t)...))
	add("Constants", codes(Constants(t)...))
	add("Description file", codes(t.DescriptionFile))
	add("Result fields", codes(t.ResultFields...))
	add("Values listed at run time", strings.Join(EnumSources(t.Args), ", "))
	// Outside a table, a bar needs no escape.
	add("Meta", strings.ReplaceAll(codes(t.Meta), `\|`, "|"))
	if facts != nil {
		fmt.Fprintf(b, "\n%s\n", strings.Join(facts, " "))
	}
}

func writeGroups(b *strings.Builder, tools []*model.Tool) {
	definitions := lists.Map(tools, func(t *model.Tool) tool.Definition { return t.Definition })
	for i, group := range tokens.Groups(definitions) {
		if i == 0 {
			b.WriteString("\n| Group | Tools |\n|---|---|\n")
		}
		names := lists.Map(group.Tools, func(d tool.Definition) string { return d.Name })
		fmt.Fprintf(b, "| %s | %s |\n", Code(group.Name), codes(names...))
	}
}
