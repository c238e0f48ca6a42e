package provider

import (
	"fmt"
	"unicode/utf8"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

// Published limits on one request.
const (
	anthropicStrictTools    = 20
	anthropicStrictOptional = 24
	anthropicStrictUnions   = 16
	geminiTools             = 512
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

func (c *checker) checkSet(tools []parsed) {
	const fewer = "send fewer tools in one request"
	switch {
	case c.api == Gemini && len(tools) > geminiTools:
		c.fail(nil, fmt.Sprintf("there are %d tools, and Gemini takes %d", len(tools), geminiTools), fewer)
	case c.api == OpenAI && len(tools) > chatTools:
		c.warn(nil, fmt.Sprintf("there are %d tools, and Chat Completions may take only %d", len(tools), chatTools), fewer)
	case c.api == Anthropic && c.strict:
		c.checkAnthropicBudgets(tools)
	}
}

func (c *checker) checkAnthropicBudgets(tools []parsed) {
	var optionals, unions int
	for _, t := range tools {
		walk(t.input, func(p place) {
			if p.owner == nil {
				return
			}
			if !isRequired(p.owner, p.path[len(p.path)-1]) {
				optionals++
			}
			if p.schema.Get("anyOf") != nil || len(items(p.schema.Get("type"))) > 0 {
				unions++
			}
		})
	}
	budget := func(n, limit int, what string) {
		if n > limit {
			c.fail(nil, fmt.Sprintf("there are %d %s, and Anthropic's strict mode takes %d in one request", n, what, limit),
				"use strict mode for fewer of the tools")
		}
	}
	budget(len(tools), anthropicStrictTools, "tools")
	budget(optionals, anthropicStrictOptional, "optional properties")
	budget(unions, anthropicStrictUnions, "properties that are unions or nullable")
}

func (c *checker) checkOpenAISize(root *value) {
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

// levels returns how deeply objects nest in s, going once around a cycle.
func levels(root, s *value, known map[*value]int) int {
	if n, ok := known[s]; ok || s == nil {
		return n
	}
	known[s] = 0
	deepest := 0
	for _, p := range members(s.Get("properties")) {
		deepest = max(deepest, levels(root, p.Value, known))
	}
	for _, inner := range unnamed(root, s) {
		deepest = max(deepest, levels(root, inner, known))
	}
	if hasType(s, "object") {
		deepest++
	}
	known[s] = deepest
	return deepest
}
