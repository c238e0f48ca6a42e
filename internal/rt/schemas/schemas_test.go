package schemas_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

func parse(t *testing.T, text string) *jsontree.Value {
	t.Helper()
	v, err := jsontree.Parse(text)
	require.NoError(t, err)
	return v
}

func TestResolve(t *testing.T) {
	root := parse(t, `{"$defs":{"a/b":1,"~1":2,"é x":3,"100%":4,"0":5,"":6},"anyOf":[7,8]}`)
	for ref, want := range map[string]string{
		"#/$defs/a~1b": "1", "#/$defs/~01": "2", "#/%24defs/%C3%A9%20x": "3", "#/$defs/100%25": "4", "#/$defs/100%": "4",
		"#/$defs/0": "5", "#/$defs/": "6", "#/anyOf/1": "8", "#": root.String(),
	} {
		assert.Equal(t, want, schemas.Resolve(root, ref).String(), ref)
	}
	for _, ref := range []string{"", "#anchor", "other.json#/$defs/0", "#/anyOf/2", "#/anyOf/-1", "#/none/0"} {
		assert.Nil(t, schemas.Resolve(root, ref), ref)
	}
	assert.Equal(t, "7", schemas.Target(root, parse(t, `{"$ref":"#/anyOf/0"}`)).String())
	assert.Nil(t, schemas.Target(root, root))
}

func TestInnerGoesByPosition(t *testing.T) {
	var got []string
	for _, sub := range schemas.Inner(parse(t, `{"properties":{"enum":{"not":{}},"$ref":true},"default":{"items":{}},
		"enum":[{}],"items":[{"const":1}],"dependencies":{"a":["b"],"c":{}},"additionalProperties":false}`)) {
		got = append(got, sub.Keyword+" "+sub.Name+" "+sub.Schema.String())
	}
	assert.Equal(t, []string{`properties enum {"not":{}}`, "properties $ref true", `items  {"const":1}`,
		"dependencies c {}", "additionalProperties  false"}, got)
}

func TestWithoutAnnotations(t *testing.T) {
	const text = `{"title":"T","properties":{"description":{"description":"D","default":{"title":"kept"}},` +
		`"title":{"anyOf":[{"$comment":"C","enum":[{"examples":1}]}]}},"$defs":{"examples":{"examples":[1]}}}`
	s := parse(t, text)
	assert.Equal(t, `{"properties":{"description":{"default":{"title":"kept"}},`+
		`"title":{"anyOf":[{"enum":[{"examples":1}]}]}},"$defs":{"examples":{}}}`, schemas.WithoutAnnotations(s).String())
	assert.Equal(t, text, s.String())
	assert.Nil(t, schemas.WithoutAnnotations(nil))
}

func TestInPlaceVisitsWhatAppliesToOneValueOnce(t *testing.T) {
	root, err := jsontree.Parse(`{"title":"root","$ref":"#/$defs/a","not":{"title":"not"},"properties":{"p":{"title":"property"}},
		"anyOf":[{"$ref":"#/$defs/a","title":"again"},{"title":"pruned","allOf":[{"title":"below"}]}],"then":{"title":"then"},
		"dependencies":{"p":["q"],"q":{"title":"dependent"}},"$defs":{"a":{"title":"a","$ref":"#"},"b":{"title":"unused"}}}`)
	require.NoError(t, err)
	var visited []string
	schemas.InPlace(root, []*jsontree.Value{nil, root}, func(keyword string, s *jsontree.Value) bool {
		visited = append(visited, keyword+":"+s.GetText("title"))
		return s.GetText("title") != "pruned"
	})
	assert.Equal(t, []string{":root", "$ref:a", "anyOf:again", "anyOf:pruned", "then:then", "dependencies:dependent"}, visited)
}

func TestCanonical(t *testing.T) {
	text := func(source string) string { return schemas.Canonical(parse(t, source), nil) }
	assert.Equal(t, text(`{"b":[1.0,"\u0061"],"a":1e2}`), text(`{"a":100,"b":[1,"a"]}`))
	assert.NotEqual(t, text(`[1,2]`), text(`[2,1]`))
	assert.NotEqual(t, text(`1`), text(`"1"`))

	followed := func(name, items string) string {
		root := parse(t, `{"items":{"$ref":"#/$defs/`+name+`"},"$defs":{"`+name+`":{"not":{"$ref":"#/$defs/`+name+`"},"minItems":`+items+`}}}`)
		return schemas.Canonical(root.Get("items"), root)
	}
	assert.Equal(t, followed("A", "1"), followed("B", "1"))
	assert.NotEqual(t, followed("A", "1"), followed("A", "2"))
}

func TestItem(t *testing.T) {
	for _, source := range []string{`{"prefixItems":[1],"items":2}`, `{"items":[1],"additionalItems":2}`} {
		s := parse(t, source)
		assert.Equal(t, []string{"1", "2"}, []string{schemas.Item(s, 0).String(), schemas.Item(s, 1).String()}, source)
	}
	assert.Nil(t, schemas.Item(parse(t, `{"prefixItems":[1]}`), 1))
}

func TestSpellOutNullableLeavesDefinitionsAtTheRoot(t *testing.T) {
	root := parse(t, `{"$ref":"#/$defs/A","nullable":true,"$defs":{"A":{"type":"object"}}}`)
	assert.False(t, schemas.AdmitsNull(root, root))
	schemas.SpellOutNullable(root, root, true)
	assert.JSONEq(t, `{"anyOf":[{"$ref":"#/$defs/A"},{"type":"null"}],"$defs":{"A":{"type":"object"}}}`, root.String())
	assert.True(t, schemas.AdmitsNull(root, root))
}

func TestSpellOutNullableCanKeepReferencesValid(t *testing.T) {
	root := parse(t, `{"type":"object","nullable":true,"properties":{"zip":{}}}`)
	schemas.SpellOutNullable(root, root, true)
	assert.True(t, schemas.AdmitsNull(root, root))
	assert.NotNil(t, schemas.Resolve(root, "#/properties/zip"))
}
