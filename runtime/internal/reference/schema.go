package reference

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"
)

type object = map[string]any

// Schema validates what Decode returns. It panics on a keyword that it does not know, and is not for concurrent use.
type Schema struct {
	root     object
	patterns map[string]*regexp.Regexp
}

// NewSchema reads a generated JSON Schema.
func NewSchema(text string) (*Schema, error) {
	const schemaDepth = 100
	root, err := Decode([]byte(text), schemaDepth)
	if err != nil {
		return nil, err
	}
	return &Schema{root.(object), map[string]*regexp.Regexp{}}, nil
}

// Accepts reports whether value satisfies the schema, once null for an optional property is taken as absent.
func (s *Schema) Accepts(value any) bool {
	_, ok := s.check(s.root, value)
	return ok
}

// check returns the value without the nulls that mean absent.
func (s *Schema) check(schema object, value any) (any, bool) {
	if ref, found := schema["$ref"].(string); found {
		return s.check(s.root["$defs"].(object)[strings.TrimPrefix(ref, "#/$defs/")].(object), value)
	}
	if variants, found := schema["anyOf"].([]any); found {
		for _, variant := range variants {
			if plain, ok := s.check(variant.(object), value); ok {
				return plain, true
			}
		}
		return nil, false
	}
	value, ok := s.children(schema, value)
	for keyword, argument := range schema {
		ok = ok && s.holds(keyword, argument, value)
	}
	return value, ok
}

func (s *Schema) children(schema object, value any) (_ any, ok bool) {
	switch value := value.(type) {
	case []any:
		items := slices.Clone(value)
		each, _ := schema["items"].(object)
		for i := range items {
			if items[i], ok = s.check(each, items[i]); !ok {
				return nil, false
			}
		}
		return items, true
	case object:
		members := object{}
		properties, _ := schema["properties"].(object)
		for key, member := range value {
			rules, declared := properties[key].(object)
			if !declared {
				if schema["additionalProperties"] == false {
					return nil, false
				}
				rules, _ = schema["additionalProperties"].(object)
			}
			plain, ok := s.check(rules, member)
			if ok {
				members[key] = plain
			} else if !declared || member != nil {
				return nil, false
			}
		}
		return members, true
	}
	return value, true
}

// holds checks one keyword. Generated schemas always give a type, so a keyword may refuse a value of another.
func (s *Schema) holds(keyword string, argument, value any) bool {
	text, _ := value.(string)
	items, _ := value.([]any)
	members, _ := value.(object)
	switch keyword {
	case "description", "default", "$defs", "properties", "additionalProperties", "items":
		return true
	case "type":
		return argument == typeOf(value) || argument == "integer" && typeOf(value) == "number" && number(value).IsInt()
	case "const":
		return equal(argument, value)
	case "enum":
		return slices.ContainsFunc(argument.([]any), func(member any) bool { return equal(member, value) })
	case "required":
		return !slices.ContainsFunc(argument.([]any), func(key any) bool { _, found := members[key.(string)]; return !found })
	case "propertyNames":
		return !slices.ContainsFunc(slices.Collect(maps.Keys(members)), func(key string) bool {
			_, ok := s.check(argument.(object), key)
			return !ok
		})
	case "uniqueItems":
		for i, item := range items {
			if slices.ContainsFunc(items[:i], func(earlier any) bool { return equal(earlier, item) }) {
				return false
			}
		}
		return true
	case "pattern":
		return s.matches(argument.(string), text)
	case "format":
		_, err := time.Parse(time.RFC3339, strings.ToUpper(text))
		return argument == "date-time" && err == nil && s.matches(dateTime, text)
	case "multipleOf":
		return new(big.Rat).Quo(number(value), number(argument)).IsInt()
	case "exclusiveMinimum":
		return number(value).Cmp(number(argument)) > 0
	case "minimum":
		return number(value).Cmp(number(argument)) >= 0
	case "maximum":
		return number(value).Cmp(number(argument)) <= 0
	}
	size := big.NewRat(int64(utf8.RuneCountInString(text)+len(items)+len(members)), 1)
	switch keyword {
	case "minLength", "minItems", "minProperties":
		return size.Cmp(number(argument)) >= 0
	case "maxLength", "maxItems", "maxProperties":
		return size.Cmp(number(argument)) <= 0
	}
	panic(fmt.Sprintf("reference: unknown keyword %q", keyword))
}

// dateTime refuses the forms that time.Parse allows and RFC 3339 does not.
const dateTime = `(?i)^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]([01]\d|2[0-3]):[0-5]\d)$`

func (s *Schema) matches(pattern, text string) bool {
	if s.patterns[pattern] == nil {
		s.patterns[pattern] = regexp.MustCompile(pattern)
	}
	return s.patterns[pattern].MatchString(text)
}

func typeOf(value any) string {
	switch value.(type) {
	case string:
		return "string"
	case json.Number:
		return "number"
	case bool:
		return "boolean"
	case []any:
		return "array"
	case object:
		return "object"
	}
	return "null"
}

// number returns 0 for a value of another type.
func number(value any) *big.Rat {
	exact := new(big.Rat)
	if text, ok := value.(json.Number); ok {
		exact.SetString(text.String())
	}
	return exact
}

func equal(a, b any) bool {
	if typeOf(a) != typeOf(b) {
		return false
	}
	switch a := a.(type) {
	case json.Number:
		return number(a).Cmp(number(b)) == 0
	case []any:
		return slices.EqualFunc(a, b.([]any), equal)
	case object:
		return maps.EqualFunc(a, b.(object), equal)
	}
	return a == b
}
