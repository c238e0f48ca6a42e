package compat

import (
	"encoding/binary"
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func encodeUTF16(text string, order binary.AppendByteOrder) string {
	var out []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		out = order.AppendUint16(out, unit)
	}
	return string(out)
}

func TestParseTolerates(t *testing.T) {
	const plain = "[\n{\"name\":\"t\",\"description\":\"订单 📦\",\"inputSchema\":{}}\n]\n"
	crlf := strings.ReplaceAll(plain, "\n", "\r\n")
	for name, text := range map[string]string{
		"CRLF":               crlf,
		"byte-order mark":    "\uFEFF" + plain,
		"UTF-16LE":           encodeUTF16(crlf, binary.LittleEndian),
		"UTF-16BE":           encodeUTF16(crlf, binary.BigEndian),
		"unknown fields":     strings.Replace(plain, "{", `{"execution":{"a":1},"parameters":1,`, 1),
		"bare result":        `{"nextCursor":null,"tools":` + plain + `}`,
		"JSON-RPC reply":     `{"jsonrpc":"2.0","id":1,"result":{"tools":` + plain + `}}`,
		"server-sent events": "id: 0\r\ndata:\r\n\r\ndata: {\"method\":\"ping\"}\r\n\r\nevent: message\r\ndata: {\"result\":{\"tools\":" + strings.ReplaceAll(crlf, "\n", "\ndata: ") + "}}\r\n\r\n",
		"null output schema": strings.Replace(plain, "{", `{"outputSchema":null,`, 1),
	} {
		t.Run(name, func(t *testing.T) {
			assert.Empty(t, Compare(mustParse(t, text), mustParse(t, plain), nil))
		})
	}
	assert.Empty(t, mustParse(t, "[]"))
}

func TestParseRefuses(t *testing.T) {
	input := func(schema string) string { return `[{"name":"t","inputSchema":` + schema + `}]` }
	doubling := `"T0":{}`
	for i := 1; i <= 40; i++ {
		below := ref(fmt.Sprint("T", i-1))
		doubling += fmt.Sprintf(`,"T%d":%s`, i, anyOf(with(below, `"minimum":1`), with(below, `"maximum":2`)))
	}
	for _, test := range []struct{ text, want string }{
		{"", "the file is empty"},
		{"\uFEFF \r\n", "the file is empty"},
		{"\xFF\xFE", "the file is empty"},
		{"\xFF\xFE[\x00]", "UTF-16 that is cut off"},
		{"[\x00]\x00", "neither UTF-8 nor UTF-16"},
		{"[\"\xE9\"]", "neither UTF-8 nor UTF-16"},
		{"[\n<<<<<<< HEAD\n]", "invalid JSON on line 2"},
		{`[{"name":`, "invalid JSON"},
		{`[] []`, "invalid JSON"},
		{`{"items":[]}`, "holds a JSON object, not an array"},
		{`{"tools":[],"nextCursor":"2"}`, "one page of a longer list"},
		{`{"jsonrpc":"2.0","id":1,"result":{"tools":[],"nextCursor":"2"}}`, "one page of a longer list"},
		{`{"jsonrpc":"2.0","id":1,"error":{"code":-32601,"message":"no such method"}}`, "no such method"},
		{`null`, "holds a JSON null, not an array"},
		{`[1]`, "entry 1 is not a tool definition"},
		{`[{"name":1,"inputSchema":{}}]`, "it has no name"},
		{`[{"name":"t"}]`, `tool "t" has no inputSchema`},
		{input(`"{}"`), `tool "t" has no inputSchema`},
		{`[{"name":"t","inputSchema":{}},{"name":"t","inputSchema":{}}]`, `tool "t" is defined twice`},
		{`[{"name":"t","input_schema":{}}]`, "in the anthropic format"},
		{`[{"type":"function","function":{"name":"t","parameters":{}}}]`, "in the openai format"},
		{`[{"type":"function","name":"t","parameters":{}}]`, "in the responses format"},
		{`[{"name":"t","parametersJsonSchema":{}}]`, "in the gemini format"},
		{input(object("a", ref("Gone"))), `tool "t": inputSchema: $ref "#/$defs/Gone" leads nowhere`},
		{input(`{"$ref":"#"}`), "leads back to itself"},
		{input(object("a", `1`)), "1 is not a schema"},
		{input(`{"maximum":"10"}`), `maximum cannot be "10"`},
		{input(`{"multipleOf":0}`), "multipleOf cannot be 0"},
		{input(`{"type":"int"}`), `type cannot be "int"`},
		{input(with(ref("T40"), `"$defs":{`+doubling+`}`)), "a union has more than"},
		{`[{"name":"t","inputSchema":{},"outputSchema":[]}]`, `tool "t": outputSchema: [] is not a schema`},
	} {
		t.Run(test.want, func(t *testing.T) {
			_, err := Parse([]byte(test.text))
			require.ErrorContains(t, err, test.want)
		})
	}
}

// No baseline makes diff panic, and none differs from itself.
func FuzzParse(f *testing.F) {
	f.Add(`[{"name":"t","inputSchema":{"properties":{"a":{"$ref":"#"}}}}]`)
	f.Add(`data: {"result":{"tools":[{"name":"t","inputSchema":{}}]}}`)
	f.Add(`{"toolgenLock":1,"facts":[["t","scope","s"],["t input","inject",["a","f"]],["t input.b|c","goType","any"],` +
		`["t input.b","nullable",true],["t input.b","default",1],["t input#D[]","$ref","#/$defs/D"],["t output{key}","value","v"]]}`)
	f.Fuzz(func(t *testing.T, text string) {
		base, err := Parse([]byte(text))
		if err != nil {
			return
		}
		for _, change := range Compare(base.Tools, mustParse(t, text), nil) {
			assert.False(t, change.Breaking, change.Message)
		}
	})
}
