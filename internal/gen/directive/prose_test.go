package directive_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/gen/directive"
)

func TestProse(t *testing.T) {
	for name, c := range map[string]struct{ comment, want string }{
		"wrapped":             {"// One  two\n//three.", "One  two three."},
		"paragraphs":          {"//\n// One.\n//\n//\n// Two.\n//", "One.\n\nTwo."},
		"directives":          {"// One\n//tool:name x\n//go:noinline\n//nolint\n// two. //nolint:lll", "One two."},
		"hanging indent":      {"// Note: one\n//       two.", "Note: one two."},
		"gofmt list":          {"// Do:\n//   - one\n//     more\n//   - two\n//\n// Done.", "Do:\n- one more\n- two\n\nDone."},
		"text after a list":   {"//   - one\n// Done.", "- one\nDone."},
		"flush list":          {"// - one\n// more\n//   - inner\n// - two", "- one more\n  - inner\n- two"},
		"numbered list":       {"// Do this\n// 1. one\n// 2. two", "Do this\n1. one\n2. two"},
		"number ends a line":  {"// At most\n// 100. Then stop.", "At most 100. Then stop."},
		"code":                {"// So:\n//\n//\ta(\n//\n//\t\tb)\n// Done.", "So:\n\n\ta(\n\n\t\tb)\nDone."},
		"code like a list":    {"// So:\n//\n//\t- a: 1\n//\t  b: 2", "So:\n\n\t- a: 1\n\t  b: 2"},
		"code after a list":   {"//   - one\n//\n//\ta\n//\tb", "- one\n\n\ta\n\tb"},
		"fenced code":         {"// So:\n// ```go\n// a\n//   b\n// ```\n// Done\n// now.", "So:\n```go\na\n  b\n```\nDone now."},
		"table":               {"// Modes:\n// | a | b |\n// |---|---|\n// Done.", "Modes:\n| a | b |\n|---|---|\nDone."},
		"block":               {"/* One\n   two. */", "One two."},
		"block with code":     {"/*\n\tSo:\n\n\t\ta\n\t\tb\n*/", "So:\n\n\ta\n\tb"},
		"block with stars":    {"/**\n * One\n * two.\n *\n * - three\n */", "One two.\n\n- three"},
		"block with a list":   {"/*\nDo:\n* one\n* two\n*/", "Do:\n* one\n* two"},
		"empty block":         {"/**/", ""},
		"Japanese":            {"// 注文を、\n// キャンセルする。\n// ID\n// です", "注文を、キャンセルする。 ID です"},
		"Korean has spaces":   {"// 주문을\n// 취소합니다", "주문을 취소합니다"},
		"Windows line ending": {"/*\r\nOne\r\ntwo.\r\n*/", "One two."},
	} {
		_, group := comments(c.comment)
		require.NotNil(t, group, name)
		assert.Equal(t, c.want, directive.Prose(group), name)
	}
	assert.Empty(t, directive.Prose(nil))
}

func TestProseLeavesOutLinesForOthers(t *testing.T) {
	for _, comment := range []string{
		"// One\n// +optional\n// two.",
		"// One two.\n//+kubebuilder:validation:Minimum=0\n// +kubebuilder:printcolumn:name=\"A b\"\n// +listType=map\n// +genclient\n// +acme:owner",
		"// Show godoc\n// One two.\n//\n//\t@Summary\tShow one\n//\t@Param\t\tid\tpath\tint\n//\t@x-example {}",
		"// One two.\n// @summary Show\n// @router /a [get]",
		"// One two.\n// @Deprecated",
		"// swagger:route GET /a things list\n//\n// One two.\n//\n// Responses:\n//\n//\t200: thing",
		"// One two.\n// swagger:operation GET /a list\n// ---\n// summary: x",
		"// One two.\n// in: body",
		"// One two.\n// +protobuf.options.(gogoproto.goproto_stringer)=false",
		"// nolint\n// One // nolint:lll\n// nolint: errcheck // why\n// two.\n// #nosec G101",
		"// TODO: more,\n// and more.\n//\n// One two.",
		"// One two.\n// TODO drop this\n//   - and this",
		"// One two.\n//\n// FIXME",
		"// One two. FIXME(sam): it is\n// three.",
		"/* One two.\n   todo(sam): more */",
	} {
		_, group := comments(comment)
		assert.Equal(t, "One two.", directive.Prose(group), comment)
	}
}

func TestProseKeepsWhatOnlyLooksLikeThem(t *testing.T) {
	for _, text := range []string{
		"A number such as\n+44 20 7946 0000", "A shift:\n+1", "It may be\n+Inf", "Sort by\n+name", "+word must occur", "+name: ascending",
		"@alice is told", "@version pins a module", "Write it as\n@ID in the text", "@Paramedics are called",
		"The TODO list", "TODO comments, newest first", "TODO, DOING or DONE", "One of DONE or\nTODO.", "TODOs to close", "Todo: the item",
		"Finds notes, e.g. TODO: fix", "nolint comments are counted", "swagger: a URL", "Responses:",
	} {
		_, group := comments("// " + strings.ReplaceAll(text, "\n", "\n// "))
		assert.Equal(t, strings.ReplaceAll(text, "\n", " "), directive.Prose(group))
	}
	for _, text := range []string{"So:\n\n\t+optional\n\tTODO: x", "So:\n```\n+optional\n@Summary x\n```", "States:\n- TODO: not begun"} {
		_, group := comments("// " + strings.ReplaceAll(text, "\n", "\n// "))
		assert.Equal(t, text, directive.Prose(group))
	}
}

func TestRename(t *testing.T) {
	for _, c := range []struct{ prose, goName, want string }{
		{"GetOrder finds one. GetOrder is quick.", "GetOrder", "wire finds one. GetOrder is quick."},
		{"getOrder's job", "getOrder", "wire's job"},
		{"GetOrder", "GetOrder", "wire"},
		{"GetOrder查询订单", "GetOrder", "wire查询订单"},
		{"GetOrders is another.", "GetOrder", "GetOrders is another."},
		{"GetOrder2 is another.", "GetOrder", "GetOrder2 is another."},
		{"Name of the city", "Name", "Name of the city"},
		{"URLs to fetch", "URLs", "URLs to fetch"},
		{"See GetOrder.", "GetOrder", "See GetOrder."},
	} {
		assert.Equal(t, c.want, directive.Rename(c.prose, c.goName, "wire"))
	}
}
