package tool_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

func setOf(name string) tool.Set {
	return testtools.NewTools(&testtools.Service{}).Filter(func(d tool.Definition) bool { return d.Name == name })
}

func mustEdit(t *testing.T, set tool.Set, edit func(*tool.Definition)) tool.Set {
	t.Helper()
	set, err := set.Edit(edit)
	require.NoError(t, err)
	return set
}

func TestEditAndPrefixKeepTheToolInAnyOrder(t *testing.T) {
	rename := func(s tool.Set) (tool.Set, error) {
		return s.Edit(func(d *tool.Definition) { d.Name, d.Aliases = "z", append(d.Aliases, d.Name) })
	}
	prefix := func(s tool.Set) (tool.Set, error) { return s.Prefix("shop_") }
	for _, c := range []struct {
		steps       []func(tool.Set) (tool.Set, error)
		name, alias string
	}{
		{[]func(tool.Set) (tool.Set, error){rename, prefix}, "shop_z", "shop_pay"},
		{[]func(tool.Set) (tool.Set, error){prefix, rename}, "z", "shop_pay"},
		{[]func(tool.Set) (tool.Set, error){prefix, rename, prefix}, "shop_z", "shop_shop_pay"},
	} {
		set := setOf("pay")
		for _, step := range c.steps {
			var err error
			set, err = step(set)
			require.NoError(t, err)
		}
		d := tool.NewDispatcher(set, tool.ApproveWhen(func(_ context.Context, _ string, p testtools.Payment) bool { return p.Cents > 5 }))
		assert.Nil(t, d.Dispatch(ada, call(c.name, `{"cents":1}`)).Err)
		requireKind(t, tool.KindInvalidArguments, d.Dispatch(ada, call(c.name, `{"cents":0}`)))
		requireKind(t, tool.KindUnknownTool, d.Dispatch(ada, call("pay", `{"cents":1}`)))
		waiting := d.Dispatch(ada, call(c.alias, `{"cents":9}`))
		requireKind(t, tool.KindApprovalRequired, waiting)
		assert.Equal(t, c.name, waiting.Name)
		assert.Contains(t, d.Resume(ada, *waiting.Pending).Text(), `"cents":9`)
	}
}

func TestEditedGuardsTakeEffect(t *testing.T) {
	d := tool.NewDispatcher(mustEdit(t, setOf("pay"), func(d *tool.Definition) { d.Scopes, d.NeedsApproval = []string{"till"}, true }))
	requireKind(t, tool.KindDenied, d.Dispatch(ada, call("pay", `{"cents":1}`)))
	requireKind(t, tool.KindApprovalRequired, d.Dispatch(tool.WithScopes(ada, "till"), call("pay", `{"cents":1}`)))
}

func TestEditSharesNothing(t *testing.T) {
	source := setOf("audit_books")
	before := source.Definitions()
	var kept *tool.Definition
	edited := mustEdit(t, source, func(d *tool.Definition) { d.Scopes[0], kept = "other", d })
	kept.Scopes[0] = "later"
	assert.Equal(t, before, source.Definitions())
	assert.Equal(t, []string{"other", "finance"}, edited.Definitions()[0].Scopes)

	all := testtools.NewTools(&testtools.Service{})
	assert.Equal(t, all.Definitions(), mustEdit(t, all, func(*tool.Definition) {}).Definitions())
}

func TestEditRenamesTheToolInItsDescription(t *testing.T) {
	set := echo(t, tool.Definition{Name: "get_time", Description: "get_time tells the time."})
	assert.Equal(t, "now tells the time.", mustEdit(t, set, func(d *tool.Definition) { d.Name = "now" }).Definitions()[0].Description)
}

