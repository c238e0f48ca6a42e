package validate_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/mcptool/internal/validate"
)

// maker makes random schemas and values.
type maker struct {
	*rand.Rand
	defs    int
	hostile bool // references lead to the same value again, and so may loop
}

func (m maker) pick(choices ...string) string { return choices[m.IntN(len(choices))] }

func (m maker) document() string {
	return `{"properties":{"p":{"$ref":"#/$defs/0"}},"$defs":{` + join(m.defs, func(i int) string {
		return fmt.Sprintf(`"%d":{"$dynamicAnchor":"d%d",%s}`, i, i, m.keywords(i, 2))
	}) + `}}`
}

// schema refers in place only to the definitions after the given one, unless it is hostile.
func (m maker) schema(after, depth int) string {
	if m.hostile && m.IntN(20) == 0 {
		after = -1
	}
	switch left := m.defs - after - 1; {
	case left > 0 && m.IntN(40) == 0:
		return fmt.Sprintf(`{"$dynamicRef":"#d%d"}`, after+1+m.IntN(left))
	case left > 0 && (m.IntN(3) == 0 || m.hostile && depth == 0):
		return fmt.Sprintf(`{"$ref":"#/$defs/%d"}`, after+1+m.IntN(min(left, 2)))
	case depth == 0:
		return m.pick(`true`, `false`, `{"type":"string"}`, `{"type":["integer","null"]}`, `{"type":"object"}`, `{"const":1.0}`,
			`{"enum":[null,"x",[1],{"a":1}]}`, `{"minimum":1}`, `{"pattern":"^x"}`, `{"pattern":"^(?!x)"}`, `{"required":["a"]}`, `{"uniqueItems":true}`)
	}
	return `{` + m.keywords(after, depth) + `}`
}

func (m maker) keywords(after, depth int) string {
	here := func(int) string { return m.schema(after, depth-1) }
	inside := func() string { return m.schema(-1, depth-1) }
	order := m.Perm(16)
	return join(1+m.IntN(3), func(i int) string {
		switch k := order[i]; k {
		case 0, 1, 2:
			return `"` + []string{"anyOf", "oneOf", "allOf"}[k] + `":[` + join(2+m.IntN(2), here) + `]`
		case 3:
			return `"not":` + here(0)
		case 4:
			return `"if":` + here(0) + `,"then":` + here(0) + `,"else":` + here(0)
		case 5:
			return `"dependentSchemas":{"a":` + here(0) + `}`
		case 6:
			return `"properties":{"a":` + inside() + `,"x":` + inside() + `}`
		case 7:
			return `"patternProperties":{"` + m.pick("^x", "^(?!x)") + `":` + inside() + `}`
		case 8:
			return `"prefixItems":[` + inside() + `]`
		case 9:
			return `"contains":` + inside() + `,"maxContains":1`
		case 10:
			return `"` + m.pick("unevaluatedItems", "unevaluatedProperties") + `":` + inside()
		case 11, 12, 13:
			return `"` + []string{"items", "additionalProperties", "propertyNames"}[k-11] + `":` + inside()
		case 14:
			return `"uniqueItems":true`
		}
		return `"required":["` + m.pick("a", "x") + `"]`
	})
}

func (m maker) value(depth int) string {
	if depth == 0 || !m.hostile && m.IntN(4) == 0 {
		return m.pick(`null`, `null`, `1`, `1.0`, `-1`, `"x"`, `"y"`, `true`, `[]`, `{}`, `[1]`, `{"a":1}`)
	}
	inner, leaf := m.value(depth-1), m.value(0)
	return m.pick(`[`+inner+`]`, `[`+leaf+`,`+inner+`]`, `{"a":`+inner+`}`, `{"x":`+inner+`,"a":`+leaf+`}`, `{"a":`+inner+`,"x":`+leaf+`}`)
}

// exactPattern runs the two patterns that a maker makes.
type exactPattern string

func (p exactPattern) String() string            { return string(p) }
func (p exactPattern) MatchString(s string) bool { return strings.HasPrefix(s, "x") == (p == "^x") }

// The oracle is the validator as it comes, with lookaheads that work.
func TestRandomSchemasKeepTheirMeaning(t *testing.T) {
	valid, mended := 0, 0
	for seed := range uint64(400) {
		m := maker{Rand: rand.New(rand.NewPCG(seed, 1)), defs: 3}
		document := m.document()
		compiler := jsonschema.NewCompiler()
		compiler.UseRegexpEngine(func(source string) (jsonschema.Regexp, error) { return exactPattern(source), nil })
		require.NoError(t, compiler.AddResource("test:///schema", decode(t, document)))
		oracle := compiler.MustCompile("test:///schema")
		schema, err := validate.Compile(t.Context(), document)
		require.NoError(t, err)

		for range 20 {
			arguments := `{"p":` + m.value(2) + `}`
			isValid, about := oracle.Validate(decode(t, arguments)) == nil, arguments+" for "+document
			problem, err := schema.Result(t.Context(), decode(t, arguments))
			require.NoError(t, err, about)
			if isValid || !strings.Contains(document, "(?!") {
				require.Equal(t, isValid, problem == "", about)
			}
			switch sent, repairs, problems := read(schema, arguments, false); {
			case isValid:
				valid++
				require.Empty(t, repairs, about)
				require.True(t, sent == arguments && problems == "" || strings.Contains(problems, "unknown property"), "%s: %s", about, problems)
			case problems == "" && sent != arguments:
				mended++
				require.Len(t, repairs, strings.Count(arguments, "null")-strings.Count(sent, "null"), about)
				again, repairs, problems := read(schema, sent, false)
				require.Equal(t, sent, again, about)
				require.Empty(t, repairs, about)
				require.Empty(t, problems, about)
			}
		}
	}
	assert.Greater(t, valid, 1000)
	assert.Greater(t, mended, 20)
}

func TestRandomHostileSchemasAreCounted(t *testing.T) {
	refused := 0
	for seed := range uint64(40) {
		m := maker{Rand: rand.New(rand.NewPCG(seed, 2)), defs: 20, hostile: true}
		document, arguments := m.document(), `{"p":`+m.value(40)+`}`
		schema, err := validate.Compile(t.Context(), document)
		require.NoError(t, err)
		assertCounted(t, schema, len(arguments), func() {
			_, _, problems := read(schema, arguments, true)
			if strings.Contains(problems, tooLong) {
				refused++
			}
			assert.Less(t, len(problems), 20_000, seed)
		})
	}
	assert.Positive(t, refused)
}
