package fitting_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/rt/fit"
)

func TestACutValueSatisfiesItsSchemaAndBudget(t *testing.T) {
	cut, refused := 0, 0
	for seed := range uint64(1000) {
		s := &sampler{Rand: rand.New(rand.NewPCG(seed, 0)), defs: object{}}
		k := s.kind(s.IntN(4))
		text, data := encode(t, object{"allOf": []any{k.schema}, "$defs": s.defs}), encode(t, k.value())
		schema, original := compile(t, text), decode(t, data)
		if schema.Validate(original) != nil {
			continue
		}
		budgets := []int{1 + s.IntN(200), 1 + s.IntN(2000), 1 + s.IntN(len(data)), 1 + s.IntN(len(data)), len(data)}
		slices.Sort(budgets)
		fitted := false
		for _, n := range budgets {
			where := fmt.Sprintf("seed %d, budget %d", seed, n)
			got, err := fit.JSON(data, string(text), n)
			if err != nil {
				require.ErrorContains(t, err, "cannot be cut to", where)
				require.False(t, fitted || n >= len(data), "%s: there was room", where)
				refused++
				continue
			}
			fitted = true
			value := decode(t, got.JSON)
			require.LessOrEqual(t, len(got.JSON)+len(got.Notice), n, where)
			require.NoError(t, schema.Validate(value), where)
			var reported []string
			if got.Notice != "" {
				line, _, _ := strings.Cut(strings.TrimPrefix(got.Notice, "\n[truncated: "), "\n")
				reported = strings.Split(strings.TrimSuffix(line, "]"), "; ")
				cut++
			}
			require.ElementsMatch(t, cuts(t, "", original, value), reported, where)
		}
	}
	t.Logf("%d cut, %d refused", cut, refused)
	assert.Greater(t, cut, 700, "too few values were cut to prove anything")
}

// cuts checks that part is a part of whole, and returns what the notice must say.
func cuts(t *testing.T, path string, whole, part any) (all []string) {
	report := func(shown, total int, unit string) {
		if name := path; shown < total {
			if name == "" {
				name = "the result"
			}
			all = append(all, fmt.Sprintf("%s shows %d of %d %s", name, shown, total, unit))
		}
	}
	switch part := part.(type) {
	case string:
		part = strings.TrimSuffix(part, "…[cut]")
		require.True(t, strings.HasPrefix(whole.(string), part), path)
		report(utf8.RuneCountInString(part), utf8.RuneCountInString(whole.(string)), "characters")
	case []any:
		report(len(part), len(whole.([]any)), "items")
		for i := range part {
			all = append(all, cuts(t, fmt.Sprint(path, "/", i), whole.([]any)[i], part[i])...)
		}
	case object:
		report(len(part), len(whole.(object)), "properties")
		for key := range maps.Keys(part) {
			all = append(all, cuts(t, path+"/"+strings.ReplaceAll(key, "/~", "~1~0"), whole.(object)[key], part[key])...)
		}
	default:
		require.Equal(t, whole, part, path)
	}
	return all
}

func encode(t *testing.T, v any) []byte {
	data, err := json.Marshal(v)
	require.NoError(t, err)
	return data
}

func decode(t *testing.T, data []byte) any {
	v, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	require.NoError(t, err)
	return v
}

func compile(t *testing.T, text []byte) *jsonschema.Schema {
	c := jsonschema.NewCompiler()
	c.AssertFormat()
	c.AssertContent()
	require.NoError(t, c.AddResource("urn:schema", decode(t, text)))
	schema, err := c.Compile("urn:schema")
	require.NoError(t, err)
	return schema
}
