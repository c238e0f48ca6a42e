package tool

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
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
	definition := d.searchTool.clone()
	definition.Description += howToRun
	if _, groups := d.hiddenNames(ctx); len(groups) > 0 && len(groups) <= mostNamed {
		definition.Description += " There are tools for: " + strings.Join(groups, ", ") + "."
	}
	return definition
}

// mostNamed is how many groups or tools a model is given the names of.
const mostNamed = 40

// hiddenNames returns the names and the groups of the hidden tools that the caller may use.
func (d *Dispatcher) hiddenNames(ctx context.Context) (names, groups []string) {
	for i := range d.tools {
		if t := &d.tools[i]; t.hidden && holdsScopes(ctx, t.Scopes) {
			names, groups = append(names, t.Name), append(groups, t.Groups...)
		}
	}
	slices.Sort(groups)
	return names, slices.Compact(groups)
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
	found := s.search(ctx, string(query), mostFound+1, true)
	tools := jsontree.NewArray()
	list := jsontree.NewObject().Set("tools", tools)
	for _, definition := range found[:min(len(found), mostFound)] {
		schema, err := jsontree.Parse(definition.InputSchema)
		if err != nil {
			return err
		}
		tools.Items = append(tools.Items, jsontree.NewObject().
			Set("name", jsontree.NewString(definition.Name)).
			Set("description", jsontree.NewString(definition.Description)).
			Set("input_schema", schema))
	}
	switch {
	case len(found) == 0:
		list.Set("note", jsontree.NewString(s.whatExists(ctx, string(query))))
	case len(found) > mostFound:
		list.Set("note", jsontree.NewString(moreMatch))
	}
	text := list.Append(nil)
	for room := s.resultBudget(); room > 0 && len(text) > room && shorten(list); {
		text = list.Append(text[:0])
	}
	w.Raw(text)
	return nil
}

const moreMatch = "More tools match. Search with more exact words to see others."

// whatExists is the note of a search that found nothing. It lets a model pick a name or give up, and not guess at words for ever.
func (s searchHandler) whatExists(ctx context.Context, query string) string {
	const giveUp = " If no tool fits, stop searching, and say that it cannot be done."
	note := "No tool matches."
	if listed := s.search(ctx, query, 1, false); len(listed) > 0 {
		note = "No other tool matches, but " + listed[0].Name + " is in your list already."
	}
	names, groups := s.hiddenNames(ctx)
	count := strconv.Itoa(len(names))
	if len(names) <= mostNamed {
		names = slices.DeleteFunc(names, func(name string) bool { return !s.isOffered(ctx, name) })
	}
	var exists string
	switch {
	case len(names) == 0:
		exists = " There are no tools beyond your list."
	case len(names) <= mostNamed:
		exists = " Search for one of these names: " + strings.Join(names, ", ") + "."
	case len(groups) > 0 && len(groups) <= mostNamed:
		exists = " There are " + count + " tools. Search for one of their groups: " + strings.Join(groups, ", ") + "."
	default:
		exists = " There are " + count + " tools, whose names have these words: " + strings.Join(commonWords(names), ", ") + "."
	}
	if room := s.resultBudget() - len(`{"tools":[],"note":"…"}`+note+giveUp); s.resultBudget() > 0 {
		exists = wire.Excerpt(exists, max(room, 0))
	}
	return note + exists + giveUp
}

// commonWords returns the words that most names have, commonest first.
func commonWords(names []string) []string {
	counts := map[string]int{}
	for _, name := range names {
		for word := range strings.FieldsFuncSeq(name, func(c rune) bool { return c == '_' || c == '-' }) {
			counts[word]++
		}
	}
	words := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	return words[:min(len(words), mostNamed)]
}

// Found returns the names of the tools in a result of search_tools, best first, and nil for any other result.
func (r Result) Found() (names []string) {
	if r.Name != SearchToolsName {
		return nil
	}
	list, _ := jsontree.Parse(string(r.JSON()))
	for _, found := range list.GetItems("tools") {
		if name := found.GetText("name"); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// shorten takes what is least useful out of a result of search_tools, and reports false if only a name is left.
// A whole definition is of more use than several that are cut, and a schema with half its rules would mislead.
func shorten(list *jsontree.Value) bool {
	tools := list.Get("tools")
	switch {
	case len(tools.Items) == 0:
		return false
	case len(tools.Items) > 1:
		tools.Items = tools.Items[:len(tools.Items)-1]
		list.Set("note", jsontree.NewString(moreMatch))
		return true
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
