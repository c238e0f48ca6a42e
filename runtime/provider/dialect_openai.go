package provider

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/tool"
)

// The formats of OpenAI's Chat Completions API.
const (
	OpenAI       Format = "openai"
	OpenAIStrict Format = "openai-strict"
)

// Unconfirmed limits of OpenAI. All but the first are on one strict schema.
const (
	chatTools           = 128
	openAIProperties    = 5000
	openAILevels        = 10
	openAIEnumValues    = 1000
	openAICharacters    = 120_000
	openAILongEnum      = 250
	openAILongEnumChars = 15_000
)

var chatToolName = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)

func init() {
	register(openAIDialects(dialect{
		format: OpenAI, rank: 3,
		toolName: chatToolName,
		checkSet: checkChatSet,
		answer:   chatResult,
		read:     readChat,
	}, OpenAIStrict, chatTool, chatFormat)...)
}

// openAIDialects adds to plain the schema rules that both of OpenAI's APIs have, and returns it with its strict form.
func openAIDialects(plain dialect, strictFormat Format, define, responseFormat func(t parsed, strict bool) *value) []dialect {
	plain.define = func(t parsed) *value { return define(t, false) }
	plain.responseFormat = func(t parsed) *value { return responseFormat(t, false) }
	plain.notAtRoot = append([]string{"enum", "not"}, unionKeywords...)
	plain.checkSchema = checkOpenAISchema

	strict := plain
	strict.format = strictFormat
	strict.define = func(t parsed) *value { return define(t, true) }
	strict.responseFormat = func(t parsed) *value { return responseFormat(t, true) }
	strict.subset = &subset{strict: true, plainUnions: true, allRequired: true, takes: openAITakes}
	strict.checkSchema = checkOpenAIStrict
	strict.checkTool = func(c *checker, t parsed) {
		checkOpenAINulls(c, t)
		checkOpenAISize(c, t.input)
	}
	return []dialect{plain, strict}
}

func chatTool(t parsed, strict bool) *value {
	return object(text("type", "function"), field("function", object(openAIFunction(t, strict)...)))
}

// openAIFunction always has "strict", since Responses takes its absence for true where it can.
func openAIFunction(t parsed, strict bool) []jsontree.Member {
	return []jsontree.Member{text("name", t.Name), t.withExamples(), field("parameters", t.input), field("strict", jsontree.NewBool(strict))}
}

// Users report that strict mode refuses \p{…} and named groups.
var propertiesOrNames = regexp.MustCompile(`\\[pP]\{|\(\?P?<`)

// isOpenAILiteral goes by reports too: a string may have no quote, and no newline or the like.
func isOpenAILiteral(v *value) bool {
	return isScalar(v) && !strings.ContainsFunc(v.Text, func(c rune) bool { return c == '"' || c < ' ' })
}

func openAITakes(keyword string, v *value) bool {
	switch keyword {
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minItems", "maxItems":
		return true
	case "const":
		return isOpenAILiteral(v)
	case "enum":
		return all(v.Items, isOpenAILiteral)
	case "format":
		return slices.Contains(strictFormats, v.Text)
	case "pattern":
		return !lookaround.MatchString(v.Text) && !propertiesOrNames.MatchString(v.Text)
	}
	return false
}

func checkOpenAISchema(c *checker, p place) {
	if hasType(p.schema, "array") && p.schema.Get("items") == nil {
		c.warn(p.path, `OpenAI may refuse an array without "items"`, `add "items" to its schema`)
	}
}

func checkOpenAIStrict(c *checker, p place) {
	checkStrict(c, p)
	if p.owner != nil && !isOpenAILiteral(jsontree.NewString(p.name())) {
		c.warn(p.path, "OpenAI's strict mode may refuse a property name with a quote or a control character", "rename the property"+orNotStrict)
	}
}

func checkChatSet(c *checker, tools []parsed) {
	if len(tools) > chatTools {
		c.warn(nil, fmt.Sprintf("there are %d tools, and Chat Completions may take only %d", len(tools), chatTools), sendFewer)
	}
}

