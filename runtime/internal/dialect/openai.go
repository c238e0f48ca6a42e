package dialect

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/internal/rt/schemas"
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

// The dialects of OpenAI's Chat Completions API.
var (
	Chat       = openAI(Dialect{Name: "openai", toolName: shortToolName, checkSet: checkChatSet, parts: textParts, isCall: isChatCall, callID: anyID})
	ChatStrict = openAIStrict(*Chat)
)

// openAI adds to d the schema rules that both of OpenAI's APIs have.
func openAI(d Dialect) *Dialect {
	d.notAtRoot, d.checkSchema = append([]string{"enum", "not"}, unionKeywords...), checkOpenAISchema
	return &d
}

// openAIStrict returns the strict form of d.
func openAIStrict(d Dialect) *Dialect {
	d.Name += "-strict"
	d.subset = &subset{grammar: true, strict: true, plainUnions: true, allRequired: true, takes: openAITakes}
	d.checkSchema = checkOpenAIStrict
	d.checkTool = func(c *checker, t Declaration) {
		checkOpenAINulls(c, t)
		checkOpenAISize(c, t.Schema)
	}
	return &d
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
		return lists.All(v.Items, isOpenAILiteral)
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

func checkChatSet(c *checker, tools []Declaration) {
	if len(tools) > chatTools {
		c.warn(nil, fmt.Sprintf("there are %d tools, and Chat Completions may take only %d", len(tools), chatTools), sendFewer)
	}
}

// checkOpenAINulls reads the schema as it was written, since the rewritten one requires every property.
func checkOpenAINulls(c *checker, t Declaration) {
	walk(t.asWritten(), func(p place) {
		if p.owner == nil || isRequired(p.owner, p.name()) || !schemas.AdmitsNull(p.root, p.schema) {
			return
		}
		switch fallback := p.schema.Get("default"); {
		case fallback.Is(jsontree.Null): // The schema itself says that absent is null.
		case t.NullMayDiffer:
			c.fail(p.path, "OpenAI's strict mode sends null for a property that the model leaves out, and for this one null may clear a value",
				"if the tool takes null as absent, clear its NullMayDiffer with Set.Edit"+orNotStrict)
		case fallback != nil:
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
	total := characters(keys(root.GetMembers("$defs"))...)
	walk(root, func(p place) {
		names, enum := keys(p.schema.GetMembers("properties")), p.schema.GetItems("enum")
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
		if v.Is(jsontree.String) {
			n += utf8.RuneCountInString(v.Text)
		}
	}
	return n
}

// isChatCall takes a call with no type for a function's, as compatible servers mean it.
func isChatCall(b Block) bool { return b.Type != "custom" }

// ChatTurn changes message, whose "tool_calls" are the blocks of r, into the turn to send back.
// It works on JSON, so that what a compatible server has added stays.
func ChatTurn(message *jsontree.Value, r Reply) []byte {
	sent, calls := message.GetItems("tool_calls"), jsontree.NewArray()
	for i, b := range Chat.Turn(r) {
		call := jsontree.NewObject()
		if i < len(sent) && sent[i].Is(jsontree.Object) {
			call = sent[i]
		}
		if isChatCall(b) {
			call.Ensure("function", jsontree.Object).Set("name", jsontree.NewString(b.Name)).Set("arguments", jsontree.NewString(string(b.Arguments)))
			call.Set("id", jsontree.NewString(b.ID)).Set("type", jsontree.NewString("function"))
		}
		call.Delete("index") // It belongs to a stream.
		calls.Items = append(calls.Items, call)
	}
	message.Set("tool_calls", calls)
	// A reply may have null or [] where a request may not.
	message.Members = slices.DeleteFunc(message.Members, func(m jsontree.Member) bool {
		return m.Value.Kind == jsontree.Null || m.Value.Kind == jsontree.Array && len(m.Value.Items) == 0
	})
	if !message.HasAny("content", "tool_calls") {
		message.Set("content", jsontree.NewString(""))
	}
	return message.Set("role", jsontree.NewString("assistant")).Append(nil)
}
