package schema

import (
	"encoding/json"
	"testing"

	"github.com/invopop/jsonschema"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

func TestWritesEveryKeywordAsTheLibraryDoes(t *testing.T) {
	s := &jsonschema.Schema{Description: "a < b", Default: json.RawMessage("1.50"), Properties: jsonschema.NewProperties()}
	s.Properties.Set("b", ofType("string"))
	s.Properties.Set("a", jsonschema.FalseSchema)
	for _, k := range keyword.Table {
		text := "7"
		if k.Value == keyword.Flag {
			text = "true"
		}
		require.NoError(t, setKeyword(s, k, text))
	}
	w := &writer{written: map[*jsonschema.Schema]*jsontree.Value{}}
	written := w.schema(s)
	require.NoError(t, w.err)
	assert.Len(t, written.Members, len(keyword.Table)+3)

	want, err := json.Marshal(s)
	require.NoError(t, err)
	assert.JSONEq(t, string(want), written.String())
	assert.Regexp(t, `"a < b".*"properties":\{"b".*"default":1\.50`, written.String())
}
