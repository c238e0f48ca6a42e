package codec_test

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

func TestReserveCountsWhatAnObjectCannotGuess(t *testing.T) {
	read := eachItem(func(r *codec.Reader) {
		codec.Reserve(r, new([1000]byte))
		r.Object(&codec.ObjectRules{Properties: []codec.Property{{Name: "a"}}}, nil)
	})
	options := wire.Options{MaxDecodedBytes: 10_000}
	assert.Empty(t, decoded(listOf(`{}`, 10), options, read).Problems)
	assert.Contains(t, messages(decoded(listOf(`{}`, 11), options, read).Problems), "too large")
}

func TestReadingStopsSoonAfterTheContextEnds(t *testing.T) {
	variants := []codec.Variant{{Name: "word", Types: codec.TypeString}, {Name: "list", Types: codec.TypeArray}}
	for name, c := range map[string]struct {
		input string
		item  func(*codec.Reader)
		most  int
	}{
		"numbers":      {listOf("1", 10_000), func(r *codec.Reader) { asInt(r) }, 260},
		"unmarshalers": {listOf("1", 10_000), func(r *codec.Reader) { r.JSON(new(json.RawMessage), func() { asInt(r) }) }, 1},
		"long strings": {listOf(strconv.Quote(strings.Repeat("a", 10_000)), 10), func(r *codec.Reader) { asString(r) }, 1},
		"a union's trial": {listOf(strconv.Quote(listOf("1", 1000)), 10), func(r *codec.Reader) {
			r.Union(variants, func(name string) {
				if name == "word" {
					r.String(&codec.StringRules{Enum: []string{"all"}})
				} else {
					r.Skip(codec.TypeArray)
				}
			})
		}, 1},
	} {
		done, items := make(chan struct{}), 0
		close(done)
		report := decoded(c.input, wire.Options{Done: done}, eachItem(func(r *codec.Reader) { items++; c.item(r) }))
		assert.True(t, report.Canceled, name)
		assert.Len(t, report.Problems, 1, name)
		assert.LessOrEqual(t, items, c.most, name)
	}
}

func TestAPanicPassesThroughDecode(t *testing.T) {
	assert.PanicsWithValue(t, "own", func() { problemsOf(`1`, func(*codec.Reader) { panic("own") }) })
}

func TestLongEscapedStringsDoNotShareMemory(t *testing.T) {
	want := []string{"\n", strings.Repeat(`a"b\`, 300_000), "\t", strings.Repeat(`\c"d`, 300_000), `\`}
	input, err := json.Marshal(want)
	require.NoError(t, err)
	var got []string
	require.Empty(t, problemsOf(string(input), eachItem(func(r *codec.Reader) { got = append(got, r.String(nil)) })))
	assert.True(t, assert.ObjectsAreEqual(want, got))
}

type text []byte

func (t text) MarshalText() ([]byte, error) { return t, nil }

func noEncoder(*codec.Writer, any) bool { return false }

// shared returns a value of 2^levels leaves that takes little memory.
func shared(levels int, leaf any) any {
	for range levels {
		leaf = []any{leaf, leaf}
	}
	return leaf
}

func TestWritingStopsAtTheLimit(t *testing.T) {
	const limit = 1 << 20
	long := strings.Repeat("a", limit/2)
	escaped, bytes, raw, digits := strings.Repeat("\x00", limit-10), []byte(long), json.RawMessage(strconv.Quote(long)), strings.Repeat("1", limit/2)
	for name, value := range map[string]func(*codec.Writer){
		"shared nodes":      func(w *codec.Writer) { w.Any(shared(40, nil), codec.AnyType, noEncoder) },
		"deep shared nodes": func(w *codec.Writer) { w.Any(shared(500, 1), codec.AnyType, noEncoder) },
		"strings":           func(w *codec.Writer) { w.String(long) },
		"escapes":           func(w *codec.Writer) { w.String(escaped) },
		"keys":              func(w *codec.Writer) { codec.WriteMap(w, map[string]int{escaped: 1}, func(*int) { w.Null() }) },
		"converted keys": func(w *codec.Writer) {
			codec.WriteKeyedMap(w, map[int]int{1: 1, 2: 2, 3: 3}, func(*int) { w.String(long) }, func(*int) { w.Null() })
		},
		"base64":      func(w *codec.Writer) { codec.WriteBytes(w, bytes) },
		"number":      func(w *codec.Writer) { w.Number(digits) },
		"MarshalText": func(w *codec.Writer) { w.Text(text(bytes)) },
		"MarshalJSON": func(w *codec.Writer) { w.JSON(raw, codec.AnyType) },
		"Fallback":    func(w *codec.Writer) { w.Any(struct{}{}, codec.AnyType, noEncoder) },
	} {
		out := wire.Output{MaxBytes: limit}
		allocated := allocatedBy(func() {
			_ = codec.Encode(&out, func(any) ([]byte, error) { return raw, nil }, func(w *codec.Writer) error {
				w.BeginObject()
				for range 100 { // as for the fields of one struct, with no container between them
					w.Key(`"k":`)
					value(w)
				}
				w.EndObject()
				return nil
			})
		})
		require.NotNil(t, out.Fault, name)
		assert.Contains(t, out.Fault.Message, "too large", name)
		assert.Less(t, allocated, 10*limit, name)
	}
}

func TestAResultOfExactlyTheLimitIsWritten(t *testing.T) {
	for _, value := range []any{1, "a", strings.Repeat("é\n😀\xff", 20_000), map[string]any{"a": shared(14, 0)}, make([]byte, 50_000), json.Number("12")} {
		standard, err := json.Marshal(value)
		require.NoError(t, err)
		want := replacements.Replace(string(standard))
		for limit, fits := range map[int]bool{len(want): true, len(want) - 1: len(want) == 1} { // 0 means no limit
			out := wire.Output{MaxBytes: limit}
			require.NoError(t, codec.Encode(&out, nil, func(w *codec.Writer) error { w.Any(value, codec.AnyType, noEncoder); return nil }))
			assert.Equal(t, fits, out.Fault == nil, "%T in %d bytes", value, limit)
			assert.Equal(t, fits, want == string(out.JSON), "%T in %d bytes", value, limit)
		}
	}
}

func TestWritingStopsSoonAfterTheContextEnds(t *testing.T) {
	done, items := make(chan struct{}), 0
	close(done)
	out := wire.Output{Done: done}
	require.NoError(t, codec.Encode(&out, nil, func(w *codec.Writer) error {
		w.Array(1_000_000, func(int) { items++; w.Null() })
		return nil
	}))
	assert.NotNil(t, out.Fault)
	assert.Less(t, items, 10_000)
}