// checkOpenAINulls reads the schema as it was written, since the rewritten one requires every property.
func checkOpenAINulls(c *checker, t parsed) {
	walk(t.asWritten(), func(p place) {
		fallback := p.schema.Get("default")
		if p.owner != nil && !isRequired(p.owner, p.name()) &&
			fallback != nil && fallback.Kind != jsontree.Null && admitsNull(p.root, p.schema) {
			c.warn(p.path, "the default never applies: OpenAI's strict mode sends every property, and null is a value of this one",
				"drop the default or nullable"+orNotStrict)
		}
	})
}

func checkOpenAISize(c *checker, root *value) {
	budget := func(path []string, n, limit int, what string) {
		if n > limit {
			c.warn(path, fmt.Sprintf("there are %d %s, and OpenAI's strict mode may take only %d", n, what, limit),
				"make the schema smaller"+orNotStrict)
		}
	}
	var properties, enumValues int
	total := characters(keys(root.Get("$defs")).Items...)
	walk(root, func(p place) {
		names, enum := keys(p.schema.Get("properties")).Items, items(p.schema.Get("enum"))
		properties += len(names)
		enumValues += len(enum)
		total += characters(names...) + characters(enum...) + characters(p.schema.Get("const"))
		if len(enum) > openAILongEnum {
			budget(p.path, characters(enum...), openAILongEnumChars, fmt.Sprintf("characters in an enum of over %d values", openAILongEnum))
		}
	})
	budget(nil, properties, openAIProperties, "properties")
	budget(nil, levels(root, root, map[*value]int{}), openAILevels, "levels of objects")
	budget(nil, enumValues, openAIEnumValues, "enum values")
	budget(nil, total, openAICharacters, "characters in names and enum values")
}

func characters(values ...*value) int {
	n := 0
	for _, v := range values {
		if v != nil && v.Kind == jsontree.String {
			n += utf8.RuneCountInString(v.Text)
		}
	}
	return n
}

func chatResult(r tool.Result, parts []tool.Part) *value {
	return object(text("role", "tool"), text("tool_call_id", r.ID), text("content", markedText(r, parts)))
}

func readChat(completion *value) (Reply, bool) {
	choice := first(completion.Get("choices"))
	message := choice.Get("message")
	if !is(message, jsontree.Object) {
		return Reply{}, choice == nil && is(completion.Get("choices"), jsontree.Array)
	}
	reply := Reply{StopReason: choice.GetText("finish_reason"), Text: message.GetText("content") + message.GetText("refusal")}
	for _, part := range items(message.Get("content")) { // Some compatible servers give a list.
		reply.Text += part.GetText("text")
	}
	for _, call := range items(message.Get("tool_calls")) {
		if function := call.Get("function"); is(function, jsontree.Object) && call.GetText("type") != "custom" {
			reply.Calls = append(reply.Calls,
				tool.Call{ID: call.GetText("id"), Name: function.GetText("name"), Arguments: takeQuotedArguments(function)})
		}
	}
	// A reply may have null or [] where a request may not. What a compatible server has added stays.
	message.Members = slices.DeleteFunc(message.Members, func(m jsontree.Member) bool {
		return m.Value.Kind == jsontree.Null || m.Value.Kind == jsontree.Array && len(m.Value.Items) == 0
	})
	if !hasAny(message, "content", "tool_calls") {
		message.Set("content", jsontree.NewString(""))
	}
	reply.Turn = encode([]*value{message.Set("role", jsontree.NewString("assistant"))})
	return reply, true
}

func chatFormat(t parsed, strict bool) *value {
	return object(text("type", "json_schema"), field("json_schema", object(openAIAnswer(t, strict)...)))
}

func openAIAnswer(t parsed, strict bool) []jsontree.Member {
	return []jsontree.Member{
		text("name", t.Name), optional("description", t.Description), field("schema", t.input), field("strict", jsontree.NewBool(strict)),
	}
}
