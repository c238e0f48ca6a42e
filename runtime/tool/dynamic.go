package tool

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// Dynamic returns a set of one tool that is known only at run time.
//
// The tool gets limits, scopes, approval and timeouts like any other. run is
// given one well-formed JSON object, and must validate it for itself: the
// schemas are only shown. It builds its result with [TextResult], [JSONResult]
// or [ContentResult], or returns that of another dispatcher. An empty InputSchema means any object.
func Dynamic(def Definition, run func(ctx context.Context, arguments []byte) (Result, error)) (Set, error) {
	def = def.clone()
	if def.InputSchema == "" {
		def.InputSchema = `{"type":"object","properties":{}}`
	}
	subject := "tool: " + strconv.Quote(def.Name)
	switch {
	case run == nil:
		return Set{}, errors.New(subject + " has no function")
	case def.Timeout < 0:
		return Set{}, errors.New(subject + " has a negative Timeout")
	case !isObject(def.InputSchema):
		return Set{}, errors.New(subject + " has an InputSchema that is not a JSON object")
	case def.OutputSchema != "" && !isObject(def.OutputSchema):
		return Set{}, errors.New(subject + " has an OutputSchema that is not a JSON object")
	case def.Meta != "" && !isObject(def.Meta):
		return Set{}, errors.New(subject + " has a Meta that is not a JSON object")
	}
	for _, example := range def.Examples {
		if !isObject(example) {
			return Set{}, errors.New(subject + " has an example that is not a JSON object")
		}
	}
	return newSet([]entry{{Definition: def, Dynamic: true, Handler: dynamic(run)}})
}

func isObject(text string) bool {
	const schemaDepth = 1000
	report := codec.Decode(text, wire.Options{MaxDepth: schemaDepth}, func(r *codec.Reader) { r.Skip(codec.TypeObject) })
	return report == nil && strings.HasPrefix(strings.TrimSpace(text), "{")
}

type dynamic func(ctx context.Context, arguments []byte) (Result, error)

func (dynamic) Decode(_ string, r *codec.Reader) any { return r.RawObject() }

func (dynamic) Inject(context.Context, string, any) error { return nil }

func (run dynamic) Call(ctx context.Context, _ string, args any, w *codec.Writer) error {
	arguments, _ := args.([]byte)
	result, err := run(ctx, arguments)
	switch {
	case codec.Failed(err):
		return err
	case result.Err != nil && result.Pending != nil && result.Err.pending != result.Pending:
		waiting := *result.Err
		waiting.pending = result.Pending
		return &waiting
	case result.Err != nil:
		return result.Err
	}
	if result.json != nil {
		w.Raw(result.json)
	}
	if result.content != nil || result.text != nil {
		w.Content(Result{content: result.content, text: result.text})
	}
	return nil
}

// declared returns the properties that the input schema names, and whether it refuses all
// others. The reader asks only for a tool whose decoder takes any object.
func (t *preparedTool) declared() (properties []string, closed bool) {
	t.propertiesOnce.Do(func() { t.properties, t.closed = propertiesOf(t.InputSchema) })
	return t.properties, t.closed
}

func propertiesOf(schema string) (properties []string, closed bool) {
	root, _ := jsontree.Parse(schema)
	for _, s := range schemas.Applying(root, root) {
		for _, property := range s.GetMembers("properties") {
			properties = append(properties, property.Key)
		}
	}
	return properties, root.GetText("additionalProperties") == "false" && root.Get("patternProperties") == nil
}
