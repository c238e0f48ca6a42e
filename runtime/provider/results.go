package provider

import (
	"encoding/json"
	"slices"

	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Results returns what to append to the conversation, after the model's own
// turn, with the results of all the calls in it:
//
//   - for Anthropic and Bedrock, one element of "messages";
//   - for Chat Completions and local servers, an element of "messages" for each result;
//   - for Responses, an element of "input" for each result;
//   - for Gemini, one element of "contents".
//
// No results give nothing. Images and PDF files go as they are where the API
// takes them, and text files go as text; other media, and those past the API's limits, become a
// line that says what was left out. An image goes under the type that its bytes have, whatever its label.
// The limits are applied to these results alone: see [TrimMedia]. An error's text starts with "Error: " where the API has no flag for it.
//
// Results fails only for an unknown format, and for [MCP], which has no turns.
func Results(f Format, results []tool.Result) ([]json.RawMessage, error) {
	api, err := lookUpModelAPI(f)
	if err != nil {
		return nil, err
	}
	return api.messages(api.rules.Results(results), Toolbox{}), nil
}

// TextOnly returns a copy of results with a line of text in place of each image, sound and file that is not text.
// It is for a model that refuses media in a result, such as Gemini 2, or Qwen on Bedrock.
func TextOnly(results []tool.Result) []tool.Result {
	results = slices.Clone(results)
	for i, r := range results {
		if content := r.Content(); content != nil {
			results[i] = inPlaceOf(r, tool.ContentResult(dialect.Map(content, dialect.TextOnly)...))
		}
	}
	return results
}

// ErrorsAsText returns a copy of results in which each error is a text that starts with "Error: ".
// It is for a model that refuses the API's flag for an error, such as Palmyra on Bedrock.
func ErrorsAsText(results []tool.Result) []tool.Result {
	results = slices.Clone(results)
	for i, r := range results {
		if r.Err != nil {
			results[i] = inPlaceOf(r, tool.TextResult(dialect.ErrorText(r.Text())))
		}
	}
	return results
}

// inPlaceOf makes replacement the result of the same call as r.
func inPlaceOf(r, replacement tool.Result) tool.Result {
	replacement.ID, replacement.Name, replacement.CalledAs, replacement.Repairs, replacement.Pending = r.ID, r.Name, r.CalledAs, r.Repairs, r.Pending
	return replacement
}

func (api format) messages(results []dialect.Result, b Toolbox) []json.RawMessage {
	shaped := dialect.Map(results, func(r dialect.Result) *value { return api.result(r, b) })
	if api.resultsKey != "" {
		return message("user", api.resultsKey, shaped)
	}
	return dialect.Map(shaped, raw)
}
