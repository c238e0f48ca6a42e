package codec

import (
	"encoding"
	"encoding/base64"
	"maps"
	"slices"
	"time"
	"unsafe"

	"github.com/toolgen/toolgen/internal/rt/decimal"
	"github.com/toolgen/toolgen/internal/wire"
)

// Time writes an RFC 3339 date-time.
func (w *Writer) Time(v time.Time) {
	buf, err := v.AppendText(append(w.buf, '"'))
	if err != nil {
		w.fail("it holds a time that RFC 3339 cannot represent", nil)
		return
	}
	w.buf = buf
	w.buf = append(w.buf, '"', ',')
}

// Date writes the date of v, in v's own zone.
func (w *Writer) Date(v time.Time) {
	year, month, day := v.Date()
	start := len(w.buf)
	if w.Time(time.Date(year, month, day, 0, 0, 0, 0, time.UTC)); w.fault == nil {
		w.buf = append(w.buf[:start+len(`"`+time.DateOnly)], '"', ',')
	}
}

// Number writes a json.Number.
func (w *Writer) Number(v string) {
	if v == "" {
		v = "0"
	}
	if _, ok := decimal.Parse(v); !ok {
		w.fail("it holds a number that is not valid JSON", nil)
	}
	if w.fits(len(v)) {
		w.buf = append(append(w.buf, v...), ',')
	}
}

// WriteBytes writes base64.
func WriteBytes[S ~[]E, E ~byte](w *Writer, v S) {
	if !w.fits(base64.StdEncoding.EncodedLen(len(v))) {
		return
	}
	w.buf = append(base64.StdEncoding.AppendEncode(append(w.buf, '"'), recast[byte]([]E(v))), '"', ',')
}

const valueFailed = "one of its values failed to encode"

// Text writes a string through v's MarshalText.
func (w *Writer) Text(v encoding.TextMarshaler) {
	if !w.check() {
		return
	}
	text, err := v.MarshalText()
	if err != nil {
		w.fail(valueFailed, err)
	}
	w.String(string(text))
}

type jsonMarshaler interface{ MarshalJSON() ([]byte, error) }

// JSON writes what v's MarshalJSON returns, which must be null or of one of the types.
func (w *Writer) JSON(v jsonMarshaler, types Types) {
	if !w.check() {
		return
	}
	data, err := v.MarshalJSON()
	if asText, ok := v.(encoding.TextMarshaler); ok && types == TypeString && err == nil && !isStringOrNull(data) {
		// A type with both methods is declared a string, yet its JSON may be something else, as with big.Int.
		w.Text(asText)
		return
	}
	w.raw(data, err, types|TypeNull)
}

// isStringOrNull goes by the first character. It is true of empty JSON, which is refused later.
func isStringOrNull(data []byte) bool {
	for _, c := range data {
		if !isSpace(c) {
			return c == '"' || c == 'n'
		}
	}
	return true
}

// Raw writes JSON that a tool has encoded for itself.
func (w *Writer) Raw(data []byte) { w.raw(data, nil, AnyType) }

func (w *Writer) raw(data []byte, err error, types Types) {
	if err != nil {
		w.fail(valueFailed, err)
		return
	}
	r := newReader(unsafe.String(unsafe.SliceData(data), len(data)), &wire.Options{MaxDepth: maxResultDepth})
	r.skip(lax)
	if r.broken || !r.atEnd() {
		w.fail("it holds raw JSON that is not valid", nil)
	} else if w.proceeds() {
		start := len(w.buf)
		w.grow(len(data) + len(","))
		w.buf = append(appendTidy(w.buf, r.data), ',')
		w.checkTypes(start, types)
	}
	r.release()
}

// checkTypes holds the value written from start to its declared types, which the output schema promises.
func (w *Writer) checkTypes(start int, types Types) {
	if types == AnyType || w.fault != nil {
		return
	}
	value := w.buf[start : len(w.buf)-1]
	if !startsNumber(value[0]) {
		value = value[:1]
	}
	if !types.holds(string(value)) {
		w.fail("it holds a value that is declared "+types.describe()+", and is not", nil)
	}
}

// WriteMap writes a map with string keys, sorted.
func WriteMap[M ~map[K]V, K ~string, V any](w *Writer, m M, write func(*V)) {
	if !w.beginMap(len(m)) {
		return
	}
	keys := slices.AppendSeq(make([]K, 0, len(m)), maps.Keys(m))
	slices.Sort(keys)
	var value V
	for i := 0; i < len(keys) && w.mapKey(string(keys[i])); i++ {
		value = m[keys[i]]
		write(&value)
	}
	w.endMap(len(keys))
}

func (w *Writer) beginMap(entries int) bool {
	if !w.fitsEntries(entries) || !w.begin('{') {
		return false
	}
	w.keys += entries
	return true
}

// mapKey writes a key, and reports whether to go on.
func (w *Writer) mapKey(key string) bool {
	if w.String(key); !w.proceeds() {
		return false
	}
	w.buf[len(w.buf)-1] = ':'
	return true
}

func (w *Writer) endMap(entries int) {
	w.keys -= entries
	w.end('}')
}

// WriteKeyedMap writes a map whose keys are the strings that writeKey writes, sorted.
func WriteKeyedMap[M ~map[K]V, K comparable, V any](w *Writer, m M, writeKey func(*K), write func(*V)) {
	if !w.fitsEntries(len(m)) {
		return
	}
	byText := make(map[string]V, len(m))
	start, size := len(w.buf), 0
	for key, value := range m {
		writeKey(&key)
		if !w.fits(size) || !w.check() {
			return
		}
		size += len(w.buf) - start
		if text := w.buf[start : len(w.buf)-1]; startsNumber(text[0]) { // A protobuf enum's value that has no name.
			byText[string(text)] = value
		} else {
			byText[Unquote(text)] = value
		}
		w.buf = w.buf[:start]
	}
	if len(byText) < len(m) {
		w.fail("it holds a map with two keys of the same text", nil)
	}
	WriteMap(w, byText, write)
}

// Unquote returns the content of a well-formed JSON string.
func Unquote(json []byte) string {
	r := newReader(string(json), &wire.Options{})
	defer r.release()
	return r.text()
}