func TestEditRefuses(t *testing.T) {
	replace := func(old, with string) func(*tool.Definition) {
		return func(d *tool.Definition) { d.InputSchema = strings.Replace(d.InputSchema, old, with, 1) }
	}
	for want, edit := range map[string]func(*tool.Definition){
		`"pay": its InputSchema changed at "/properties/cents/minimum"`: replace(`"minimum":1`, `"minimum":2`),
		`changed at "/properties/cents/maximum"`:                        replace(`"minimum":1`, `"minimum":1,"maximum":5`),
		`changed at "/properties/currency/default"`:                     replace(`"default":"eur"`, `"default":"usd"`),
		`changed at "/properties/currency/enum/1"`:                      replace(`"usd"`, `"gbp"`),
		`changed at "/properties/description"`:                          replace(`"properties":{`, `"properties":{"description":{},`),
		`wrong type for "description"`:                                  replace(`"The amount, in cents."`, `7`),
		`its InputSchema is not a JSON object`:                          replace(`"minimum":1`, `"minimum":1,"minimum":2`),

		"OutputSchema is not a JSON object": func(d *tool.Definition) { d.OutputSchema = "" },
		"OutputSchema changed":              func(d *tool.Definition) { d.OutputSchema = "{}" },
		"Timeout is negative":               func(d *tool.Definition) { d.Timeout = -time.Second },
		"Meta is not a JSON object":         func(d *tool.Definition) { d.Meta = "[]" },
		"Scopes is empty":                   func(d *tool.Definition) { d.Scopes = []string{""} },
		"Groups is empty":                   func(d *tool.Definition) { d.Groups = []string{""} },
		"a hint must be":                    func(d *tool.Definition) { d.OpenWorld = 3 },
		"both ReadOnly and Destructive":     func(d *tool.Definition) { d.ReadOnly, d.Destructive = tool.Yes, tool.Yes },
		"example 1 is not a JSON object":    func(d *tool.Definition) { d.Examples = []string{"1"} },
		`is invalid at "/cents"`:            func(d *tool.Definition) { d.Examples = []string{`{"cents":1}`, `{"cents":"1"}`} },
		"does not match":                    func(d *tool.Definition) { d.Name = "" },
		`"pay" is used twice`:               func(d *tool.Definition) { d.Aliases = []string{"pay"} },
		"needs a function":                  nil,
	} {
		_, err := setOf("pay").Edit(edit)
		assert.ErrorContains(t, err, want)
	}
	_, err := echo(t, tool.Definition{Name: "a"}).Edit(func(d *tool.Definition) { d.OutputSchema = "{}" })
	assert.ErrorContains(t, err, "has no OutputSchema")
	_, err = testtools.NewTools(&testtools.Service{}).Edit(func(d *tool.Definition) { d.Name = "same" })
	assert.ErrorContains(t, err, `"same" is used twice`)
}

func TestEditThroughAMapKeepsOrderAndApprovals(t *testing.T) {
	const schema = `{"type":"object","description":"Old.","properties":{"z":{"maximum":1e2},"a":{}}}`
	source := echo(t, tool.Definition{Name: "a", InputSchema: schema, NeedsApproval: true})
	edited := mustEdit(t, source, func(d *tool.Definition) {
		var s map[string]any
		require.NoError(t, json.Unmarshal([]byte(d.InputSchema), &s))
		s["description"] = "New."
		text, err := json.MarshalIndent(s, "", " ")
		require.NoError(t, err)
		d.InputSchema = string(text)
	})
	assert.Equal(t, strings.Replace(schema, "Old.", "New.", 1), edited.Definitions()[0].InputSchema)
	pending := tool.NewDispatcher(source).Dispatch(ada, call("a", `{"z":1}`)).Pending
	assert.Nil(t, tool.NewDispatcher(edited).Resume(ada, *pending).Err)
}

func TestDescribe(t *testing.T) {
	const schema = `{"properties":{"description":{"description":"1"},"a.b":{"description":"2"},"any":true,` +
		`"rows":{"items":{"anyOf":[{"$ref":"#/$defs/Row"},{"properties":{"id":{"description":"3"}}}]}}},` +
		`"$defs":{"Row":{"properties":{"id":{"description":"3"},"next":{"$ref":"#/$defs/Row","description":"4"}}}}}`
	set := echo(t, tool.Definition{Name: "a", InputSchema: schema})
	for path, old := range map[string]string{"description": `"1"`, "a.b": `"2"`, "rows.id": `"3"`, "rows.next.next": `"4"`} {
		edited := mustEdit(t, set, func(d *tool.Definition) { require.NoError(t, d.Describe(path, `Say "x".`)) })
		assert.Equal(t, strings.ReplaceAll(schema, old, `"Say \"x\"."`), edited.Definitions()[0].InputSchema)
	}
	d := set.Definitions()[0]
	for _, path := range []string{"", "id", "rows.", "rows.none", "any"} {
		assert.ErrorContains(t, d.Describe(path, "x"), `"a" has no property`, path)
	}
	assert.Equal(t, schema, d.InputSchema)
	require.NoError(t, d.Describe("a.b", ""))
	assert.Contains(t, d.InputSchema, `"a.b":{}`)
}
