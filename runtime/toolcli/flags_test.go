package toolcli

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

// form returns a command whose tool "submit" has a property of every kind, and the JSON that its flags make.
func form(t *testing.T) command {
	def, found := find(testtools.NewTools(&testtools.Service{}).Definitions(), testtools.ToolSubmit)
	require.True(t, found)
	return dynamic(t, def.InputSchema, echo)
}

func TestFlagsAreTypedByTheSchema(t *testing.T) {
	for flags, want := range map[string]string{
		``:                                      `{}`,
		`--text 7`:                              `{"text":"7"}`,
		`--text true --code null`:               `{"text":"true","code":"null"}`,
		`--text "q"`:                            `{"text":"\"q\""}`,
		`--text= --code=a=b`:                    `{"text":"","code":"a=b"}`,
		`--text=--json --code -`:                `{"text":"--json","code":"-"}`,
		`--text -h --tags -l -h`:                `{"text":"-h","tags":["-l","-h"]}`,
		`--order-id 0012`:                       `{"order_id":"0012"}`,
		`--orderId 1e2`:                         `{"orderId":"1e2"}`,
		`--small -3 --ratio 0.25`:               `{"small":-3,"ratio":0.25}`,
		`--big 18446744073709551615`:            `{"big":18446744073709551615}`,
		`--count many --small null`:             `{"count":"many","small":"null"}`,
		`--retries null`:                        `{"retries":null}`,
		`--flag`:                                `{"flag":true}`,
		`--flag --count 2`:                      `{"flag":true,"count":2}`,
		`--flag false`:                          `{"flag":false}`,
		`--flag=false`:                          `{"flag":false}`,
		`--tags a,b`:                            `{"tags":["a,b"]}`,
		`--tags 1 --count 2 --tags [x`:          `{"tags":["1","[x"],"count":2}`,
		`--sizes 1 -2 3`:                        `{"sizes":[1,-2,3]}`,
		`--tags ["a","b"] --sizes []`:           `{"tags":["a","b"],"sizes":[]}`,
		`--scores.a.b 1 --scores.c-d 2`:         `{"scores":{"a.b":1,"c-d":2}}`,
		`--scores {"a":1}`:                      `{"scores":{"a":1}}`,
		`--tree.name 7 --tree.marks 8`:          `{"tree":{"name":"7","marks":["8"]}}`,
		`--tree.kids {} --tree.kids {"name":1}`: `{"tree":{"kids":[{},{"name":1}]}}`,
		`--shape.kind circle --shape.radius 2`:  `{"shape":{"kind":"circle","radius":2}}`,
		`--filter 7`:                            `{"filter":7}`,
		`--filter "7"`:                          `{"filter":"7"}`,
		`--filter true`:                         `{"filter":"true"}`,
		`--filter a --filter 7`:                 `{"filter":["a",7]}`,
		`--filter.not.not.match-case`:           `{"filter":{"not":{"not":{"match_case":true}}}}`,
		`--extra [1,null]`:                      `{"extra":[1,null]}`,
		`--extra word --extra 2`:                `{"extra":["word",2]}`,
		`--raw.a.b 1`:                           `{"raw":{"a":{"b":1}}}`,
	} {
		got := run(t.Context(), form(t), append([]string{"call", "do"}, strings.Fields(flags)...)...)
		assert.Equal(t, ran{stdout: want + "\n"}, got, flags)
	}
}

func TestFlagsNeedNoRepairs(t *testing.T) {
	var got testtools.Form
	service := &testtools.Service{OnRun: func(_ context.Context, args any) error { got = args.(testtools.Form); return nil }}
	c := command{d: tool.NewDispatcher(testtools.NewTools(service), tool.Exact())}
	assert.Equal(t, ran{}, run(t.Context(), c, "call", "submit", "--order-id", "0012", "--sizes", "4", "--flag", "--tree.name", "a b"))
	assert.Equal(t, testtools.Form{
		OrderID: "0012", Sizes: []int{4}, Flag: new(true), Count: 10, Retries: new(3),
		Tree: &testtools.Tree{Name: "a b", Weight: 1, Marks: []string{"new"}},
	}, got)
}

