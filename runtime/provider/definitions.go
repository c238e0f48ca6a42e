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
	tools, err := d.prepareAll(defs)
	if err != nil {
		return nil, err
	}
	shaped := make([]*value, len(tools))
	for i, t := range tools {
		shaped[i] = d.define(t)
	}
	return encode(shaped), nil
}

// prepareAll returns all of defs in order, or why it cannot.
func (d dialect) prepareAll(defs []tool.Definition) ([]parsed, error) {
	tools, findings := d.prepare(defs)
	if faults := listErrors(findings); faults != "" {
		return nil, fmt.Errorf("the format %s cannot express these tools:%s", d.format, faults)
	}
	return tools, nil
}

// listErrors returns a line for each finding that is not a warning.
func listErrors(findings []Finding) string {
	var lines strings.Builder
	for _, finding := range findings {
		if !finding.Warning {
			lines.WriteString("\n- " + finding.String())
		}
	}
	return lines.String()
}

// parsed is a definition with its JSON read, and its input schema in the dialect's subset.
type parsed struct {
	tool.Definition
	input    *value
	examples []*value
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
	for _, source := range def.Examples {
		example, err := jsontree.Parse(source)
		if err != nil {
			return t, fmt.Errorf("an example is not JSON: %w", err)
		}
		t.examples = append(t.examples, example)
	}
	if d.subset != nil {
		if d.subset.strict {
			quoteArguments(t)
		}
		d.subset.rewrite(t.Name, t.input)
	}
	return t, nil
}

// asWritten returns the input schema as it was before the rewrite.
func (t parsed) asWritten() *value {
	root, _ := jsontree.Parse(t.InputSchema) // It has been parsed once.
	return root
}

// output returns the output schema, or nil if there is none or it is not JSON.
func (t parsed) output() *value {
	schema, err := jsontree.Parse(t.OutputSchema)
	if err != nil {
		return nil
	}
	return schema
}

// withExamples is the description for an API that has no field for examples.
func (t parsed) withExamples() jsontree.Member {
	description := t.Description
	for _, example := range t.examples {
		description = addParagraph(description, "Example arguments: "+example.String())
	}
	return optional("description", description)
}
