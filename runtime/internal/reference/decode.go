// Package reference is a slow, plain JSON decoder and schema validator for the
// runtime's tests to compare with. It shares no code with package codec.
package reference

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"math/big"
	"regexp"
	"strings"
	"unicode/utf8"
)

// Decode reads one JSON value as encoding/json does, with numbers as json.Number.
// It also refuses a repeated key, invalid UTF-8, half a surrogate pair, and more than maxDepth levels.
func Decode(data []byte, maxDepth int) (any, error) {
	switch {
	case !json.Valid(data):
		return nil, errors.New("not JSON")
	case !utf8.Valid(data):
		return nil, errors.New("not UTF-8")
	case halfSurrogate(data):
		return nil, errors.New("half a surrogate pair")
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	return decode(decoder, maxDepth)
}

// escapes matches a whole pair where there is one, so that its group catches only halves.
var escapes = regexp.MustCompile(`\\u[dD][89abAB]..\\u[dD][c-fC-F]..|(\\u[dD][89a-fA-F]..)|\\.`)

func halfSurrogate(data []byte) bool {
	for _, match := range escapes.FindAllSubmatch(data, -1) {
		if match[1] != nil {
			return true
		}
	}
	return false
}

func decode(decoder *json.Decoder, room int) (any, error) {
	token, err := decoder.Token()
	opener, nests := token.(json.Delim)
	if err != nil || !nests {
		return token, err
	}
	if room == 0 {
		return nil, errors.New("too deep")
	}
	items := []any{}
	for decoder.More() {
		item, err := decode(decoder, room-1)
		if err != nil {
			return nil, err
		}
		items = append(items, item)
	}
	if _, err := decoder.Token(); err != nil || opener == '[' {
		return items, err
	}
	members := map[string]any{}
	for i := 0; i < len(items); i += 2 {
		members[items[i].(string)] = items[i+1]
	}
	if 2*len(members) < len(items) {
		return nil, errors.New("repeated key")
	}
	return members, nil
}

// Normalize returns the same text for all the spellings of a valid JSON value.
func Normalize(data []byte) []byte {
	value, _ := Decode(data, len(data))
	normal, _ := json.Marshal(withNormalNumbers(value))
	return normal
}

func withNormalNumbers(value any) any {
	switch value := value.(type) {
	case json.Number:
		// In binary, since a huge exponent would take minutes to write in decimal.
		if n, _, err := big.ParseFloat(value.String(), 10, 1<<14, big.ToNearestEven); err == nil {
			return map[string]string{"number": n.SetPrec(1<<13).Text('p', 0)}
		}
	case []any:
		for i := range value {
			value[i] = withNormalNumbers(value[i])
		}
	case map[string]any:
		for key := range value {
			value[key] = withNormalNumbers(value[key])
		}
	}
	return value
}

// CutOff reports whether text is a run of JSON values of which the last lacks its end.
func CutOff(text string) bool {
	decoder := json.NewDecoder(strings.NewReader(text))
	for {
		if err := decoder.Decode(new(json.RawMessage)); err != nil {
			return errors.Is(err, io.ErrUnexpectedEOF)
		}
	}
}
