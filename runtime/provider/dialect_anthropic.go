package provider

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/internal/media"
	"github.com/toolgen/toolgen/runtime/tool"
)

// The formats of Anthropic's Messages API.
const (
	Anthropic       Format = "anthropic"
	AnthropicStrict Format = "anthropic-strict"
)

// Published limits on one request in strict mode.
const (
	anthropicStrictTools    = 20
	anthropicStrictOptional = 24
	anthropicStrictUnions   = 16
)

func init() {
	plain := dialect{
		format: Anthropic, rank: 2,
		define:       anthropicTool,
		toolName:     regexp.MustCompile(`^[a-zA-Z0-9_-]{1,128}$`),
		propertyName: regexp.MustCompile(`^[a-zA-Z0-9_.-]{1,64}$`),
		notAtRoot:    unionKeywords,
		media: media.Limits{
			// The limits are on base64: 5 MiB for an image, and 32 MB for the whole request.
			Types: media.Common, ImageBytes: 5 << 20 / 4 * 3, ImageSide: 8000, Bytes: 20 << 20, Images: 100,
		},
		answer:         anthropicResult,
		read:           readAnthropic,
		responseFormat: anthropicFormat,
		answersAs:      AnthropicStrict,
		extras:         &extras{fields: []string{"CacheTTL", "AllowedCallers"}, offer: offerAnthropic, amend: referToFound},
		turn:           userTurn("content"),
	}
	strict := plain
	strict.format = AnthropicStrict
	strict.define = func(t parsed) *value { return anthropicTool(t).Set("strict", jsontree.NewBool(true)) }
	strict.subset = &subset{strict: true, plainUnions: true, takes: anthropicTakes}
	strict.checkSchema = checkAnthropicStrict
	strict.checkSet = checkAnthropicBudgets
	register(plain, strict)
}

func anthropicTool(t parsed) *value {
	shaped := object(text("name", t.Name), optional("description", t.Description), field("input_schema", t.input))
	if len(t.examples) > 0 {
		shaped.Set("input_examples", jsontree.NewArray(t.examples...))
	}
	return shaped
}

// This may match more than it should, which only moves a pattern into the description.
var costlyPatterns = regexp.MustCompile(`\\[1-9kbB]|\{(\d+,)?\d{3,},?\}`)

func anthropicTakes(keyword string, v *value) bool {
	switch keyword {
	case "default":
		return true
	case "const":
		return isScalar(v)
	case "enum":
		return all(v.Items, isScalar)
	case "minItems":
		return v.Text == "0" || v.Text == "1"
	case "format":
		return v.Text == "uri" || slices.Contains(strictFormats, v.Text)
	case "pattern":
		return !lookaround.MatchString(v.Text) && !costlyPatterns.MatchString(v.Text)
	}
	return false
}

func checkAnthropicStrict(c *checker, p place) {
	if p.cycle {
		c.fail(p.path, "Anthropic's strict mode cannot express a recursive type",
			"use a flat list whose items name their parent"+orNotStrict)
		return
	}
	checkStrict(c, p)
}

func checkAnthropicBudgets(c *checker, tools []parsed) {
	var optionals, unions int
	for _, t := range tools {
		walk(t.input, func(p place) {
			if p.owner == nil {
				return
			}
			if !isRequired(p.owner, p.name()) {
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

func anthropicResult(r tool.Result, parts []tool.Part) *value {
	blocks := jsontree.NewArray()
	for _, part := range parts {
		source := field("source", object(text("type", "base64"), text("media_type", part.MIMEType), text("data", base64Data(part))))
		switch part.Kind {
		case tool.PartImage:
			blocks.Items = append(blocks.Items, object(text("type", "image"), source))
		case tool.PartFile:
			blocks.Items = append(blocks.Items, object(text("type", "document"), source, optional("title", part.Name)))
		default:
			blocks.Items = append(blocks.Items, object(text("type", "text"), text("text", part.Text)))
		}
	}
	result := object(text("type", "tool_result"), text("tool_use_id", r.ID), field("content", blocks))
	if r.Err != nil {
		result.Set("is_error", jsontree.NewBool(true))
	}
	return result
}

func readAnthropic(message *value) (Reply, bool) {
	reply := Reply{StopReason: message.GetText("stop_reason")}
	reply.Paused = reply.StopReason == "pause_turn" || reply.StopReason == "compaction"
	var blocks []*value
	for _, block := range items(message.Get("content")) {
		switch block.GetText("type") {
		case "text":
			reply.Text += block.GetText("text")
			if strings.TrimSpace(block.GetText("text")) == "" {
				continue // The API refuses it.
			}
		case "fallback":
			reply.Calls = nil // They were those of a model that then refused.
		case "tool_use":
			arguments := takeArguments(block, "input")
			if block.GetText("toolset_name") == "" {
				reply.Calls = append(reply.Calls,
					tool.Call{ID: block.GetText("id"), Name: block.GetText("name"), Arguments: arguments, Caller: callerOf(block)})
			}
		}
		blocks = append(blocks, block)
	}
	reply.Turn = turnOf("assistant", "content", blocks)
	return reply, is(message.Get("content"), jsontree.Array)
}

func anthropicFormat(t parsed) *value {
	return object(text("type", "json_schema"), field("schema", t.describedInput()))
}

func offerAnthropic(b Toolbox, tools []offered) ([]*value, error) {
	ttl, ok := map[time.Duration]string{0: "", 5 * time.Minute: "5m", time.Hour: "1h"}[b.CacheTTL]
	if !ok {
		return nil, fmt.Errorf("the CacheTTL is %v, and Anthropic takes only 5 minutes or an hour", b.CacheTTL)
	}
	shaped := make([]*value, len(tools))
	for i, t := range tools {
		shaped[i] = t.shaped
		// The API refuses the mark on a deferred tool. Those come last.
		if ttl != "" && !t.deferred && (i == len(tools)-1 || tools[i+1].deferred) {
			t.shaped.Set("cache_control", object(text("type", "ephemeral"), text("ttl", ttl)))
		}
	}
	return shaped, nil
}

// referToFound leaves nothing beside the references, which the API would refuse.
func referToFound(_ Toolbox, answer, _ *value, found []offered) *value {
	if len(found) == 0 {
		return answer
	}
	references := jsontree.NewArray()
	for _, t := range found {
		references.Items = append(references.Items, object(text("type", "tool_reference"), text("tool_name", t.Name)))
	}
	return answer.Set("content", references)
}
