package provider

import (
	"encoding/base64"
	"encoding/json"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/internal/media"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Results returns what to append to the conversation, after the model's own
// reply, to answer all the calls of that reply:
//
//   - for Anthropic and Bedrock, one element of "messages";
//   - for Chat Completions and local servers, an element of "messages" for each result;
//   - for Responses, an element of "input" for each result;
//   - for Gemini, one element of "contents".
//
// No results give nothing. Images and PDF files go as they are where the API
// takes them, and text files go as text; other media, and those past the API's limits, become a
// line that says what was left out. An error's text starts with "Error: " where the API has no flag for it.
//
// Results fails only for an unknown format, and for [MCP], which has no turns.
func Results(f Format, results []tool.Result) ([]json.RawMessage, error) {
	d, err := lookUpTurns(f)
	if err != nil {
		return nil, err
	}
	return d.messages(d.answers(results)), nil
}

func (d dialect) answers(results []tool.Result) []*value {
	answers := make([]*value, len(results))
	budget := media.Budget{Limits: d.media}
	for i, r := range results {
		answers[i] = d.answer(r, budget.Parts(r))
	}
	return answers
}

func (d dialect) messages(answers []*value) []json.RawMessage {
	switch {
	case len(answers) == 0:
		return nil
	case d.turn != nil:
		answers = []*value{d.turn(jsontree.NewArray(answers...))}
	}
	return encode(answers)
}

// userTurn puts all the answers in one user message, under key.
func userTurn(key string) func(answers *value) *value {
	return func(answers *value) *value { return object(text("role", "user"), field(key, answers)) }
}

// markedText is a result's text for an API that has no error flag.
func markedText(r tool.Result, parts []tool.Part) string {
	if r.Err != nil {
		return "Error: " + joinText(parts)
	}
	return joinText(parts)
}

func hasMedia(parts []tool.Part) bool {
	return slices.ContainsFunc(parts, func(p tool.Part) bool { return p.Kind != tool.PartText })
}

func joinText(parts []tool.Part) string {
	var lines []string
	for _, part := range parts {
		if part.Kind == tool.PartText {
			lines = append(lines, part.Text)
		}
	}
	return strings.Join(lines, "\n")
}

func base64Data(part tool.Part) string { return base64.StdEncoding.EncodeToString(part.Data) }

func dataURL(part tool.Part) string { return "data:" + part.MIMEType + ";base64," + base64Data(part) }
