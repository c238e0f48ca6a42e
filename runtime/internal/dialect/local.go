package dialect

import (
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/pattern"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

// Past these, llama.cpp refuses the request or, with no error, drops its grammar for every tool.
const (
	llamaLength  = 1999
	llamaItems   = 1997
	llamaInteger = 1<<53 - 1
)

// Local is Chat Completions as llama.cpp and Ollama serve it.
var Local = &Dialect{
	Name:        "local",
	subset:      &subset{grammar: true, plainUnions: true, takes: localTakes, prepare: prepareLocal, restate: restateForGrammar},
	toolName:    shortToolName,
	checkSchema: checkLocalSchema,
	checkTool:   checkLocalIntegers,
	parts:       textParts,
	isCall:      isChatCall,
	callID:      anyID,
}

// localTakes says what Ollama keeps.
func localTakes(keyword string, v *value) bool { return keyword == "enum" && len(v.Items) > 0 }

func prepareLocal(toolName string, root *value) {
	inlineConstrained(root) // The grammar ignores what is beside a reference.
	// It has one set of names for all the tools.
	gatherDefinitions(root, func(ref string) string {
		return fmt.Sprintf("%s-%.4x", lastWord.FindString(ref), sha256.Sum256([]byte(toolName+" "+ref)))
	})
	if !root.HasAny("properties", "additionalProperties") {
		root.Set("additionalProperties", jsontree.NewBool(true)) // Or the empty properties that it gets would allow only {}.
	}
	schemas.Walk(root, func(s *value) {
		if ref := s.GetText("$ref"); ref != "" { // Ollama drops it, and keeps "$defs".
			s.Set("description", jsontree.NewString(addParagraph(s.GetText("description"), "schema: "+ref)))
		}
		// Both servers refuse true as a schema, and the grammar takes {} for an object.
		for _, inner := range schemas.Inner(s) {
			if inner.Keyword != "additionalProperties" && inner.Schema.Text == "true" ||
				inner.Schema.Kind == jsontree.Object && len(inner.Schema.Members) == 0 {
				*inner.Schema = *object("description", jsontree.NewString("Any JSON value."))
			}
		}
	})
}

// restateForGrammar gives s the constraints of original that the grammar can hold the model to.
func restateForGrammar(s, original *value) {
	keep := func(keyword string, limit int) {
		if n, ok := count(original, keyword); ok && n <= limit {
			s.Set(keyword, jsontree.NewInt(n))
		}
	}
	switch {
	case s.HasAny("enum", "anyOf", "$ref"):
	case original.Get("const") != nil:
		s.Set("enum", jsontree.NewArray(original.Get("const")))
	case hasType(s, "object") && hasUnlistedProperties(original):
		s.Set("additionalProperties", jsontree.NewBool(true)) // Or the grammar would not let the model write them.
	case hasType(s, "array") && original.Get("prefixItems") != nil:
		s.Delete("items") // The grammar would hold the first items to it too.
	case hasType(s, "array"):
		keep("minItems", llamaItems)
		keep("maxItems", llamaItems)
	case hasType(s, "integer") && !hasType(s, "number"):
		// The grammar gets a lone bound wrong.
		if least, most, bounded := integerRange(original); bounded && least <= most {
			s.Set("minimum", jsontree.NewInt(least)).Set("maximum", jsontree.NewInt(most))
		}
	case hasType(s, "string") && !restateString(s, original):
		keep("minLength", llamaLength)
		keep("maxLength", llamaLength)
	}
}

// hasUnlistedProperties reports whether s declares properties in a keyword that moves to the description.
func hasUnlistedProperties(s *value) bool {
	variants := slices.Concat(s.GetItems("anyOf"), s.GetItems("oneOf"), s.GetItems("allOf"))
	return s.Get("patternProperties") != nil ||
		s.Get("additionalProperties") == nil && slices.ContainsFunc(variants, func(v *value) bool { return v.HasAny("properties", "$ref") })
}

// restateString reports whether it gave s a pattern or a format, beside which the grammar ignores lengths.
func restateString(s, original *value) bool {
	least, _ := count(original, "minLength")
	most, limited := count(original, "maxLength")
	if !limited {
		most = -1
	}
	format := original.GetText("format")
	for _, src := range []string{original.GetText("pattern"), formatPatterns[format], formatPatterns[original.GetText("contentEncoding")]} {
		if narrow, ok := pattern.Narrow(src, least, most); ok {
			s.Set("pattern", jsontree.NewString(narrow))
			return true
		}
	}
	if slices.Contains([]string{"date", "time", "date-time", "uuid"}, format) {
		s.Set("format", jsontree.NewString(format))
		return true
	}
	return false
}

// formatPatterns holds the usual spellings of the formats that the grammar does not know.
var formatPatterns = func() map[string]string {
	const (
		label   = `[A-Za-z0-9]([A-Za-z0-9-]{0,61}[A-Za-z0-9])?`
		host    = label + `(\.` + label + `)*`
		atext   = "A-Za-z0-9!#$%&'*+/=?^_`{|}~-"
		octet   = `(25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)`
		plain   = `A-Za-z0-9._~!$&'()*+,;=-`
		percent = `%[0-9A-Fa-f]{2}`
		rest    = `([:@/?` + plain + `]|` + percent + `)*`
		server  = `//([:` + plain + `]*@)?([` + plain + `]*|\[[0-9A-Fa-f:.]+\])(:\d+)?`
		hours   = `T(\d+H(\d+M(\d+S)?)?|\d+M(\d+S)?|\d+S)`
		digit64 = `[A-Za-z0-9+/]`
	)
	return map[string]string{
		"hostname": `^` + host + `$`,
		"email":    `^[` + atext + `]([.` + atext + `]?[` + atext + `]){0,31}@` + host + `$`,
		"ipv4":     `^` + octet + `(\.` + octet + `){3}$`,
		"uri":      `^[A-Za-z][A-Za-z0-9+.-]*:(` + server + `([/?]` + rest + `)?|/?(([:@?` + plain + `]|` + percent + `)` + rest + `)?)(#` + rest + `)?$`,
		"duration": `^P(\d+W|(\d+Y(\d+M(\d+D)?)?|\d+M(\d+D)?|\d+D)(` + hours + `)?|` + hours + `)$`,
		"base64":   `^(` + digit64 + `{4})*(` + digit64 + `[AQgw]==|` + digit64 + `{2}[AEIMQUYcgkosw048]=)?$`,
	}
}()

// integerRange returns the inclusive bounds of s within the grammar's, and whether they are any narrower.
func integerRange(s *value) (least, most int64, bounded bool) {
	lo, hi := float64(-llamaInteger), float64(llamaInteger) // A float64 is exact in this range.
	for _, m := range s.Members {
		bound, _ := strconv.ParseFloat(m.Value.Text, 64) // Too large a number is infinite.
		switch {
		case m.Value.Kind != jsontree.Number:
		case m.Key == "minimum":
			lo = max(lo, math.Ceil(bound))
		case m.Key == "exclusiveMinimum":
			lo = max(lo, math.Floor(bound)+1)
		case m.Key == "maximum":
			hi = min(hi, math.Floor(bound))
		case m.Key == "exclusiveMaximum":
			hi = min(hi, math.Ceil(bound)-1)
		}
	}
	return int64(min(lo, llamaInteger+1)), int64(max(hi, -llamaInteger-1)), lo > -llamaInteger || hi < llamaInteger
}

func checkLocalSchema(c *checker, p place) {
	if p.owner != nil && p.name() == "$ref" {
		c.fail(p.path, `llama.cpp takes a property named "$ref" for a reference`, "rename the property")
	}
	for _, inner := range schemas.Inner(p.schema) {
		if isFalse(inner.Schema) && inner.Keyword != "additionalProperties" {
			path := p.path
			if inner.Keyword == "properties" {
				path = append(slices.Clip(path), inner.Name)
			}
			c.fail(path, "local servers refuse the schema false", "leave it out")
		}
	}
}

func checkLocalIntegers(c *checker, t Declaration) {
	walk(t.asWritten(), func(p place) {
		if least, most, _ := integerRange(p.schema); hasType(p.schema, "integer") && least > most {
			c.warn(p.path, "no value in this range is below 2^53 in size, and local servers cannot write a larger integer exactly", "use a string")
		}
	})
}
