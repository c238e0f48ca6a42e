package dialect

import (
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Published limits on one request in strict mode.
const (
	anthropicStrictTools    = 20
	anthropicStrictOptional = 24
	anthropicStrictUnions   = 16
)

// The dialects of Anthropic's Messages API.
var (
	Anthropic       = anthropic(Dialect{Name: "anthropic", responseRules: AnthropicStrict})
	AnthropicStrict = anthropic(Dialect{
		Name:        "anthropic-strict",
		subset:      &subset{grammar: true, strict: true, plainUnions: true, takes: anthropicTakes},
		checkSchema: checkAnthropicStrict,
		checkSet:    func(c *checker, tools []Declaration) { checkClaudeBudgets(c.fail, tools) },
	})
)

// anthropic adds to d the rules that hold in and out of strict mode.
func anthropic(d Dialect) *Dialect {
	d.examplesApart, d.responseIsBareSchema = true, true
	d.toolName, d.propertyName, d.notAtRoot = longToolName, regexp.MustCompile(`^[a-zA-Z0-9_.-]{1,64}$`), unionKeywords
	// The limits are on base64: 5 MiB for an image, and 32 MB for the whole request.
	d.media = mediaLimits{types: commonMedia, imageBytes: 5 << 20 / 4 * 3, imageSide: 8000, bytes: 20 << 20, images: 100}
	d.media.manyImages, d.media.manyImagesSide = 20, 2000
	d.stays, d.reasoning = anthropicStays, []string{"thinking", "redacted_thinking"}
	d.isCall, d.calls, d.callID = isAnthropicCall, anthropicCalls, anyID
	d.toolboxFields, d.offer = []string{"CacheTTL", "AllowedCallers"}, offerAnthropic
	return &d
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
		return lists.All(v.Items, isScalar)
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

func checkClaudeBudgets(report func(path []string, message, hint string), tools []Declaration) {
	var optionals, unions int
	for _, t := range tools {
		walk(t.Schema, func(p place) {
			if p.owner == nil {
				return
			}
			if !isRequired(p.owner, p.name()) {
				optionals++
			}
			if p.schema.Get("anyOf") != nil || len(p.schema.GetItems("type")) > 0 {
				unions++
			}
		})
	}
	budget := func(n, limit int, what string) {
		if n > limit {
			report(nil, fmt.Sprintf("there are %d %s, and Anthropic's strict mode takes %d in one request", n, what, limit),
				"use strict mode for fewer of the tools")
		}
	}
	budget(len(tools), anthropicStrictTools, "tools")
	budget(optionals, anthropicStrictOptional, "optional properties")
	budget(unions, anthropicStrictUnions, "properties that are unions or nullable")
}

// anthropicStays reports whether block i stays in the turn. These do not: blank text; all of a reply that the API says to
// discard; what a model thought and called before a fallback model took over; and a server tool's call that will get no result.
func anthropicStays(r Reply, i int) bool {
	b, later := r.Blocks[i], r.Blocks[i+1:]
	fallbackFollows := slices.ContainsFunc(later, func(next Block) bool { return next.Type == "fallback" })
	switch {
	case r.StopReason == "refusal" || r.StopReason == "schema_enforcement_failed":
		return false
	case b.Type == "server_tool_use" || b.Type == "mcp_tool_use":
		// Its result may come in the next reply: after a pause, or after the results of the calls beside it.
		mayGetResultLater := r.IsPaused() || slices.ContainsFunc(later, isAnthropicCall) || r.StopReason == "tool_use"
		return mayGetResultLater && !fallbackFollows || slices.ContainsFunc(later, func(next Block) bool { return next.ResultOf == b.ID })
	case slices.Contains([]string{"thinking", "redacted_thinking", "connector_text", "tool_use"}, b.Type):
		return !fallbackFollows
	}
	return !b.isBlank()
}

func isAnthropicCall(b Block) bool { return b.Type == "tool_use" && b.Namespace == "" }

// anthropicCalls skips the calls before a fallback, which a Verbatim reply still has.
func anthropicCalls(r Reply) (calls []tool.Call) {
	for _, b := range r.Blocks {
		switch {
		case b.Type == "fallback":
			calls = nil // They were those of a model that then refused.
		case isAnthropicCall(b):
			calls = append(calls, b.Call)
		}
	}
	return calls
}

func offerAnthropic(b Toolbox, listed, deferred []Declaration) ([]Declaration, error) {
	ttl, ok := map[time.Duration]string{0: "", 5 * time.Minute: "5m", time.Hour: "1h"}[b.CacheTTL]
	if !ok {
		return nil, fmt.Errorf("the CacheTTL is %v, and Anthropic takes only 5 minutes or an hour", b.CacheTTL)
	}
	if len(listed) > 0 {
		listed[len(listed)-1].CacheTTL = ttl // The API refuses the mark on a deferred tool.
	}
	return slices.Concat(listed, deferred), nil
}
