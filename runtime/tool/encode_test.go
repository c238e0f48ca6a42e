package tool_test

import (
	"encoding/json"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

// standard is encoding/json without HTML escaping.
func standard(t *testing.T, value any) string {
	t.Helper()
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	require.NoError(t, encoder.Encode(value))
	return strings.TrimSuffix(b.String(), "\n")
}

func TestRecordsEncodeAsEncodingJSON(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "long plain run", `"`, `\`, "\n", "\b", "\f", "\x00", "\x1f", "\x7f", "<&>", "é", "😀", "\u2028", "\u2029", "\ufffd", "\xff", "\xe2\x80", "\xed\xa0\x80"}
	edges := []float64{0, math.Copysign(0, -1), 1, 0.1, 1e-6, 9.99e-7, 1e-7, 1e-10, 1e20, 1e21, -1e21, 1 << 53, math.MaxFloat32, math.SmallestNonzeroFloat64}
	escape := strings.NewReplacer("\ufffd", `\ufffd`).Replace // Go 1.27 no longer escapes what replaces invalid UTF-8.
	record := &testtools.Record{}
	d := returning(record)
	for i := range 3000 {
		var text strings.Builder
		for range random.IntN(8) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		*record = testtools.Record{
			Text: text.String(), Big: random.Uint64(), Quoted: -random.Int64(), Bytes: []byte(text.String()),
			Wide: random.NormFloat64() * math.Pow(10, float64(random.IntN(80)-40)), Narrow: float32(random.NormFloat64() * math.Pow(10, float64(random.IntN(60)-30))),
			When: time.Unix(random.Int64N(1<<33), random.Int64N(1e9)).In(time.FixedZone("", 900*(random.IntN(96)-48))),
			Raw:  json.RawMessage(` {"a b": [1, "\" , ]"]} `), List: []int{i}, ByID: map[int]string{-1: "", 9: "", 10: text.String()},
		}
		if i < len(edges) {
			record.Wide, record.Narrow = edges[i], float32(edges[i])
		}
		require.Equal(t, escape(standard(t, record)), escape(string(d.Dispatch(ada, call("typed", "")).JSON())))
	}
}

func TestNilSlicesAndMapsAreEmpty(t *testing.T) {
	assert.Contains(t, returning(&testtools.Record{}).Dispatch(ada, call("typed", "")).Text(), `"list":[],"by_id":{}`)
	assert.Equal(t, `[[],{}]`, returning([]any{[]string(nil), map[string]any(nil)}).Dispatch(ada, call("untyped", "")).Text())
	assert.Equal(t, `null`, returning(nil).Dispatch(ada, call("typed", "")).Text())
}

func TestAnyEncodesAsEncodingJSON(t *testing.T) {
	record := testtools.Record{List: []int{}, ByID: map[int]string{}}
	for _, value := range []any{
		true, int8(-1), uint64(math.MaxUint64), float32(0.1), new("a"), (*int)(nil), []byte("a"), time.Unix(0, 0).UTC(),
		json.Number("1e400"), json.RawMessage(`[1, 2]`), json.RawMessage(nil), big.NewInt(7), (*big.Int)(nil), (*nullable)(nil),
		[]any{1, nil, map[string]any{"b": 1.5, "a": []string{"x"}, "é\n": nil}},
		[][]float64{{1}}, []map[string]any{{"a": 1}}, map[string][]string{"a": {"b"}},
		record, &record, []*testtools.Record{&record, nil}, map[string]testtools.Record{"a": record},
	} {
		result := returning(value).Dispatch(ada, call("untyped", ""))
		assert.Equal(t, standard(t, value), string(result.JSON()), "%T: %s", value, result.Text())
	}
}

// nullable has a method that a nil pointer cannot call.
type nullable struct{}

func (nullable) MarshalJSON() ([]byte, error) { return []byte("1"), nil }

func TestFallback(t *testing.T) {
	value := []any{struct{ A int }{1}}
	result := returning(value).Dispatch(ada, call("untyped", ""))
	requireKind(t, tool.KindFailed, result)
	assert.Regexp(t, `concrete type.*Fallback\(json.Marshal\)`, result.Text())
	assert.False(t, result.Err.MayHaveTakenEffect)

	assert.Equal(t, `[{"A":1}]`, returning(value, tool.Fallback(json.Marshal)).Dispatch(ada, call("untyped", "")).Text())

	secret := errors.New("secret")
	result = returning(value, tool.MaskErrors(), tool.Fallback(func(any) ([]byte, error) { return nil, secret })).Dispatch(ada, call("untyped", ""))
	assert.ErrorIs(t, result.Err, secret)
	assert.NotContains(t, result.Text(), "secret")
}

func TestResultsThatCannotBeEncoded(t *testing.T) {
	ring := &testtools.Record{}
	ring.Next, ring.Any = ring, ring
	list := []any{nil, nil}
	list[0], list[1] = list, list
	var self any
	self = &self
	for name, c := range map[string]struct {
		record *testtools.Record
		says   string
	}{
		"NaN":             {&testtools.Record{Wide: math.NaN()}, "NaN"},
		"infinity":        {&testtools.Record{Narrow: float32(math.Inf(-1))}, "-Inf"},
		"year":            {&testtools.Record{When: time.Date(10000, 1, 1, 0, 0, 0, 0, time.UTC)}, "RFC 3339"},
		"raw JSON":        {&testtools.Record{Raw: json.RawMessage(`1,2`)}, "not valid"},
		"number":          {&testtools.Record{Any: json.Number("0x1")}, "not valid"},
		"MarshalText":     {&testtools.Record{Traps: &testtools.Traps{Text: &testtools.TextTrap{Word: "error"}}}, "secret cause"},
		"MarshalJSON":     {&testtools.Record{Traps: &testtools.Traps{JSON: &testtools.JSONTrap{}}}, "not valid"},
		"struct cycle":    {ring, "cycle"},
		"slice cycle":     {&testtools.Record{Any: list}, "cycle"},
		"interface cycle": {&testtools.Record{Any: self}, "cycle"},
	} {
		t.Run(name, func(t *testing.T) {
			result := returning(c.record).Dispatch(ada, call("typed", ""))
			requireKind(t, tool.KindFailed, result)
			assert.Contains(t, result.Text(), c.says)
			assert.True(t, result.Err.MayHaveTakenEffect)
		})
	}
}

func TestACycleThroughAWideMapStopsEarly(t *testing.T) {
	wide := map[string]any{}
	for i := range 2000 {
		wide[strconv.Itoa(i)] = wide
	}
	var result tool.Result
	bytes := allocatedBy(func() { result = returning(wide).Dispatch(ada, call("untyped", "")) })
	assert.Contains(t, result.Text(), "cycle")
	assert.Less(t, bytes, 64<<20)
}
