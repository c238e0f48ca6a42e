package provider

import (
	"fmt"
	"regexp"
	"slices"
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

func init() { register(openAIDialects(chatDialect(), OpenAIStrict, chatTool)...) }

func chatDialect() dialect {
	return dialect{
		format: OpenAI, rank: 3,
		toolName: regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`),
		checkSet: checkChatSet,
		answer:   chatResult,
	}
}

// openAIDialects adds to plain the schema rules that both of OpenAI's APIs have, and returns it with its strict form.
func openAIDialects(plain dialect, strictFormat Format, define func(t parsed, strict bool) *value) []dialect {
	plain.define = func(t parsed) *value { return define(t, false) }
	plain.notAtRoot = append([]string{"enum", "not"}, unionKeywords...)
	plain.checkSchema = checkOpenAISchema

	strict := plain
	strict.format = strictFormat
	strict.define = func(t parsed) *value { return define(t, true) }
	strict.subset = &subset{strict: true, allRequired: true, takes: openAITakes}
	strict.checkSchema = checkStrict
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

func openAITakes(keyword string, v *value) bool {
	switch keyword {
	case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minItems", "maxItems":
		return true
	case "const":
		return isScalar(v)
	case "enum":
		return all(v.Items, isScalar)
	case "format":
		return slices.Contains(strictFormats, v.Text)
	case "pattern":
		return !lookaround.MatchString(v.Text)
	}
	return false
}

func checkOpenAISchema(c *checker, p place) {
	if hasType(p.schema, "array") && p.schema.Get("items") == nil {
		c.warn(p.path, `OpenAI may refuse an array without "items"`, `add "items" to its schema`)
	}
}

func checkChatSet(c *checker, tools []parsed) {
	if len(tools) > chatTools {
		c.warn(nil, fmt.Sprintf("there are %d tools, and Chat Completions may take only %d", len(tools), chatTools), sendFewer)
	}
}

// checkOpenAINulls reads the schema as it was written, since the rewritten one requires every property.
func checkOpenAINulls(c *checker, t parsed) {
	root, _ := jsontree.Parse(t.InputSchema) // It has been parsed once.
	walk(root, func(p place) {
		fallback := p.schema.Get("default")
		if p.owner != nil && !isRequired(p.owner, p.name()) &&
			fallback != nil && fallback.Kind != jsontree.Null && admitsNull(root, p.schema) {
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
