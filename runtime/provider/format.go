package provider

import (
	"fmt"
	"strings"

	"github.com/toolgen/toolgen/runtime/internal/dialect"
)

// Format is the shape that one API gives to tools. Its value is the name that "toolgen schema -format" takes.
// In a strict format, the provider holds the model to the schema, and takes fewer schemas.
type Format string

// format is an API's rules, and the JSON for what they decide.
type format struct {
	rules *dialect.Dialect
	*jsonShapes
}

// jsonShapes reads and writes one API's JSON, and has no rules of its own. Each API's is in a file named for it.
type jsonShapes struct {
	declare        func(dialect.Declaration) *value
	responseFormat func(dialect.Declaration) *value
	read           func(reply *value) (parsedReply, bool) // false if it is no reply of this API; nil for MCP
	result         func(dialect.Result, Toolbox) *value
	attachments    func(message *value) []dialect.Attachment // nil if a result has no media
	resultsKey     string                                    // under which one user message holds all the results; "" if each is a message of its own
}

var formats = []format{
	{dialect.MCP, mcp},
	{dialect.Anthropic, anthropic}, {dialect.AnthropicStrict, anthropic},
	{dialect.Chat, chat}, {dialect.ChatStrict, chat},
	{dialect.Responses, responses}, {dialect.ResponsesStrict, responses},
	{dialect.Gemini, gemini},
	{dialect.Bedrock, bedrock}, {dialect.BedrockStrict, bedrock},
	{dialect.Local, chat},
}

// Formats returns every format.
func Formats() []Format {
	return dialect.Map(formats, func(f format) Format { return Format(f.rules.Name) })
}

func lookUp(name Format) (format, error) {
	var names []string
	for _, f := range formats {
		if f.rules.Name == string(name) {
			return f, nil
		}
		names = append(names, f.rules.Name)
	}
	return format{}, fmt.Errorf("unknown format %q: the formats are %s", name, strings.Join(names, ", "))
}

// lookUpModelAPI is lookUp for what needs a conversation with a model.
func lookUpModelAPI(name Format) (format, error) {
	f, err := lookUp(name)
	if err == nil && f.read == nil {
		err = fmt.Errorf("the format %s has no turns: send each call's result by itself", name)
	}
	return f, err
}
