package provider

import (
	"encoding/json"

	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Declaration is what a model is shown of a tool, for a framework that writes the request itself.
type Declaration struct {
	Name        string
	Description string          // with the tool's examples
	InputSchema json.RawMessage // rewritten for the format
}

// Declarations returns one for each of defs, in order. It fails as [Definitions] does, and for [MCP].
//
// For [Anthropic], "$defs" is inside the first property, since frameworks pass on only the "properties" and "required" of a schema's root.
func Declarations(f Format, defs []tool.Definition) ([]Declaration, error) {
	api, err := lookUpModelAPI(f)
	if err != nil {
		return nil, err
	}
	tools, err := api.rules.Declare(defs)
	return dialect.Map(tools, func(t dialect.Declaration) Declaration {
		if f == Anthropic {
			dialect.MoveDefinitionsIntoProperty(t.Schema)
		}
		return Declaration{t.Name, t.DescriptionWithExamples(), raw(t.Schema)}
	}), err
}

// CheckCall returns call, marked so that it gets an error and does not run unless its reply ended normally. stopReason
// is in the words of any API, such as "stop" or "MAX_TOKENS"; an empty one means that a stream broke off.
//
// For [Gemini] it also refuses a call with a number that may be a rounded integer. So use
// that format, whatever the model, if the framework has decoded the arguments into float64s.
func CheckCall(f Format, stopReason string, call tool.Call) tool.Call {
	return rulesOrChat(f).Guard(stopReason, call)
}

// Parts returns a result as the text, images and PDF files that the API takes, in at least one part. Other media
// become a line of text, as in [Results]. The limits on media are applied to this result alone.
//
// For [Gemini], the first part is the JSON of a function's "response", and the rest are media. Otherwise an
// error is one text part that starts with "Error: ". [OpenAI] always gives one text part, and
// so does a format that [Declarations] refuses.
func Parts(f Format, result tool.Result) tool.Content {
	if result.Err != nil && f != Gemini {
		f = OpenAI // Frameworks have no flag for an error.
	}
	return rulesOrChat(f).Results([]tool.Result{result})[0].Parts
}

func rulesOrChat(f Format) *dialect.Dialect {
	if api, err := lookUpModelAPI(f); err == nil {
		return api.rules
	}
	return dialect.Chat
}
