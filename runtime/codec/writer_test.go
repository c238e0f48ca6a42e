package codec_test

import (
	"encoding/json"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// written returns the JSON that write writes, or else its fault.
func written(t *testing.T, write func(*codec.Writer)) string {
	t.Helper()
	var out wire.Output
	err := codec.Encode(&out, nil, func(w *codec.Writer) error { write(w); return nil })
	require.NoError(t, err)
	if out.Fault != nil {
		require.Nil(t, out.JSON)
		return out.Fault.Message
	}
	return string(out.JSON)
}

// For invalid UTF-8, encoding/json writes the replacement character: escaped until Go 1.26, and then as it is.
var replacements = strings.NewReplacer("\ufffd", `\ufffd`)

func writesAsEncodingJSON(t *testing.T, value any, write func(*codec.Writer)) {
	t.Helper()
	var want strings.Builder
	encoder := json.NewEncoder(&want)
	encoder.SetEscapeHTML(false)
	require.NoError(t, encoder.Encode(value))
	require.Equal(t, replacements.Replace(want.String()), replacements.Replace(written(t, write))+"\n")
}

// The writer has its own ways with short numbers and plain strings; these values lie on and around their edges.
func TestScalarsAreWrittenAsEncodingJSONWould(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	same := func(value any, write func(*codec.Writer)) { writesAsEncodingJSON(t, value, write) }
	for range 20_000 {
		limit := int64(math.Pow10(random.IntN(19)))
		for _, n := range []int64{random.Int64N(limit), -random.Int64N(limit), limit - 1, limit, math.MinInt64} {
			same(n, func(w *codec.Writer) { w.Int(n) })
			f := float64(n) / math.Pow10(random.IntN(12))
			for _, f := range []float64{f, -f, math.Nextafter(f, 1e9)} {
				same(f, func(w *codec.Writer) { w.Float64(f) })
			}
		}
		text := []byte(strings.Repeat("a!#[]", 8)[:random.IntN(40)])
		if len(text) > 0 && random.IntN(4) > 0 {
			text[random.IntN(len(text))] = byte(random.IntN(256))
		}
		same(string(text), func(w *codec.Writer) { w.String(string(text)) })
	}
}

func TestDateKeepsItsOwnZone(t *testing.T) {
	late := time.Date(2026, 1, 31, 23, 0, 0, 0, time.FixedZone("", -5*3600))
	assert.Equal(t, `"2026-01-31"`, written(t, func(w *codec.Writer) { w.Date(late) }))
}

func TestTagStartsOnlyTheNextObject(t *testing.T) {
	assert.Equal(t, `{"kind":"a","inner":{}}`, written(t, func(w *codec.Writer) {
		w.Tag(`"kind":"a"`)
		w.BeginObject()
		w.Key(`"inner":`)
		w.BeginObject()
		w.EndObject()
		w.EndObject()
	}))
}

func TestValuesHoldToTheirDeclaredTypes(t *testing.T) {
	raw := func(text string, types codec.Types) string {
		return written(t, func(w *codec.Writer) { w.JSON(json.RawMessage(text), types) })
	}
	assert.Equal(t, `5.0`, raw(` 5.0`, codec.TypeInteger))
	assert.Contains(t, raw(`5.5`, codec.TypeInteger), "declared an integer")
	assert.Contains(t, raw(`[]`, codec.TypeObject), "declared an object")
	assert.Contains(t, written(t, func(w *codec.Writer) { w.Any("a", codec.TypeNumber, nil) }), "declared a number")
	assert.Equal(t, `"7"`, written(t, func(w *codec.Writer) { w.JSON(big.NewInt(7), codec.TypeString) }))
}

func TestKeysOfTheSameText(t *testing.T) {
	assert.Contains(t, written(t, func(w *codec.Writer) {
		codec.WriteKeyedMap(w, map[int]bool{1: true, 2: true}, func(*int) { w.String("same") }, func(v *bool) { w.Bool(*v) })
	}), "two keys")
}

func TestAResultOutlivesThePooledBuffer(t *testing.T) {
	var first wire.Output
	err := codec.Encode(&first, nil, func(w *codec.Writer) error { w.Int(111); return nil })
	require.NoError(t, err)
	assert.Contains(t, written(t, func(w *codec.Writer) { w.Int(222); w.NoVariant() }), "union")
	assert.Equal(t, "333", written(t, func(w *codec.Writer) { w.Int(333) }))
	assert.Equal(t, "111", string(first.JSON))
}
