package codec_test

import (
	"encoding/json"
	"math/big"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
	"github.com/toolgen/toolgen/runtime/internal/reference"
)

const fuzzDepth = 12

var documents = []string{
	`{"a":[1,-0,0.5,1e2,-1.5E-3,true,false,null],"b":{"":{}},"c":[]}`,
	` "plain, and longer than two words" `,
	`"\"\\\/\b\f\n\r\t\u0000\u00e9\ud83d\ude00 é😀, and more after them"`,
	`["\ud83d","\ude00","\ud83d\u0041","\\ud83d"]`,
	"\"\xff\"", "\"\xed\xa0\x80\"", "\"a\tb\"", "\"\x7f\"", "\ufeff1",
	`{"a":1,"\u0061":2}`, `{"a":1,"b":1,"c":1,"d":1,"e":1,"f":1,"g":1,"h":1,"i":1,"j":1,"i":1}`,
	`[9007199254740992,9007199254740993,-9223372036854775807,18446744073709551615,0.1234567890123456789]`,
	`18446744073709551617`, `1e400`, `1e-400`, `[01]`, `[1.]`, `[-]`, `[1,]`, `{"a":1,}`, `{} {}`, `nul`, `truex`,
	strings.Repeat("[", fuzzDepth) + strings.Repeat("]", fuzzDepth),
	strings.Repeat("[", fuzzDepth+1) + strings.Repeat("]", fuzzDepth+1),
}

// FuzzReader holds both ways of reading any value to a strict reference decoder.
func FuzzReader(f *testing.F) {
	for _, document := range documents {
		f.Add(document)
	}
	f.Fuzz(func(t *testing.T, input string) {
		if bare := strings.Trim(input, " \t\r\n"); bare == "" || bare == "null" {
			t.Skip("read as an empty object")
		}
		options := wire.Options{MaxDepth: fuzzDepth}
		want, err := reference.Decode([]byte(input), fuzzDepth)
		report := codec.Decode(input, options, func(r *codec.Reader) { r.Skip(codec.AnyType) })
		require.Equal(t, err == nil, report == nil, "%q: the reference says %v, the reader %v", input, err, report)

		want, fits := withGoNumbers(want)
		var got any
		report = codec.Decode(input, options, func(r *codec.Reader) { got = r.Any(codec.AnyType) })
		require.Equal(t, err == nil && fits, report == nil, "%q: %v", input, report)
		if report == nil {
			require.Equal(t, want, got, "%q", input)
		}
	})
}

// withGoNumbers replaces each json.Number with what an any holds, and reports whether all fit.
func withGoNumbers(value any) (_ any, fits bool) {
	switch value := value.(type) {
	case json.Number:
		rounded, err := strconv.ParseFloat(value.String(), 64)
		whole, plain := new(big.Int).SetString(value.String(), 10)
		switch {
		case err != nil || !plain || new(big.Float).SetInt(whole).Cmp(big.NewFloat(rounded)) == 0:
			return rounded, err == nil
		case whole.IsInt64():
			return whole.Int64(), true
		}
		return whole.Uint64(), whole.IsUint64()
	case []any:
		for i := range value {
			if value[i], fits = withGoNumbers(value[i]); !fits {
				return nil, false
			}
		}
	case map[string]any:
		for key := range value {
			if value[key], fits = withGoNumbers(value[key]); !fits {
				return nil, false
			}
		}
	}
	return value, true
}
