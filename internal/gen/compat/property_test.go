package compat

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/rt/lists"
)

// dice draws schemas from a small alphabet. With mutated set, that one draw comes
// out differently, which gives a near relative of the schema from the same seed.
type dice struct {
	*rand.Rand
	draws, mutated int
}

func (d *dice) roll(n int) int {
	roll := d.IntN(n)
	if d.draws++; d.draws == d.mutated {
		return (roll + 1) % n
	}
	return roll
}

func (d *dice) document() string {
	return document(d.schema(2), "T", object("a?", d.schema(1), "b", d.schema(0)))
}

func (d *dice) schema(depth int) string {
	pick := func(options ...string) string { return options[d.roll(len(options))] }
	switch d.roll(5 + 5*min(depth, 1)) {
	case 0, 1:
		keyword := pick("minimum", "exclusiveMinimum", "maximum", "exclusiveMaximum", "multipleOf")
		return with(pick(num, integer), fmt.Sprintf("%q:%s", keyword, pick("0.5", "1", "2")))
	case 2:
		return with(str, pick(`"enum":["a"]`, `"enum":["a","bb"]`, `"minLength":1`, `"minLength":2`))
	case 3:
		return pick(str, num, integer, null, `{}`)
	case 4:
		return anyOf(null, ref("T"))
	case 5:
		return array(d.schema(depth - 1))
	case 6:
		return mapOf(d.schema(depth - 1))
	case 7:
		return anyOf(d.schema(depth-1), d.schema(depth-1))
	}
	return object(pick("a", "a?"), d.schema(depth-1), pick("b", "b?", "c?"), d.schema(depth-1))
}

// oracle samples and validates values with no help from the code under test.
type oracle struct{ defs map[string]any }

type keywords = map[string]any

func newOracle(t *testing.T, text string) (oracle, keywords) {
	var root keywords
	require.NoError(t, json.Unmarshal([]byte(text), &root))
	return oracle{root["$defs"].(keywords)}, root
}

// sample returns a value that is likely to meet s.
func (o oracle) sample(r *rand.Rand, s keywords, depth int) any {
	pick := func(options ...any) any { return options[r.IntN(len(options))] }
	switch {
	case depth > 8:
		return nil
	case s["$ref"] != nil:
		return o.sample(r, o.defs["T"].(keywords), depth)
	case s["anyOf"] != nil:
		return o.sample(r, pick(s["anyOf"].([]any)...).(keywords), depth)
	}
	switch s["type"] {
	case "null":
		return nil
	case "string":
		return pick("", "a", "bb", "c")
	case "number", "integer":
		return pick(-1.0, 0.0, 0.5, 0.75, 1.0, 1.5, 2.0, 3.0)
	case "array":
		return []any{o.sample(r, s["items"].(keywords), depth+1)}
	case "object":
		value := keywords{}
		for _, name := range []string{"a", "b", "c", "x"} {
			if p := property(s, name); p != nil && (isRequired(s, name) || r.IntN(2) == 0) {
				value[name] = o.sample(r, p, depth+1)
			}
		}
		return value
	}
	return pick(nil, true, "a", 0.5, []any{}, keywords{})
}

func property(s keywords, name string) keywords {
	properties, _ := s["properties"].(keywords)
	if p, ok := properties[name].(keywords); ok {
		return p
	}
	rest, _ := s["additionalProperties"].(keywords)
	return rest
}

func isRequired(s keywords, name string) bool {
	required, _ := s["required"].([]any)
	return slices.Contains(required, any(name))
}

// accepts validates v. If lenient, null for an optional property is absent, as in a dispatcher.
func (o oracle) accepts(s keywords, v any, lenient bool) bool {
	if s["$ref"] != nil {
		return o.accepts(o.defs["T"].(keywords), v, lenient)
	}
	if variants, ok := s["anyOf"].([]any); ok {
		return slices.ContainsFunc(variants, func(s any) bool { return o.accepts(s.(keywords), v, lenient) })
	}
	if s["type"] == nil {
		return true
	}
	limit := func(keyword string, absent float64) float64 {
		if n, ok := s[keyword].(float64); ok {
			return n
		}
		return absent
	}
	switch v := v.(type) {
	case nil:
		return s["type"] == "null"
	case string:
		enum, _ := s["enum"].([]any)
		return s["type"] == "string" && (enum == nil || slices.Contains(enum, any(v))) && float64(len(v)) >= limit("minLength", 0)
	case float64:
		return (s["type"] == "number" || s["type"] == "integer" && v == math.Trunc(v)) &&
			v >= limit("minimum", -9) && v > limit("exclusiveMinimum", -9) &&
			v <= limit("maximum", 9) && v < limit("exclusiveMaximum", 9) && math.Mod(v, limit("multipleOf", 0.25)) == 0
	case []any:
		return s["type"] == "array" && lists.All(v, func(item any) bool { return o.accepts(s["items"].(keywords), item, lenient) })
	case keywords:
		return s["type"] == "object" && lists.All([]string{"a", "b", "c", "x"}, func(name string) bool {
			value, present := v[name]
			p := property(s, name)
			if !present || lenient && value == nil && p != nil && s["properties"] != nil && !isRequired(s, name) {
				return !isRequired(s, name)
			}
			return p != nil && o.accepts(p, value, lenient)
		})
	}
	return false
}

func TestPassingInputAcceptsEveryOldCall(t *testing.T) {
	checked := 0
	for seed := range uint64(600) {
		original := dice{Rand: rand.New(rand.NewPCG(seed, 1))}
		before := original.document()
		r := rand.New(rand.NewPCG(seed, 2))
		relative := dice{Rand: rand.New(rand.NewPCG(seed, 1)), mutated: 1 + r.IntN(original.draws)}
		after := relative.document()
		require.Empty(t, diff(t, before, before, seed%2 == 0), before)

		// The report and the verdict are reached by separate walks, and must agree.
		for _, output := range []bool{false, true} {
			tools := mustParse(t, `[{"name":"a","inputSchema":`+before+`},{"name":"b","inputSchema":`+after+`}]`)
			c := comparer{output: output, verdicts: map[pair]bool{}}
			covered := c.covered(step{before: tools[0].input, after: tools[1].input})
			require.Equal(t, !covered, breaks(diff(t, before, after, output)), "%s\n%s", before, after)
		}

		changes := diff(t, before, after, false)
		if breaks(changes) {
			continue
		}
		old, oldRoot := newOracle(t, before)
		current, currentRoot := newOracle(t, after)
		for range 40 {
			if v := old.sample(r, oldRoot, 0); old.accepts(oldRoot, v, false) {
				require.True(t, current.accepts(currentRoot, v, true), "%s\n%s\n%v", before, after, v)
				checked += min(len(changes), 1)
			}
		}
	}
	require.Greater(t, checked, 1000, "too few calls met a schema that changed")
}
