package schema

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/invopop/jsonschema"

	"github.com/toolgen/toolgen/internal/gen/keyword"
)

// keywordOrder is the order in which keywords are written: the one in which a person reads a schema best.
var keywordOrder = slices.Concat(
	strings.Fields("$ref type description anyOf enum format contentEncoding"), namesOf(keyword.Strings, keyword.Numbers),
	strings.Fields("items"), namesOf(keyword.Arrays),
	strings.Fields("properties required propertyNames additionalProperties"), namesOf(keyword.Objects),
	strings.Fields("default examples $defs"),
)

func namesOf(families ...keyword.Family) (names []string) {
	for _, k := range keyword.Of(families...) {
		if k != keyword.Format { // It has its own place, before contentEncoding.
			names = append(names, k.Name)
		}
	}
	return names
}

// fieldIndex finds a keyword's field in jsonschema.Schema by its json tag, so that a new keyword needs only its row.
var fieldIndex = func() map[string][]int {
	index := map[string][]int{}
	for field := range reflect.TypeFor[jsonschema.Schema]().Fields() {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		index[name] = field.Index
	}
	return index
}()

func fieldOf(s *jsonschema.Schema, keyword string) reflect.Value {
	return reflect.ValueOf(s).Elem().FieldByIndex(fieldIndex[keyword])
}

// setKeyword gives a schema a keyword's value, as model.Rules holds it.
func setKeyword(s *jsonschema.Schema, k *keyword.Keyword, text string) error {
	switch field := fieldOf(s, k.Name).Addr().Interface().(type) {
	case *string:
		*field = text
	case *json.Number:
		*field = json.Number(text)
	default: // A count or a flag.
		return json.Unmarshal([]byte(text), field)
	}
	return nil
}
