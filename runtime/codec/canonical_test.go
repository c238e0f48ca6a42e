package codec_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

type valueReader func(*codec.Reader) any

func into[T, Rules any](read func(*codec.Reader, *T, Rules), rules Rules) valueReader {
	return func(r *codec.Reader) any {
		var v T
		read(r, &v, rules)
		return v
	}
}

func quotedValue(rules *codec.StringRules, read valueReader) valueReader {
	return func(r *codec.Reader) (v any) {
		r.Quoted(rules, func() { v = read(r) })
		return v
	}
}

func uniqueValues(read valueReader) valueReader {
	return func(r *codec.Reader) any {
		var items []any
		codec.Slice(r, &items, codec.ArrayRules{Unique: true}, func(i int) { items[i] = read(r) })
		return items
	}
}

var (
	asInt     = into(codec.Int[int64], nil)
	asFloat   = into(codec.Float[float64], nil)
	asFloat32 = into(codec.Float[float32], nil)
	asString  = into(codec.String[string], nil)
)

func asAny(r *codec.Reader) any { return r.Any(codec.AnyType) }

// canonical returns the canonical form of valid input, which it holds to give the same value and to be its own canonical form.
func canonical(t *testing.T, input string, read valueReader) string {
	t.Helper()
	var want, got any
	first := decoded(input, wire.Options{Rewrite: wire.Canonical}, func(r *codec.Reader) { want = read(r) })
	require.Empty(t, first.Problems, input)
	second := decoded(first.JSON, wire.Options{}, func(r *codec.Reader) { got = read(r) })
	require.Equal(t, &wire.Report{}, second, "%s was shown as %s", input, first.JSON)
	require.Equal(t, fmt.Sprintf("%#v", want), fmt.Sprintf("%#v", got), "%s was shown as %s", input, first.JSON) // tells -0 from 0
	require.Equal(t, want, got, "%s was shown as %s", input, first.JSON)
	require.Equal(t, first.JSON, decoded(first.JSON, wire.Options{Rewrite: wire.Canonical}, func(r *codec.Reader) { read(r) }).JSON)
	return first.JSON
}

func TestCanonicalFormGivesTheSameValue(t *testing.T) {
	for _, c := range []struct {
		read        valueReader
		came, shown string
	}{
		{asString, `"\u0072m \/ \u00e9\ud83d\ude00 \u000a\u0022\u001B<"`, `"rm / é😀 \n\"\u001b<"`},
		{asAny, ` { "\u006b" : [ true , null ] } `, `{"k":[true,null]}`},
		{asInt, `0.000001e12`, `1000000`},
		{asInt, `" 5.00 "`, `5`},
		{asInt, `-0`, `0`},
		{asInt, `9007199254740993.0`, `9007199254740993`},
		{asFloat, `1.50`, `1.5`},
		{asFloat, `-0.0`, `-0`},
		{asFloat, `1e-400`, `0`},
		{asFloat, `0.00000010`, `1e-7`},
		{asFloat, `10E20`, `1e+21`},
		{asFloat, `9007199254740993`, `9007199254740992`},
		{asFloat32, `16777217`, `16777216`},
		{asFloat32, `0.1`, `0.1`},
		{into(codec.Float[float32], &codec.NumberRules{Minimum: "16777217"}), `1.6777217e7`, `16777217`},
		{asAny, `[1.0,9007199254740993,9007199254740993.0,1.2345678901234567e19]`, `[1,9007199254740993,9007199254740992,12345678901234567168]`},
		{uniqueValues(asFloat), `[1e-1,0.10000000000000000001]`, `[0.1,0.10000000000000000001]`},
		{uniqueValues(asAny), `[9007199254740992,9.007199254740993e15]`, `[9007199254740992,9007199254740993.0]`},
		{uniqueValues(quotedValue(nil, asFloat)), `["1.0","1"]`, `["1.0","1"]`},
		{quotedValue(nil, asFloat), `"0.000001e12"`, `"1000000"`},
		{quotedValue(nil, asString), `"\"\\u0072m\""`, `"\"rm\""`},
		{quotedValue(&codec.StringRules{Pattern: `\.[0-9]{2}$`}, asFloat), `"1.50"`, `"1.50"`},
		{into(codec.Bytes[[]byte], nil), `"aG\r\nl="`, `"aGk="`},
	} {
		assert.Equal(t, c.shown, canonical(t, c.came, c.read))
	}
}

func TestCanonicalFormKeepsEveryDigitOfAnUntypedNumber(t *testing.T) {
	const came = `[1.50,0.000001e12,-0e5,1234567890123456789012345e-5,0.01e999999,1e999999999999,1E-7]`
	const shown = `[1.50,1000000,-0,12345678901234567890.12345,1e+999997,1e999999999999,1e-7]`
	for _, read := range []func(*codec.Reader){
		func(r *codec.Reader) { r.JSON(new(json.RawMessage), func() { r.Skip(codec.AnyType) }) },
		eachItem(func(r *codec.Reader) { codec.NumberText(r, new(json.Number), nil) }),
	} {
		assert.Equal(t, shown, decoded(came, wire.Options{Rewrite: wire.Canonical}, read).JSON)
	}
}

func TestCanonicalFloatsAreThoseOfEncodingJSON(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 1000 {
		came := fmt.Sprintf("%d.%de%d", random.Int64()>>random.IntN(64)-5, random.Uint64()>>random.IntN(64), random.IntN(45)-30)
		var wide float64
		var narrow float32
		for value, read := range map[any]valueReader{&wide: asFloat, &narrow: asFloat32} {
			require.NoError(t, json.Unmarshal([]byte(came), value))
			want, err := json.Marshal(value)
			require.NoError(t, err)
			require.Equal(t, string(want), canonical(t, came, read))
		}
		canonical(t, came, asAny)
		canonical(t, "["+came+"]", uniqueValues(asAny))
	}
}

func TestDefaultsAreCanonicalAndBounded(t *testing.T) {
	rules := codec.ObjectRules{Properties: []codec.Property{{Name: "n", Default: "1.0e2"}}}
	read := eachItem(func(r *codec.Reader) { r.Object(&rules, func(string) { asFloat(r) }) })
	options := wire.Options{Rewrite: wire.WithDefaults, MaxDecodedBytes: 100}
	assert.Equal(t, `[{"n":100},{"n":100}]`, decoded(`[{},{"n":null}]`, options, read).JSON)
	assert.NotEmpty(t, decoded(listOf(`{"n":1}`, 100), options, read).JSON, "only defaults count")
	assert.Empty(t, decoded(listOf(`{}`, 100), options, read).JSON)
}
