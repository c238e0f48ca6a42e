package dialect

import (
	"encoding/json"
	"regexp"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

// The two ways in which models write a call. Each gives the name and the arguments, which need not be valid.
var generatedCalls = []*regexp.Regexp{
	regexp.MustCompile(`(?s)^\s*(?:<tool_call>)?\s*\{\s*"name"\s*:\s*"([^"]+)"\s*,\s*"(?:arguments|parameters)"\s*:\s*(\S.*?)\}?\s*(?:</tool_call>)?\s*$`),
	regexp.MustCompile(`(?s)^\s*<function=([^{>=\s]+)[>=\s]*(\{.*?)>?\s*(?:</function>)?\s*$`),
}

// RejectedCall takes the "error" of a Chat Completions server. If that is Groq's refusal of a call that does not fit its
// schema, it returns a choice with the call, for the dispatcher to repair or to explain. Otherwise it returns nil.
func RejectedCall(failure *jsontree.Value) *jsontree.Value {
	// A call that the request has forbidden must not run.
	if failure.GetText("code") != "tool_use_failed" || strings.Contains(strings.ToLower(failure.GetText("message")), "tool choice is none") {
		return nil
	}
	name, arguments := readGeneratedCall(failure.GetText("failed_generation"))
	if name == "" {
		return nil
	}
	function := object("name", jsontree.NewString(name)).Set("arguments", jsontree.NewString(arguments))
	call := object("type", jsontree.NewString("function")).Set("function", function)
	return object("finish_reason", jsontree.NewString("tool_calls")).Set("message", object("tool_calls", jsontree.NewArray(call)))
}

func readGeneratedCall(text string) (name, arguments string) {
	var call struct {
		Name      string
		Arguments json.RawMessage
	}
	if json.Unmarshal([]byte(text), &call) == nil && call.Arguments != nil {
		return call.Name, string(call.Arguments)
	}
	for _, form := range generatedCalls {
		if match := form.FindStringSubmatch(text); match != nil {
			return match[1], match[2]
		}
	}
	return "", ""
}
