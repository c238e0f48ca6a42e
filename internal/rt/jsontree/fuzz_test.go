package jsontree_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

func FuzzAgreesWithEncodingJSON(f *testing.F) {
	for _, seed := range []string{
		`{"a":[1,-0.5e+3,true,false,null,{}],"a":""}`, " [ 1 , 2 ] ", "01", "-", "1.", "1e", "tru", `{"a":1,}`, "\x00",
		`"\ud83d\uDE00 \ud83d \ude00\ud83d\u0041 \/\b\f\n\r\t\"\\"`, `"\ud83d\u12"`, `"\x"`, `"\`, "\"\xff\xc3\"", "\"\x01\x7f<\u2028\u2029\"",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var quoted strings.Builder
		encoder := json.NewEncoder(&quoted)
		encoder.SetEscapeHTML(false)
		require.NoError(t, encoder.Encode(text))
		// Releases of Go differ in whether they escape the U+FFFD that replaces a broken byte.
		unescaped := strings.NewReplacer(`\\`, `\\`, `\ufffd`, "\ufffd").Replace
		require.Equal(t, unescaped(quoted.String()), unescaped(jsontree.NewString(text).String())+"\n")

		v, err := jsontree.Parse(text)
		require.Equal(t, json.Valid([]byte(text)), err == nil, "%v", err)
		if err == nil {
			require.Equal(t, tokens(text), tokens(v.String()))
		}
	})
}

func tokens(text string) (all []json.Token) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		all = append(all, token)
	}
	return all
}
