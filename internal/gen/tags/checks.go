package tags

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

// What the rules for several kinds of value have in common.

// comparison is which ends of a range a rule sets.
type comparison struct{ low, high, exclusive bool }

var comparisons = map[string]comparison{
	"len": {low: true, high: true},
	"min": {low: true}, "gte": {low: true}, "gt": {low: true, exclusive: true},
	"max": {high: true}, "lte": {high: true}, "lt": {high: true, exclusive: true},
}

func (c check) readsOtherField() bool {
	return strings.HasSuffix(c.name, "field") || strings.HasPrefix(c.name, "field") || rule{choices: []check{c}}.isConditional()
}

var listItem = regexp.MustCompile(`'[^']*'|\S+`)

// values returns what eq, ne, oneof or noneof lists. Single quotes keep spaces in a value.
func (c check) values() []string {
	if c.name == "eq" || c.name == "ne" {
		return []string{c.param}
	}
	unquote := func(item string) string { return strings.ReplaceAll(item, "'", "") }
	return lists.Map(listItem.FindAllString(c.param, -1), unquote)
}

func (c check) lists() bool    { return c.name == "eq" || c.name == "oneof" }
func (c check) excludes() bool { return c.name == "ne" || c.name == "noneof" }

// choice is the values that rules allow and refuse by name.
type choice struct {
	closed   bool
	allowed  []string // if closed
	excluded []exclusion
}

type exclusion struct {
	rule  rule
	value string
}

func (c *choice) allow(values []string) {
	var kept []string
	for _, value := range values {
		if (!c.closed || slices.Contains(c.allowed, value)) && !slices.Contains(kept, value) {
			kept = append(kept, value)
		}
	}
	c.closed, c.allowed = true, kept
}

func (c *choice) exclude(r rule, values ...string) {
	for _, value := range values {
		c.excluded = append(c.excluded, exclusion{r, value})
	}
}

func (c *choice) admits(value string) bool {
	return (!c.closed || slices.Contains(c.allowed, value)) && !slices.ContainsFunc(c.excluded, func(e exclusion) bool { return e.value == value })
}

// size bounds a count of characters, items or properties.
type size struct{ least, most int }

var anySize = size{0, math.MaxInt32}

func (s *size) compare(how comparison, param string) (why string) {
	wide, err := strconv.ParseInt(param, 0, 64)
	if err != nil {
		return whyBadParam
	}
	n, step := int(max(-1, min(wide, math.MaxInt32-1))), 0
	if how.exclusive {
		step = 1
	}
	if how.low {
		s.least = max(s.least, n+step)
	}
	if how.high {
		s.most = min(s.most, n-step)
	}
	return ""
}

func (s size) holds(n int) bool { return s.least <= n && n <= s.most }

// write states the ends that are narrower than the type's own.
func (s size) write(out *output, least, most *keyword.Keyword) {
	if out.Impossible = s.least > s.most; out.Impossible {
		return
	}
	has := out.t.Rules.Size()
	if s.least > 0 && (has.Min == nil || s.least > *has.Min) {
		out.set(least, strconv.Itoa(s.least))
	}
	if s.most < anySize.most && (has.Max == nil || s.most < *has.Max) {
		out.set(most, strconv.Itoa(s.most))
	}
}
