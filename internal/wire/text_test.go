package wire_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/internal/wire"
)

func TestCut(t *testing.T) {
	for n, want := range []string{"", "a", "a", "aé", "aé", "aé", "aé", "aé😀", "aé😀"} {
		assert.Equal(t, want, wire.Cut("aé😀", n))
	}
	assert.Len(t, wire.Cut(strings.Repeat("\x80", 20), 10), 7, "text with no boundaries loses at most three more bytes")
}

func TestExcerpt(t *testing.T) {
	assert.Equal(t, "a b \ufffd", wire.Excerpt("a\nb\x1b\xff", 5))
	assert.Equal(t, "é…", wire.Excerpt("ééé", 3))
}

func TestSameName(t *testing.T) {
	for pair, same := range map[[2]string]bool{
		{"order_id", "orderID"}:        true,
		{"order_id", "Order-Id"}:       true,
		{"in progress", "IN_PROGRESS"}: true,
		{"ГОРОД_ИМЯ", "городимя"}:      true,
		{"", ""}:          true,
		{"id", "_id"}:     false,
		{"id", "id_"}:     false,
		{"id", "ids"}:     false,
		{"a_b", "a__b"}:   false,
		{"a.b", "ab"}:     false,
		{"1-2", "12"}:     false,
		{"utc-1", "utc1"}: false,
		{"-name", "name"}: false,
	} {
		assert.Equal(t, same, wire.SameName(pair[0], pair[1]), pair)
		assert.Equal(t, same, wire.SameName(pair[1], pair[0]), pair)
	}
}

func TestValidToolNameMatchesItsPattern(t *testing.T) {
	pattern := regexp.MustCompile(wire.ToolNamePattern)
	names := []string{"", "é", "aé", strings.Repeat("a", 64), strings.Repeat("a", 65)}
	for c := range rune(128) {
		names = append(names, string(c), "a"+string(c))
	}
	for _, name := range names {
		assert.Equal(t, pattern.MatchString(name), wire.ValidToolName(name), "%q", name)
	}
}
