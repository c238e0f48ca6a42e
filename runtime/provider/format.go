package provider

import (
	"fmt"
	"regexp"
	"strings"
)

// Format is the shape that one API gives to tools. Its value is the name that "toolgen schema -format" takes.
type Format string

// The formats. In a strict one, the provider holds the model to the schema, and takes fewer schemas.
const (
	MCP             Format = "mcp"
	Anthropic       Format = "anthropic" // Messages
	AnthropicStrict Format = "anthropic-strict"
	OpenAI          Format = "openai" // Chat Completions
	OpenAIStrict    Format = "openai-strict"
	Responses       Format = "responses" // OpenAI's Responses
	ResponsesStrict Format = "responses-strict"
	Gemini          Format = "gemini"
)

// Formats returns every format.
func Formats() []Format {
	return []Format{MCP, Anthropic, AnthropicStrict, OpenAI, OpenAIStrict, Responses, ResponsesStrict, Gemini}
}

// dialect is what the rest of the package needs to know of a format.
type dialect struct {
	api          Format // the format without its strictness
	strict       bool
	subset       *subset        // nil if a schema goes as it is
	toolName     *regexp.Regexp // nil for any
	propertyName *regexp.Regexp // nil for any
}

var (
	anthropicTool     = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,128}$`)
	anthropicProperty = regexp.MustCompile(`^[a-zA-Z0-9_.-]{1,64}$`)
	chatTool          = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)
	responsesTool     = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,128}$`)
	geminiTool        = regexp.MustCompile(`^[a-zA-Z_][a-zA-Z0-9_.:-]{0,127}$`)
	geminiProperty    = regexp.MustCompile(`^[a-zA-Z_][a-zA-Z0-9_]{0,63}$`)
)

var dialects = map[Format]dialect{
	MCP:             {api: MCP},
	Anthropic:       {api: Anthropic, toolName: anthropicTool, propertyName: anthropicProperty},
	AnthropicStrict: {api: Anthropic, toolName: anthropicTool, propertyName: anthropicProperty, strict: true, subset: &anthropicSubset},
	OpenAI:          {api: OpenAI, toolName: chatTool},
	OpenAIStrict:    {api: OpenAI, toolName: chatTool, strict: true, subset: &openAISubset},
	Responses:       {api: Responses, toolName: responsesTool},
	ResponsesStrict: {api: Responses, toolName: responsesTool, strict: true, subset: &openAISubset},
	Gemini:          {api: Gemini, toolName: geminiTool, propertyName: geminiProperty, subset: &geminiSubset},
}

func (d dialect) isOpenAI() bool { return d.api == OpenAI || d.api == Responses }

func lookUp(f Format) (dialect, error) {
	if d, ok := dialects[f]; ok {
		return d, nil
	}
	var names []string
	for _, known := range Formats() {
		names = append(names, string(known))
	}
	return dialect{}, fmt.Errorf("unknown format %q: the formats are %s", f, strings.Join(names, ", "))
}
