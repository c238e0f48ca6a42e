package toolcli

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestCheck(t *testing.T) {
	d := tool.NewDispatcher(testtools.NewTools(&testtools.Service{OnRun: func(context.Context, any) error { panic("a tool ran") }}))
	check := func(calls string, args ...string) ran {
		return run(tool.WithPrincipal(t.Context(), "ada"), command{d: d, stdin: strings.NewReader(calls)}, append([]string{"check", "-"}, args...)...)
	}
	const passing = "\ufeff" + `{"name":"write","arguments":"{\"label\":\"a\"}"}` + "\r\n\r\n" +
		`{"name":"write","arguments":{"Label":"a"}}` + "\n" + `{"name":"refund","arguments":{"cents":5}}` + "\n"
	assert.Equal(t, ran{
		stdout: "line 3: write: repaired /label: read the key \"Label\" as \"label\"\nline 4: refund would need a person's approval.\n",
		stderr: "note: refund /currency: the default is filled in (line 4)\n" + notCompared + "\n3 checked: 0 refused, 1 held for approval, 1 repaired\n",
	}, check(passing))

	failed := check(passing + `{"name":"refund"}` + "\nnot JSON")
	assert.Equal(t, statusFailed, failed.status)
	assert.Contains(t, failed.stdout, "line 5: Invalid arguments for refund")
	assert.Contains(t, failed.stdout, "line 6: The line is not a call")

	assert.Equal(t, `{"line":1,"tool":"write"}`+"\n", check(`{"name":"write","arguments":{}}`, "--json").stdout)
	assert.Equal(t, ran{statusFailed, "", "shop: there is no call to check\n"}, check("\n"))
	assert.Equal(t, statusMisuse, check("", "more").status)
}

func TestCheckNotesWhatIsReadIntoAValidCall(t *testing.T) {
	set, err := testtools.NewTools(&testtools.Service{}).AddProperty(tool.Property{Name: "cluster", Default: "dev"})
	require.NoError(t, err)
	d := tool.NewDispatcher(set, tool.OnDemand(func(tool.Definition) bool { return false }))
	check := func(calls string, args ...string) ran {
		return run(tool.WithPrincipal(t.Context(), "ada"), command{d: d, stdin: strings.NewReader(calls)}, append([]string{"check", "-"}, args...)...)
	}
	got := check(`{"name":"pay","arguments":{"cents":5,"currency":"usd","cluster":"a"}}
{"name":"pay","arguments":{"cents":5,"Currency":"usd","cluster":"a"}}
{"name":"pay","arguments":{"input":{"cents":5,"currency":"usd","cluster":"a"}}}
{"name":"pay","arguments":{"cents":5.0,"cluster":"a"}}
{"name":"pay","arguments":{"cents":5,"currency":null,"cluster":"a"}}
{"name":"call_tool","arguments":{"name":"pay","arguments":{"cents":5,"cluster":"a"}}}
{"name":"pay","arguments":{"cents":0}}
{"name":"write"}`)
	assert.Equal(t, `note: pay /cents: a number such as 5.0 is read as 5 (line 4)
note: pay /currency: the default is filled in (line 4 and 2 more)
note: pay /currency: null is read as absent (line 5)
note: write: empty arguments are read as {} (line 8)
note: write /cluster: the default is filled in (line 8)
`+notCompared+`
8 checked: 1 refused, 0 held for approval, 2 repaired
`, got.stderr)

	got = check(`{"name":"write","arguments":{"label":null,"cluster":"a"}}`, "--json")
	assert.JSONEq(t, `{"line":1,"tool":"write","notes":[{"path":"/label","message":"null is read as absent"}]}`, got.stdout)
	assert.Zero(t, got.status)
}

func TestANoteQuotesNoKeyOfAMap(t *testing.T) {
	parse := func(text string) *jsontree.Value {
		value, err := jsontree.Parse(text)
		require.NoError(t, err)
		return value
	}
	a := assumed{declared: schemas.PropertyNames(parse(`{"properties":{"keys":{"additionalProperties":{"items":{"properties":{"days":{}}}}}}}`))}
	a.compare("", parse(`{"keys":{"hunter2":[{},{}]}}`), parse(`{"keys":{"hunter2":[{"days":1},{"days":1}]}}`))
	assert.Equal(t, []note{{"/keys/*/*/days", "the default is filled in"}}, a.notes)
}

func TestCheckNotesAnIntegerThatAFloatWouldRound(t *testing.T) {
	c := dynamic(t, `{"type":"object","properties":{"id":{"type":"integer"}}}`, echo)
	c.stdin = strings.NewReader(`{"name":"do","arguments":{"id":9007199254740992}}` + "\n" + `{"name":"do","arguments":{"id":-9007199254740993}}`)
	assert.Contains(t, run(t.Context(), c, "check", "-").stderr, "note: do /id: an integer past 2^53 is read exactly, where a float64 would round it (line 2)\n")
}
