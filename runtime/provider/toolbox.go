package provider

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/internal/toolaccess"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Toolbox does the work of [Definitions], [ParseReply] and [Results], with the features that only
// some APIs have. Use one Toolbox for all three, since what a request offers decides how to answer.
//
// Under [tool.OnDemand], it uses the API's own deferred loading in place of call_tool:
// tool references for Anthropic, and a tool search that the client runs for Responses.
// The definitions stay the same however many tools the model loads.
//
// Setting a field that the format does not have is an error.
type Toolbox struct {
	Format     Format
	Dispatcher *tool.Dispatcher

	// CacheTTL has Anthropic cache the definitions, for 5 minutes or for an hour.
	CacheTTL time.Duration

	// AllowedCallers tells Anthropic or Responses what may call a tool, such as "direct". An empty
	// list keeps the API's default. The dispatcher does not enforce it; see [tool.Call.Caller].
	AllowedCallers func(tool.Definition) []string

	// OutputSchemas gives Responses the schema of each result that is not a string.
	// An error, and a result that was cut, still go as text that does not fit it.
	OutputSchemas bool

	// Namespace puts the tools in a namespace of Responses. Only calls in it are then read.
	Namespace, NamespaceDescription string
}

// extras is what a dialect does for a Toolbox.
type extras struct {
	fields []string // of Toolbox, that it has

	// offer returns the request's tools.
	offer func(b Toolbox, tools []offered) ([]*value, error)
	// read is nil if it is the dialect's own.
	read func(b Toolbox, reply *value) (Reply, bool)
	// amend returns the answer to a call, given the usual one and the tools that the call has found.
	amend func(b Toolbox, answer, reply *value, found []offered) *value
}

// offered is a tool, and its usual definition.
type offered struct {
	parsed
	shaped   *value
	deferred bool
}

// The tools that tool.OnDemand adds.
const (
	searchTools = "search_tools"
	callTool    = "call_tool"
)

var sentenceOnCallTool = regexp.MustCompile(` [^.]*` + callTool + `[^.]*\.`)

// Definitions returns the tools that the caller of ctx may use, each as an element of a request's "tools".
func (b Toolbox) Definitions(ctx context.Context) ([]json.RawMessage, error) {
	d, err := b.dialect()
	if err != nil {
		return nil, err
	}
	listed := b.Dispatcher.Definitions(ctx)
	if d.extras == nil {
		return Definitions(b.Format, listed)
	}
	deferred := toolaccess.Deferred(ctx, b.Dispatcher)
	if len(deferred) > 0 {
		listed = slices.DeleteFunc(listed, func(def tool.Definition) bool { return def.Name == callTool })
		for i, def := range listed {
			if def.Name == searchTools {
				listed[i].Description = sentenceOnCallTool.ReplaceAllString(def.Description, "")
			}
		}
	}
	tools, err := b.prepare(d, listed, deferred)
	if err != nil {
		return nil, err
	}
	shaped, err := d.extras.offer(b, tools)
	if err != nil {
		return nil, err
	}
	return encode(shaped), nil
}

// ParseReply reads a reply, as the function [ParseReply] does. For Responses under
// [tool.OnDemand], a tool search that the client is to run is a call of search_tools.
func (b Toolbox) ParseReply(reply []byte) (Reply, error) {
	d, err := b.dialect()
	if err != nil {
		return Reply{}, err
	}
	if d.extras == nil || d.extras.read == nil {
		return ParseReply(b.Format, reply)
	}
	return d.parseReply(reply, func(tree *value) (Reply, bool) { return d.extras.read(b, tree) })
}

// Results answers the calls of reply, as the function [Results] does.
// Only Responses needs the reply; for another format it may be nil.
func (b Toolbox) Results(ctx context.Context, reply []byte, results []tool.Result) ([]json.RawMessage, error) {
	d, err := b.dialect()
	if err != nil {
		return nil, err
	}
	if d.extras == nil {
		return Results(b.Format, results)
	}
	var tree *value
	if d.extras.read != nil {
		if tree, err = parseReplyJSON(reply); err != nil {
			return nil, err
		}
	}
	answers := d.answers(results)
	for i, r := range results {
		found, err := b.prepare(d, nil, b.found(ctx, r))
		if err != nil {
			return nil, err
		}
		answers[i] = d.extras.amend(b, answers[i], tree, found)
	}
	return d.messages(answers), nil
}

// found returns the deferred tools that a result of search_tools names, best first.
func (b Toolbox) found(ctx context.Context, r tool.Result) (found []tool.Definition) {
	names := toolaccess.Found(r)
	if len(names) == 0 {
		return nil
	}
	deferred := toolaccess.Deferred(ctx, b.Dispatcher)
	for _, name := range names {
		if i := slices.IndexFunc(deferred, func(def tool.Definition) bool { return def.Name == name }); i >= 0 {
			found = append(found, deferred[i])
		}
	}
	return found
}

// isOnDemand reports whether the dispatcher has the search_tools of [tool.OnDemand], which is not in its set.
func (b Toolbox) isOnDemand() bool {
	_, known := toolaccess.Lookup(b.Dispatcher, tool.Call{Name: searchTools})
	return known && !slices.ContainsFunc(b.Dispatcher.Set().Definitions(), func(def tool.Definition) bool { return def.Name == searchTools })
}

func (b Toolbox) dialect() (dialect, error) {
	d, err := lookUp(b.Format)
	if err != nil {
		return d, err
	}
	if b.Dispatcher == nil {
		return d, errors.New("the Toolbox has no Dispatcher")
	}
	for _, f := range []struct {
		name  string
		isSet bool
	}{
		{"CacheTTL", b.CacheTTL != 0}, {"AllowedCallers", b.AllowedCallers != nil}, {"OutputSchemas", b.OutputSchemas},
		{"Namespace", b.Namespace != "" || b.NamespaceDescription != ""},
	} {
		if f.isSet && (d.extras == nil || !slices.Contains(d.extras.fields, f.name)) {
			return d, fmt.Errorf("the format %s does not have %s", b.Format, f.name)
		}
	}
	return d, nil
}

// prepare adds to the usual definitions what both APIs spell alike.
func (b Toolbox) prepare(d dialect, listed, deferred []tool.Definition) ([]offered, error) {
	prepared, err := d.prepareAll(slices.Concat(listed, deferred))
	tools := make([]offered, len(prepared))
	for i, t := range prepared {
		tools[i] = offered{t, d.define(t), i >= len(listed)}
		if b.AllowedCallers != nil {
			if callers := b.AllowedCallers(t.Definition); len(callers) > 0 {
				tools[i].shaped.Set("allowed_callers", texts(callers))
			}
		}
		if tools[i].deferred {
			tools[i].shaped.Set("defer_loading", jsontree.NewBool(true))
		}
	}
	return tools, err
}

// quoteArguments makes the arguments of call_tool a string, which the dispatcher
// takes too, since no strict mode can express an object with any properties.
func quoteArguments(t parsed) {
	arguments := t.input.Get("properties").Get("arguments")
	if t.Name == callTool && arguments.GetText("additionalProperties") == "true" {
		*arguments = *object(text("type", "string"), text("description", arguments.GetText("description")+" Give the JSON object as a string."))
	}
}
