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
