package provider

import (
	"cmp"
	"encoding/json"
	"errors"
	"path"
	"slices"
	"strconv"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Results returns what to append to the conversation, after the model's own
// reply, to answer all the calls of that reply:
//
//   - for Anthropic, one element of "messages";
//   - for Chat Completions, an element of "messages" for each result;
//   - for Responses, an element of "input" for each result;
//   - for Gemini, one element of "contents".
//
// No results give nothing. Images and PDF files go as they are where the API
// takes them, and text files go as text; other media become a line that says what
// was left out. An error's text starts with "Error: " where the API has no flag for it.
//
// Results fails only for an unknown format, and for [MCP], which has no turns.
func Results(f Format, results []tool.Result) ([]json.RawMessage, error) {
	d, err := lookUp(f)
	if err != nil {
		return nil, err
	}
	if d.api == MCP {
		return nil, errors.New("the format mcp has no turns: answer each call by itself")
	}
	if len(results) == 0 {
		return nil, nil
	}
	answers := make([]*value, len(results))
	for i, r := range results {
		answers[i] = answerers[d.api](r, d.parts(r))
	}
	switch d.api {
	case Anthropic:
		answers = []*value{object(text("role", "user"), field("content", jsontree.NewArray(answers...)))}
	case Gemini:
		answers = []*value{object(text("role", "user"), field("parts", jsontree.NewArray(answers...)))}
	}
	return encode(answers), nil
}

var answerers = map[Format]func(tool.Result, []tool.Part) *value{
	Anthropic: anthropicResult,
	OpenAI:    chatResult,
	Responses: responsesResult,
	Gemini:    geminiResult,
}

func anthropicResult(r tool.Result, parts []tool.Part) *value {
	blocks := jsontree.NewArray()
	for _, part := range parts {
		source := field("source", object(text("type", "base64"), text("media_type", part.MIMEType), text("data", base64Data(part))))
		switch part.Kind {
		case tool.PartImage:
			blocks.Items = append(blocks.Items, object(text("type", "image"), source))
		case tool.PartFile:
			blocks.Items = append(blocks.Items, object(text("type", "document"), source, optional("title", part.Name)))
		default:
			blocks.Items = append(blocks.Items, object(text("type", "text"), text("text", part.Text)))
		}
	}
	result := object(text("type", "tool_result"), text("tool_use_id", r.ID), field("content", blocks))
	if r.Err != nil {
		result.Set("is_error", jsontree.NewBool(true))
	}
	return result
}

func chatResult(r tool.Result, parts []tool.Part) *value {
	return object(text("role", "tool"), text("tool_call_id", r.ID), text("content", markedText(r, parts)))
}

func responsesResult(r tool.Result, parts []tool.Part) *value {
	output := jsontree.NewString(markedText(r, parts))
	if hasMedia(parts) {
		output = jsontree.NewArray()
		for _, part := range parts {
			output.Items = append(output.Items, responsesPart(part))
		}
	}
	return object(text("type", "function_call_output"), text("call_id", r.ID), field("output", output))
}

func responsesPart(part tool.Part) *value {
	switch part.Kind {
	case tool.PartImage:
		return object(text("type", "input_image"), text("image_url", dataURL(part)))
	case tool.PartFile:
		name := path.Base(cmp.Or(part.Name, "file.pdf")) // The name may be a URI, and inline data needs one.
		return object(text("type", "input_file"), text("filename", name), text("file_data", dataURL(part)))
	}
	return object(text("type", "input_text"), text("text", part.Text))
}

// markedText is a result's text for an API that has no error flag.
func markedText(r tool.Result, parts []tool.Part) string {
	if r.Err != nil {
		return "Error: " + joinText(parts)
	}
	return joinText(parts)
}

func geminiResult(r tool.Result, parts []tool.Part) *value {
	key, output := "output", jsontree.NewString(cmp.Or(joinText(parts), "(attached)"))
	if r.Err != nil {
		key = "error"
	}
	// The two differ for a string, and for a result that was cut.
	if output.Text == string(r.JSON()) {
		if tree, err := jsontree.Parse(output.Text); err == nil && geminiKeeps(tree, 0) {
			output = tree
		}
	}
	response := object(optional("id", r.ID), text("name", r.Name), field("response", object(field(key, output))))
	var media []*value
	for _, part := range parts {
		if part.Kind != tool.PartText {
			media = append(media, object(field("inlineData", object(text("mimeType", part.MIMEType), text("data", base64Data(part))))))
		}
	}
	if media != nil {
		response.Set("parts", jsontree.NewArray(media...))
	}
	return object(field("functionResponse", response))
}

// geminiKeeps reports whether v reaches the model unchanged as JSON. If not, it
// goes as text: Gemini holds numbers as float64 and reads "$ref" as a reference
// to media, and every decoder on the way limits nesting.
func geminiKeeps(v *value, depth int) bool {
	const exactDigits, safeDepth = 15, 30
	if v.Kind == jsontree.Number {
		f, err := strconv.ParseFloat(v.Text, 64)
		shortest, _ := json.Marshal(f)
		return err == nil && (len(v.Text) <= exactDigits || string(shortest) == v.Text)
	}
	keeps := func(inner *value) bool { return depth < safeDepth && geminiKeeps(inner, depth+1) }
	return all(v.Items, keeps) &&
		!slices.ContainsFunc(v.Members, func(m jsontree.Member) bool { return m.Key == "$ref" || !keeps(m.Value) })
}
