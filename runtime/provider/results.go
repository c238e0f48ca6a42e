package provider

import (
	"encoding/json"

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
// line that says what was left out. An error's text starts with "Error: " where the API has no flag for it.
//
// Results fails only for an unknown format, and for [MCP], which has no turns.
func Results(f Format, results []tool.Result) ([]json.RawMessage, error) {
	api, err := lookUpModelAPI(f)
	if err != nil {
		return nil, err
	}
	return api.messages(api.rules.Results(results), Toolbox{}), nil
}

func (api format) messages(results []dialect.Result, b Toolbox) []json.RawMessage {
	spelled := dialect.Map(results, func(r dialect.Result) *value { return api.result(r, b) })
	if api.resultsKey != "" {
		return message("user", api.resultsKey, spelled)
	}
	return dialect.Map(spelled, raw)
}
