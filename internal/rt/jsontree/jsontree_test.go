package jsontree_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

func TestKeepsOrderAndTheTextOfNumbers(t *testing.T) {
	const compact = `{"z":[1.0,18446744073709551616,1e400,true,null,[]],"a":{},"<\"é>":"a\n&b"}`
	v, err := jsontree.Parse(" " + strings.ReplaceAll(compact, ",", ",\n ") + "\n")
	require.NoError(t, err)
	assert.Equal(t, compact, v.String())
	assert.Equal(t, jsontree.Number, v.Get("z").Items[0].Kind)
	assert.Equal(t, "a\n&b", v.GetText(`<"é>`))
}

func TestParseTakesExactlyOneValue(t *testing.T) {
	for _, text := range []string{"", "{", "{} {}", "[1,]", `{"a"}`, strings.Repeat("[", 20_000) + strings.Repeat("]", 20_000)} {
		_, err := jsontree.Parse(text)
		assert.Error(t, err)
	}
}

func TestSetAndDelete(t *testing.T) {
	v := jsontree.NewObject().Set("b", jsontree.NewBool(true)).Set("a", jsontree.NewString("x"))
	v.Set("b", jsontree.NewArray(jsontree.NewBool(false)))
	assert.Equal(t, `{"b":[false],"a":"x"}`, v.String())

	assert.Equal(t, "[false]", v.Delete("b").String())
	assert.Nil(t, v.Delete("b"))
	assert.Equal(t, `{"a":"x"}`, v.String())
}

func TestNilIsAbsent(t *testing.T) {
	absent := jsontree.NewObject().Get("a")
	assert.Nil(t, absent.Get("b"))
	assert.Empty(t, absent.GetText("b"))
	assert.Equal(t, "null", absent.String())
}

func TestReadersTakeAnAbsentOrMistypedValue(t *testing.T) {
	s, err := jsontree.Parse(`{"type":["string",null],"format":"date","properties":null,"$defs":{"a":1}}`)
	require.NoError(t, err)
	absent := s.Get("items")

	assert.Len(t, s.GetItems("type"), 2)
	assert.Len(t, s.GetMembers("$defs"), 1)
	assert.Empty(t, absent.GetItems("type"))
	assert.Empty(t, s.GetMembers("type"))
	assert.True(t, s.Get("properties").Is(jsontree.Null))
	assert.False(t, absent.Is(jsontree.Null))
	assert.True(t, s.Get("type").Holds("string") && s.Get("format").Holds("date"))
	assert.False(t, s.Get("type").Holds("") || absent.Holds(""))
	assert.True(t, s.HasAny("items", "format"))
	assert.False(t, s.HasAny("items") || absent.HasAny("format"))

	s.Ensure("properties", jsontree.Object).Set("n", jsontree.NewInt(-1))
	s.Ensure("$defs", jsontree.Object)
	s.Ensure("required", jsontree.Array)
	assert.Equal(t, `{"type":["string",null],"format":"date","properties":{"n":-1},"$defs":{"a":1},"required":[]}`, s.String())
}

func TestKindOfAgreesWithParse(t *testing.T) {
	for _, text := range []string{"null", "true", "false", "-1", "0", `""`, "[]", "{}"} {
		v, err := jsontree.Parse(text)
		require.NoError(t, err)
		assert.Equal(t, v.Kind, jsontree.KindOf(text[0]), text)
	}
}

func TestWalkGivesEachValueItsPath(t *testing.T) {
	v, err := jsontree.Parse(`{"a":[1,{"b":2}],"c":3}`)
	require.NoError(t, err)
	var visits []string
	note := func(path []string, inner *jsontree.Value) {
		visits = append(visits, strings.Join(path, ".")+"="+inner.Text)
	}
	v.Walk(note)
	v.Get("absent").Walk(note)
	assert.Equal(t, []string{"=", "a=", "a.0=1", "a.1=", "a.1.b=2", "c=3"}, visits)
}
