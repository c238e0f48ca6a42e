package provider

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/tool"
)

// ResponseFormat returns the setting that makes a model answer in the input
// schema of def, which is usually the Definition of a [tool.Schema]. It is:
//
//   - for Anthropic, "output_config"."format";
//   - for Chat Completions and local servers, "response_format";
//   - for Responses, "text"."format";
//   - for Gemini, members to add to "generationConfig";
//   - for Bedrock, "outputConfig"."textFormat".
//
// The schema is rewritten as a tool's is, so check the answer with the schema's Decode.
// Anthropic and Bedrock have only a strict mode for answers. It fails on what the format cannot express.
func ResponseFormat(f Format, def tool.Definition) (json.RawMessage, error) {
	d, err := lookUp(f)
	if err != nil {
		return nil, err
	}
	if d.responseFormat == nil {
		return nil, fmt.Errorf("the format %s has no setting for a model's answer", f)
	}
	rules, err := lookUp(cmp.Or(d.answersAs, f))
	if err != nil {
		return nil, err
	}
	prepared, findings := rules.prepare([]tool.Definition{def})
	if faults := listErrors(findings); faults != "" {
		return nil, fmt.Errorf("the format %s cannot express this answer:%s", f, strings.ReplaceAll(faults, orNotStrict, ""))
	}
	t := prepared[0]
	for _, example := range t.examples {
		t.Description = addParagraph(t.Description, "Example: "+example.String())
	}
	return raw(d.responseFormat(t)), nil
}

// describedInput is the schema for an API that has no other place for an answer's description.
func (t parsed) describedInput() *value {
	if own := t.input.GetText("description"); !strings.Contains(own, t.Description) {
		t.input.Set("description", jsontree.NewString(strings.TrimSpace(addParagraph(t.Description, own))))
	}
	return t.input
}
