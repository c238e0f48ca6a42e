package codec_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// objectOf returns a read of an object whose properties take any value.
func objectOf(required bool, names ...string) func(*codec.Reader) {
	var rules codec.ObjectRules
	for _, name := range names {
		rules.Properties = append(rules.Properties, codec.Property{Name: name, Required: required})
	}
	return func(r *codec.Reader) { r.Object(&rules, func(string) { r.Skip(codec.AnyType) }) }
}

func TestEnvelopesAndIgnoredProperties(t *testing.T) {
	for _, c := range []struct {
		declared    []string
		came, means string // "" if it is not a call of a tool that refuses other properties
		repairs     int
	}{
		{[]string{"q"}, `{"thread":{"n":1},"q":1}`, `{"q":1}`, 1},
		{[]string{"q"}, `{"q":{"thread":1},"thread":1,"thread":2}`, `{"q":{"thread":1}}`, 2},
		{[]string{"q", "thread"}, `{"thread":1}`, `{"thread":1}`, 0},
		{[]string{"Thread"}, `{"thread":1,"Thread":2}`, `{"Thread":2}`, 1},
		{[]string{"q"}, `{"THREAD":1}`, "", 0},
		{[]string{"q"}, `{"name":"old_find","thread":1,"input":{"q":1,"thread":1}}`, `{"q":1}`, 3},
		{[]string{"q"}, "{\"input\":\"{\n\\\"q\\\":1}\"}", `{"q":1}`, 3},
		{[]string{"q"}, `{"name":"other","input":{"q":1}}`, "", 0},
		{[]string{"q"}, `{"name":"find","name":"find","input":{"q":1}}`, "", 0},
		{[]string{"q"}, `{"input":{"q":1},"arguments":{"q":2}}`, "", 0},
		{[]string{"q"}, `{"input":{"q":1},"input":{"q":2}}`, "", 0},
		{[]string{"q", "thread"}, `{"input":{"q":1},"thread":1}`, "", 0},
		{[]string{"input"}, `{"input":{"input":1}}`, `{"input":{"input":1}}`, 0},
		{[]string{"input"}, `{"arguments":{"input":1}}`, `{"input":1}`, 1},
		{[]string{"name", "q"}, `{"name":"find","input":{"name":"Ada"}}`, `{"name":"Ada"}`, 1},
		{[]string{"name", "q"}, `{"name":"find","input":{"q":1}}`, "", 0},
	} {
		options := wire.Options{Rewrite: wire.Canonical, Tool: &wire.Tool{Names: []string{"find", "old_find"}, Ignore: []string{"thread"}}}
		typed := decoded(c.came, options, objectOf(false, c.declared...))
		assert.Equal(t, c.means, typed.JSON, c.came)
		assert.Len(t, typed.Repairs, c.repairs, c.came)

		if c.means != "" {
			var got []byte
			options.Tool.Declared = func() ([]string, bool) { return c.declared, true }
			dynamic := decoded(c.came, options, func(r *codec.Reader) { got = r.RawObject() })
			assert.Equal(t, c.means, string(got), c.came)
			assert.Equal(t, typed.Repairs, dynamic.Repairs, c.came)
		}
	}
}

func TestAnOpenSchemaTakesAnEnvelopeAsItCame(t *testing.T) {
	var got []byte
	options := wire.Options{Tool: &wire.Tool{Declared: func() ([]string, bool) { return []string{"q"}, false }}}
	assert.Empty(t, decoded(`{"input":{"q":1}}`, options, func(r *codec.Reader) { got = r.RawObject() }).Repairs)
	assert.JSONEq(t, `{"input":{"q":1}}`, string(got))
}

func TestAMissingPropertyNamesTheStringThatHasItsMarkup(t *testing.T) {
	for title, swallowed := range map[string]bool{
		`Crash</title>\n<parameter name=\"body\">It stops.`:   true,
		`Crash</parameter><parameter=body>It stops.`:          true,
		`Crash</title><body>It stops.</body>`:                 true,
		`Crash\u003c/arg_value><arg_key>body</arg_key>`:       true,
		`The <body> tag, and <input name=\"body\">`:           false,
		`Crash</title><parameter name=\"body_text\">It stops`: false,
	} {
		problems := decoded(`{"n":[1],"title":"`+title+`"}`, wire.Options{}, objectOf(true, "n", "title", "body")).Problems
		if assert.Len(t, problems, 1) {
			assert.Equal(t, "/body", problems[0].Path)
			assert.Equal(t, swallowed, problems[0].Message != "this required property is missing", title)
		}
		if swallowed {
			assert.Contains(t, messages(problems), `inside the string of "title"`)
		}
	}
}
