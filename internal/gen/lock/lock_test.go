package lock

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/tool"
)

func read(text string) ([]Entry, error) {
	file, err := jsontree.Parse(text)
	if err != nil {
		return nil, err
	}
	return Read(file)
}

func write(t *testing.T, entries ...Entry) string {
	t.Helper()
	file, err := Write(entries)
	require.NoError(t, err)
	return string(file)
}

func TestAnEntryIsReadAsItWasWritten(t *testing.T) {
	want := Entry{Version: 2, Content: true, Bound: []string{"who"}, Preview: "(Shop).ask", Definition: tool.Definition{
		Name: "t", Title: "T", Description: "\nOne.\n\n\"Two\"\n", Examples: []string{`{"a":1}`, `{}`}, Meta: `{"ui":[1]}`,
		Groups: []string{"g"}, Aliases: []string{"a", "b"}, Scopes: []string{"x y"}, NeedsApproval: true, Timeout: time.Minute,
		ReadOnly: tool.No, Destructive: tool.Yes,
		InputSchema: `{"type":"object","required":["a.b c",""],"additionalProperties":false,"inject":[["who","User"]],"properties":{
			"a.b c":{"anyOf":[{"$ref":"#/$defs/D"},{"type":"null"}],"description":"x\ny","default":null},
			"":{}, "%41|#{key}[]\n":{"type":"array","items":{"enum":[1,2],"type":"integer"}},
			"u":{"anyOf":[{"type":"object","required":["absent"]},{"type":"object","not":{"minProperties":1}},{"type":"object"}]}},
			"$defs":{"D":{"type":"object","additionalProperties":{},"propertyNames":{"type":"string","goType":["quoted int8"]}}}}`,
	}}
	entries, err := read(write(t, want))
	require.NoError(t, err)
	require.Len(t, entries, 1)
	assert.JSONEq(t, want.InputSchema, entries[0].InputSchema)
	want.InputSchema = entries[0].InputSchema
	assert.Equal(t, want, entries[0])
}

func TestOneChangeIsOneLine(t *testing.T) {
	lines := func(property string) []string {
		return strings.Split(write(t, Entry{Definition: tool.Definition{Name: "t", InputSchema: `{"properties":{"p":` + property + `,"z":{}}}`}}), "\n")
	}
	const object = `{"type":"object","properties":{"n":{"type":"integer"}}}`
	for before, after := range map[string]string{
		`{"enum":[1,3]}`: `{"enum":[1,2,3]}`,
		object:           `{"anyOf":[` + object + `,{"type":"null"}]}`,
		`{"anyOf":[{"type":"string"},` + object + `]}`: `{"anyOf":[{"type":"boolean"},{"type":"string"},` + object + `]}`,
	} {
		assert.Subset(t, lines(after), lines(before))
		assert.Len(t, lines(after), len(lines(before))+1)
	}
}

func TestReadRefuses(t *testing.T) {
	facts := func(list string) string {
		return `{"toolgenLock":1,"facts":[["t input","type","object"],` + list + `]}`
	}
	for text, want := range map[string]string{
		`{"toolgenLock":3,"other":{}}`:                                         "has version 3, and this toolgen reads up to version 2; upgrade toolgen",
		`{"toolgenLock":"1","facts":[]}`:                                       "not a version",
		`{"toolgenLock":1}`:                                                    "a list of",
		`{"toolgenLock":1,"facts":[],"facts":[]}`:                              "nothing else",
		facts(`["t","approval"]`):                                              "not a subject, a name and a value",
		facts(`["t","quota",true]`):                                            "is unknown",
		facts(`["t","approval","yes"]`):                                        "wrong kind",
		facts(`["t","timeout","soon"]`):                                        "wrong kind",
		facts(`["t input","inject","who"]`):                                    "wrong kind",
		facts(`["t input","properties",{}]`):                                   "wrong kind",
		facts(`["t input","type","string"]`):                                   "merged by hand",
		facts(`["t","readOnly",true],["t","readOnly",false]`):                  "merged by hand",
		facts(`["t inside","type","string"]`):                                  "no part of a schema",
		facts(`["t input[x]","type","string"]`):                                "no part of a schema",
		facts(`["u","approval",true]`):                                         `"u" has no input`,
		facts(`["t input` + strings.Repeat("[]", 5000) + `","type","string"]`): "no part of a schema",
	} {
		_, err := read(text)
		assert.ErrorContains(t, err, want)
	}
}

// Whatever is read can be written, and is the same when read again.
func FuzzRead(f *testing.F) {
	sample, err := os.ReadFile("../../../testdata/lock1/tools.lock.json")
	require.NoError(f, err)
	f.Add(string(sample))
	f.Add(`{"toolgenLock":1,"facts":[["t input.a|b{}","nullable",true],["t input#c[]","inject",["a","b"]],["t","meta",{}]]}`)
	f.Fuzz(func(t *testing.T, text string) {
		entries, err := read(text)
		if err != nil {
			return
		}
		RenamesSince(entries, strings.ToLower)
		again, err := read(write(t, entries...))
		require.NoError(t, err)
		require.Len(t, again, len(entries))
		for i, e := range entries {
			assert.Equal(t, e.flags(), again[i].flags())
			assert.Equal(t, e.hints(), again[i].hints())
			assert.ElementsMatch(t, e.Scopes, again[i].Scopes)
		}
	})
}
