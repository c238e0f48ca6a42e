package provider

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Definitions returns each of defs as an element of a request's "tools", or for
// [Gemini], of "functionDeclarations". The same definitions give the same bytes.
//
// It fails if [Check] finds anything but warnings, with an error that lists it all.
func Definitions(f Format, defs []tool.Definition) ([]json.RawMessage, error) {
	d, err := lookUp(f)
	if err != nil {
		return nil, err
	}
	tools, findings := d.prepare(defs)
	var faults strings.Builder
	for _, finding := range findings {
		if !finding.Warning {
			faults.WriteString("\n- " + finding.String())
		}
	}
	if faults.Len() > 0 {
		return nil, fmt.Errorf("the format %s cannot express these tools:%s", f, &faults)
	}
	shaped := make([]*value, len(tools))
	for i, t := range tools {
		shaped[i] = d.shape(t)
	}
	return encode(shaped), nil
}

// parsed is a definition with its JSON read, and its input schema in the dialect's subset.
type parsed struct {
	tool.Definition
	input, output *value
	examples      []*value
}

func (d dialect) parse(def tool.Definition) (parsed, error) {
	t := parsed{Definition: def}
	var err error
	if t.input, err = jsontree.Parse(def.InputSchema); err != nil {
		return t, fmt.Errorf("the input schema is not JSON: %w", err)
	}
	if t.input.GetText("type") != "object" {
		return t, errors.New(`the input schema does not have "type": "object" at its root`)
	}
	if d.api == MCP && def.OutputSchema != "" {
		if t.output, err = jsontree.Parse(def.OutputSchema); err != nil {
			return t, fmt.Errorf("the output schema is not JSON: %w", err)
		}
	}
	for _, source := range def.Examples {
		example, err := jsontree.Parse(source)
		if err != nil {
			return t, fmt.Errorf("an example is not JSON: %w", err)
		}
		t.examples = append(t.examples, example)
	}
	if d.subset != nil {
		d.subset.rewrite(t.input)
	}
	return t, nil
}

// shape leaves the output schema to MCP. The other APIs that have a field for
// it would get errors and cut results in the same place as what it describes.
func (d dialect) shape(t parsed) *value {
	name := text("name", t.Name)
	// Responses takes an absent "strict" for true where it can, so it is always sent.
	strict := field("strict", jsontree.NewBool(d.strict))
	switch d.api {
	case MCP:
		return mcpTool(t)
	case Anthropic:
		shaped := object(name, optional("description", t.Description), field("input_schema", t.input))
		if len(t.examples) > 0 {
			shaped.Set("input_examples", jsontree.NewArray(t.examples...))
		}
		if d.strict {
			shaped.Set(strict.Key, strict.Value)
		}
		return shaped
	case OpenAI:
		return object(text("type", "function"), field("function", object(name, t.withExamples(), field("parameters", t.input), strict)))
	case Responses:
		return object(text("type", "function"), name, t.withExamples(), field("parameters", t.input), strict)
	default:
		return object(name, t.withExamples(), field("parametersJsonSchema", t.input))
	}
}

// withExamples is the description for an API that has no field for examples.
func (t parsed) withExamples() jsontree.Member {
	description := t.Description
	for _, example := range t.examples {
		description = addParagraph(description, "Example arguments: "+example.String())
	}
	return optional("description", description)
}
