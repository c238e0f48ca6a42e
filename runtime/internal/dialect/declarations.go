package dialect

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Declaration is what a model is shown of a tool.
type Declaration struct {
	tool.Definition                   // with the Description to send
	Schema          *jsontree.Value   // the input schema, in the API's subset
	InputExamples   []*jsontree.Value // nil if the API has no field for them: they are then in the description
	Strict          bool

	// Only a [Toolbox] sets these.
	Deferred bool            // the API shows it only once a search has found it
	IsSearch bool            // it is sent as the API's own tool search, which the client runs; it is then the last
	Callers  []string        // what may call it; empty for the API's default
	CacheTTL string          // set on the last tool to cache
	Output   *jsontree.Value // the output schema, if it is to be sent
}

// Declare returns defs as the API takes them. It fails if [Dialect.Check] finds anything but warnings.
func (d *Dialect) Declare(defs []tool.Definition) ([]Declaration, error) {
	tools, findings := d.Check(defs)
	if faults := listErrors(findings); faults != "" {
		return nil, fmt.Errorf("the format %s cannot express these tools:%s", d.Name, faults)
	}
	for i := range tools {
		if !d.examplesApart {
			tools[i].Description, tools[i].InputExamples = tools[i].DescriptionWithExamples(), nil
		}
	}
	return tools, nil
}

// ResponseFormat returns def as the schema that a model's reply must fit.
func (d *Dialect) ResponseFormat(def tool.Definition) (Declaration, error) {
	checked, findings := cmp.Or(d.responseRules, d).Check([]tool.Definition{def})
	if faults := listErrors(findings); faults != "" {
		return Declaration{}, fmt.Errorf("the format %s cannot express this answer:%s", d.Name, strings.ReplaceAll(faults, orNotStrict, ""))
	}
	t := checked[0]
	t.Description = t.describe("Example: ")
	if own := t.Schema.GetText("description"); d.responseIsBareSchema && !strings.Contains(own, t.Description) {
		t.Schema.Set("description", jsontree.NewString(strings.TrimSpace(addParagraph(t.Description, own))))
	}
	return t, nil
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

func (d *Dialect) parse(def tool.Definition) (Declaration, error) {
	t := Declaration{Definition: def, Strict: d.subset != nil && d.subset.strict}
	var err error
	if t.Schema, err = jsontree.Parse(def.InputSchema); err != nil {
		return t, fmt.Errorf("the input schema is not JSON: %w", err)
	}
	if !d.takesAnySchema && t.Schema.Is(jsontree.Object) {
		normalize(t.Schema)
	}
	if t.Schema.GetText("type") != "object" {
		return t, errors.New(`the input schema does not have "type": "object" at its root`)
	}
	for _, source := range def.Examples {
		example, err := jsontree.Parse(source)
		if err != nil {
			return t, fmt.Errorf("an example is not JSON: %w", err)
		}
		t.InputExamples = append(t.InputExamples, example)
	}
	if t.Strict {
		quoteArguments(t)
	}
	if d.subset != nil {
		d.subset.rewrite(t.Name, t.Schema)
		describeUnusedDefinitions(t.Schema)
	}
	if !d.takesAnySchema {
		t.Schema.Ensure("properties", jsontree.Object)
	}
	return t, nil
}

// asWritten returns the input schema as it was before the rewrite.
func (t Declaration) asWritten() *value {
	root, _ := jsontree.Parse(t.InputSchema) // It has been parsed once.
	normalize(root)
	return root
}

// DescriptionWithExamples is the description for where there is no field for examples.
func (t Declaration) DescriptionWithExamples() string { return t.describe("Example arguments: ") }

func (t Declaration) describe(exampleLabel string) string {
	description := t.Description
	for _, example := range t.InputExamples {
		description = addParagraph(description, exampleLabel+example.String())
	}
	return description
}

// quoteArguments makes the arguments of call_tool a string, which the dispatcher
// takes too, since no strict mode can express an object with any properties.
func quoteArguments(t Declaration) {
	arguments := t.Schema.Get("properties").Get("arguments")
	if t.Name == tool.CallToolName && arguments.GetText("additionalProperties") == "true" {
		description := jsontree.NewString(arguments.GetText("description") + " Give the JSON object as a string.")
		*arguments = *object("type", jsontree.NewString("string")).Set("description", description)
	}
}
