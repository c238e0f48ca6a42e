package compat

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTools(t *testing.T) {
	tool := func(name string) string { return `{"name":"` + name + `","inputSchema":` + object() + `}` }
	a, b := tool("a"), tool("b")
	long := strings.Repeat("Some words. ", 9)
	for name, test := range map[string]struct {
		base, current string
		aliases       map[string]string
		want, back    []string
	}{
		"reordered": {base: a + "," + b, current: b + "," + a},
		"added": {
			base: a, current: a + "," + b,
			want: []string{"tool b added"},
			back: []string{"! tool b removed without an alias"},
		},
		"renamed": {
			base: a, current: b, aliases: map[string]string{"a": "b"},
			want: []string{"tool a is now an alias of b"},
			back: []string{"! tool b removed without an alias", "tool a added"},
		},
		"alias of nothing": {
			base: a, aliases: map[string]string{"a": "b"},
			want: []string{"! tool a removed without an alias"},
			back: []string{"tool a added"},
		},
		"output schema": {
			base: with(a, `"outputSchema":`+object()), current: a,
			want: []string{"! output: schema removed"},
			back: []string{"output: schema added"},
		},
		"output schema with a list": {
			base: a, current: with(a, `"outputSchema":`+object("o", object("list", array(str)))),
			want: []string{"output: schema added; a nil slice or map is sent as [] or {}, and as null only with //tool:nullable"},
			back: []string{"! output: schema removed"},
		},
		"output schema with no list that was null": {
			base: a, current: with(a, `"outputSchema":`+object("omitted?", array(str), "nullable", anyOf(array(str), null))),
			want: []string{"output: schema added"},
			back: []string{"! output: schema removed"},
		},
		"title and hints": {
			base:    with(a, `"annotations":{"readOnlyHint":true}`),
			current: with(a, `"title":"A","annotations":{"readOnlyHint":false}`),
			want:    []string{"annotation readOnlyHint true removed", `title "A" added`},
			back:    []string{"annotation readOnlyHint true added", `title "A" removed`},
		},
		"what a port changes in every tool": {
			base:    with(a, `"title":"A","description":"Does.\n","annotations":{"title":"A"},"_meta":{"ui":1}`),
			current: with(a, `"title":"A","description":"Does."`),
			want:    []string{`_meta {"ui":1} removed`, "annotation title removed; title has that text", "description changed only in the white space around it"},
			back:    []string{`_meta {"ui":1} added`, `annotation title "A" added`, "description changed only in the white space around it"},
		},
		"hints that an SDK writes out": {
			base:    with(a, `"annotations":{"readOnlyHint":false,"idempotentHint":false,"destructiveHint":true,"openWorldHint":true}`),
			current: a,
		},
		"the notice of a cut": {
			base:    with(a, `"outputSchema":`+object("_truncated?", `{"type":"string","description":"What was cut from this result, if anything."}`)),
			current: with(a, `"outputSchema":`+object()),
		},
		"tools on demand": {
			base: a + "," + tool("search_tools") + "," + tool("call_tool"), current: a + "," + b,
			want: []string{"not compared, since the baseline offers its tools on demand and does not list this one"},
			back: []string{"! tool b removed without an alias", "tool search_tools added", "tool call_tool added"},
		},
		"long description": {
			base:    with(a, `"description":"`+long+`Old."`),
			current: with(a, `"description":"`+long+`New."`),
			want:    []string{`description changed from "…s. Some words. Old." to "…s. Some words. New."`},
			back:    []string{`description changed from "…s. Some words. New." to "…s. Some words. Old."`},
		},
	} {
		t.Run(name, func(t *testing.T) {
			base, current := mustParse(t, "["+test.base+"]"), mustParse(t, "["+test.current+"]")
			assert.Equal(t, test.want, lines(Compare(base, current, test.aliases)))
			assert.Equal(t, test.back, lines(Compare(current, base, test.aliases)))
		})
	}
}

func TestAliasIsComparedWithItsSuccessor(t *testing.T) {
	a := `{"name":"a","inputSchema":` + object() + `}`
	b := `{"name":"b","inputSchema":` + object("id", str) + `}`
	assert.Equal(t, []Change{
		{Tool: "b", Message: "tool a is now an alias of b"},
		{Tool: "b", Path: []string{"id"}, Breaking: true, Message: "input id: required property added (for callers of a)"},
	}, Compare(mustParse(t, "["+a+","+b+"]"), mustParse(t, "["+b+"]"), map[string]string{"a": "b"}))
}
