package provider_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestStrictModeCannotClearAValueUnasked(t *testing.T) {
	optional := func(p string) string { return `{"type":"object","properties":{"p":` + p + `}}` }
	const orNull = `{"type":["string","null"]}`
	for name, c := range map[string]struct{ schema, want string }{
		"nullable":                              {optional(`{"type":"string","nullable":true}`), "error /p"},
		"a list of types":                       {optional(orNull), "error /p"},
		"a union":                               {optional(`{"oneOf":[{"type":"string"},{"type":"null"}]}`), "error /p"},
		"an enum":                               {optional(`{"enum":["a",null]}`), "error /p"},
		"a constant":                            {optional(`{"anyOf":[{"type":"string"},{"const":null}]}`), "error /p"},
		"null in the enum, but not in the type": {optional(`{"type":"string","enum":["a",null]}`), ""},
		"a reference":                           {withDefs(optional(`{"$ref":"#/$defs/N"}`), `"N":`+orNull), "error /p"},
		"in an item":                            {optional(`{"type":"array","items":` + optional(orNull) + `}`), "error /p/p"},
		"another default":                       {optional(`{"type":["string","null"],"default":"a"}`), "error /p"},
		"null by default":                       {optional(`{"type":"string","nullable":true,"default":null}`), ""},
		"required":                              {`{"type":"object","properties":{"p":` + orNull + `},"required":["p"]}`, ""},
		"null is no value":                      {optional(`{"type":"string","nullable":false}`), ""},
	} {
		t.Run(name, func(t *testing.T) {
			set, err := tool.Dynamic(tool.Definition{Name: "t", InputSchema: c.schema, NullMayDiffer: true},
				func(context.Context, []byte) (tool.Result, error) { return tool.Result{}, nil })
			require.NoError(t, err)
			for _, f := range provider.Formats() {
				want := map[provider.Format]string{provider.OpenAIStrict: c.want, provider.ResponsesStrict: c.want}
				assert.Equal(t, want[f], summary(provider.Check(f, set.Definitions())), f)
			}

			set, err = set.Edit(func(def *tool.Definition) { def.NullMayDiffer = false })
			require.NoError(t, err)
			_, err = provider.Definitions(provider.OpenAIStrict, set.Definitions())
			assert.NoError(t, err)
		})
	}
}