func TestMistakenFlagsDoNotRun(t *testing.T) {
	for flags, want := range map[string]string{
		`--text`:                  "--text needs a value",
		`--text --count 1`:        "--text needs a value",
		`--tags`:                  "--tags needs a value",
		`--count 1 --count 2`:     "--count is given twice",
		`--order-id 1 --order_id`: "--order_id needs a value",
		`--tree {} --tree.name a`: "whole or by its properties",
		`--tree.name a --tree {}`: "whole or by its properties",
		`--text two words`:        `"words" belongs to no flag`,
		`{} --count 1`:            `"{}" belongs to no flag`,
		`{"count": 1}`:            "must be one argument",
		`-count 1`:                "two dashes",
		`-- --count 1`:            "names no property",
		"--text \xff":             "not valid UTF-8",
		"--scores.\xff 1":         "not valid UTF-8",
	} {
		got := run(t.Context(), form(t), append([]string{"call", "do"}, strings.Fields(flags)...)...)
		assert.Equal(t, statusMisuse, got.status, flags)
		assert.Empty(t, got.stdout, flags)
		assert.Contains(t, got.stderr, want, flags)
	}
}

func TestDashHIsHelpWhereItCannotBeAValue(t *testing.T) {
	for _, flags := range []string{`-h`, `--flag -h`, `--count -h`, `--sizes 1 -h`, `--text a -h`, `--unknown -h`} {
		got := run(t.Context(), form(t), append([]string{"call", "do"}, strings.Fields(flags)...)...)
		assert.Contains(t, got.stdout, "Usage:", flags)
	}
}

func TestEmptyJSONDoesNotRun(t *testing.T) {
	got := run(t.Context(), form(t), "call", "do", "")
	assert.Equal(t, statusMisuse, got.status)
	assert.Empty(t, got.stdout)
}

func TestAMisspeltNameIsTheMistakeReported(t *testing.T) {
	c := command{d: tool.NewDispatcher(testtools.NewTools(&testtools.Service{}))}
	for line, want := range map[string]string{"call submit --sizs 1 2": `"sizes"`, "call sumbit --sizes 1 2": "Unknown tool"} {
		got := run(t.Context(), c, strings.Fields(line)...)
		assert.Equal(t, statusFailed, got.status, line)
		assert.Contains(t, got.stderr, want, line)
	}
}

func TestPropertiesNamedLikeOptions(t *testing.T) {
	c := dynamic(t, `{"type":"object","properties":{"json":{"type":"string"},"help":{"type":"boolean"},"a.b":{"type":["integer","null"]}}}`, echo)
	for line, want := range map[string]string{
		`call do --json x --help true`: `{"json":"x","help":true}`,
		`call do --help=false --a.b 1`: `{"help":false,"a.b":1}`,
		`call do --json`:               `{"tool":"do","result":"{}"}`,
		`call --json do --json=x`:      `{"tool":"do","result":"{\"json\":\"x\"}"}`,
	} {
		assert.Equal(t, ran{stdout: want + "\n"}, run(t.Context(), c, strings.Fields(line)...), line)
	}
	assert.Contains(t, run(t.Context(), c, "call", "do", "--help").stdout, "  --json=STRING\n  --help=BOOLEAN\n")
}

func TestSchemasFromElsewhere(t *testing.T) {
	c := dynamic(t, `{"type":"object","$defs":{"loop":{"$ref":"#/$defs/loop"}},"properties":{
		"loop":{"$ref":"#/$defs/loop"},"lost":{"$ref":"#/none"},"any":true,"level":{"enum":["1","2"]},"list":{"type":"array"}}}`, echo)
	assert.Equal(t, ran{stdout: `{"loop":1,"lost":2,"any":3,"level":"1","list":[4],"other":5}` + "\n"},
		run(t.Context(), c, strings.Fields("call do --loop 1 --lost 2 --any 3 --level 1 --list 4 --other 5")...))
	assert.Contains(t, run(t.Context(), c, "show", "do").stdout, "  --any JSON\n  --level 1|2\n  --list JSON...\n")
}
