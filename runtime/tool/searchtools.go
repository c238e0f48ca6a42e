package tool

import (
	"context"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

var searchToolsDefinition = Definition{
	Name: SearchToolsName,
	Description: "Finds more tools than those listed, and returns their definitions, best first. " +
		"Search before you say that something cannot be done.",
	InputSchema: `{"type":"object","properties":{` +
		`"query":{"type":"string","description":"A few words for what the tool should do, or its name.","minLength":1}},` +
		`"required":["query"],"additionalProperties":false}`,
	ReadOnly: Yes, Idempotent: Yes, Destructive: No, OpenWorld: No,
}

const useCallTool = " Run a tool that it finds with " + CallToolName + "."

// searchDefinition names the groups of the hidden tools that the caller may use, so that the model knows what there is to find.
func (d *Dispatcher) searchDefinition(ctx context.Context, howToRun string) Definition {
	const mostGroups = 40
	var groups []string
	for i := range d.tools {
		if t := &d.tools[i]; t.hidden && holdsScopes(ctx, t.Scopes) {
			groups = append(groups, t.Groups...)
		}
	}
	slices.Sort(groups)
	definition := d.searchTool.clone()
	definition.Description += howToRun
	if groups = slices.Compact(groups); len(groups) > 0 && len(groups) <= mostGroups {
		definition.Description += " There are tools for: " + strings.Join(groups, ", ") + "."
	}
	return definition
}

var (
	searchRules = codec.ObjectRules{Properties: []codec.Property{{Name: "query", Required: true}}}
	queryRules  = codec.StringRules{Length: codec.AtLeast(1)}
)

type searchQuery string

// searchHandler is the handler of search_tools.
type searchHandler struct{ *Dispatcher }

func (searchHandler) Decode(_ string, r *codec.Reader) any {
	var query searchQuery
	r.Object(&searchRules, func(string) { query = searchQuery(r.String(&queryRules)) })
	return query
}

func (searchHandler) Inject(context.Context, string, any) error { return nil }

func (s searchHandler) Call(ctx context.Context, _ string, args any, w *codec.Writer) error {
	const mostFound = 5
	query, _ := args.(searchQuery)
	tools := jsontree.NewArray()
	list := jsontree.NewObject().Set("tools", tools)
	for _, definition := range s.search(ctx, string(query), mostFound, true) {
		schema, err := jsontree.Parse(definition.InputSchema)
		if err != nil {
			return err
		}
		tools.Items = append(tools.Items, jsontree.NewObject().
			Set("name", jsontree.NewString(definition.Name)).
			Set("description", jsontree.NewString(definition.Description)).
			Set("input_schema", schema))
	}
	if len(tools.Items) == 0 {
		list.Set("note", jsontree.NewString("No tool matches. Try other words, or use a tool from your list."))
	}
	text := list.Append(nil)
	for room := s.resultBudget(); room > 0 && len(text) > room && shorten(list); {
		text = list.Append(text[:0])
	}
	w.Raw(text)
	return nil
}

// Found returns the names of the tools in a result of search_tools, best first, and nil for any other result.
func (r Result) Found() (names []string) {
	if r.Name != SearchToolsName {
		return nil
	}
	list, _ := jsontree.Parse(string(r.JSON()))
	if tools := list.Get("tools"); tools != nil {
		for _, found := range tools.Items {
			if name := found.GetText("name"); name != "" {
				names = append(names, name)
			}
		}
	}
	return names
}

// shorten takes what is least useful out of a result of search_tools, and reports false if only a name is left.
// A whole definition is of more use than several that are cut, and a schema with half its rules would mislead.
func shorten(list *jsontree.Value) bool {
	tools := list.Get("tools")
	if len(tools.Items) != 1 {
		tools.Items = tools.Items[:max(0, len(tools.Items)-1)]
		return len(tools.Items) > 0
	}
	best := tools.Items[0]
	schema, description := best.Get("input_schema"), best.GetText("description")
	switch {
	case schema != nil:
		if plain := schemas.WithoutAnnotations(schema); plain.String() != schema.String() {
			best.Set("input_schema", plain)
			break
		}
		best.Delete("input_schema")
		list.Set("note", jsontree.NewString("Its input_schema is too long to show. A call with wrong arguments gets an error that says what to change."))
	case description != "":
		best.Set("description", jsontree.NewString(wire.Cut(description, len(description)*3/4)))
	default:
		return list.Delete("note") != nil
	}
	return true
}
