package dialect

import (
	"regexp"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

// subset is the subset of JSON Schema that an API takes.
type subset struct {
	// takes reports whether a keyword beyond the common ones may stay, with this value.
	takes func(keyword string, v *value) bool

	// prepare, if set, changes a tool's whole schema first. restate, if set, gives s
	// back keywords that have moved to its description, in a form that the provider takes.
	prepare func(toolName string, root *value)
	restate func(s, original *value)

	grammar     bool // the model is held to the schema, so all of it must be understood
	plainUnions bool // anyOf stands without a type
	strict      bool // objects have no other properties
	allRequired bool // null stands for an absent property
	ordered     bool // the order of properties must be spelt out
}

var commonKeywords = []string{
	"type", "title", "description", "properties", "required", "additionalProperties", "items", "anyOf", "$ref", "$defs", "definitions",
}

// What both strict modes take.
var (
	strictFormats = []string{"date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"}

	// This may match more than it should, which only moves a pattern into the description.
	lookaround = regexp.MustCompile(`\(\?<?[=!]`)
)

// rewrite changes root, in place, to use only the subset. What the subset
// cannot express is left for Check to find.
func (sub *subset) rewrite(toolName string, root *value) {
	if sub.prepare != nil {
		sub.prepare(toolName, root)
	}
	var narrow func(*value)
	narrow = func(s *value) {
		if s.Kind != jsontree.Object {
			return
		}
		original := &value{Kind: jsontree.Object, Members: slices.Clone(s.Members)}
		sub.narrowKeywords(s, s == root)
		if sub.restate != nil {
			sub.restate(s, original)
		}
		for _, inner := range schemas.Inner(s) {
			narrow(inner.Schema)
		}
		if hasType(s, "object") {
			sub.shapeObject(root, s)
		}
	}
	narrow(root)
}

// narrowKeywords moves the keywords of s that the provider does not take into its description.
func (sub *subset) narrowKeywords(s *value, isRoot bool) {
	s.Delete("$schema")
	s.Delete("$comment")
	if s.Get("anyOf") == nil && s.Get("oneOf") != nil {
		s.Set("anyOf", s.Delete("oneOf"))
	}
	isRef := s.Get("$ref") != nil && !isRoot
	stays := func(m jsontree.Member) bool {
		switch {
		case isRef:
			return m.Key == "$ref" || m.Key == "description"
		case sub.plainUnions && m.Key == "anyOf":
			return !s.HasAny("type", "properties")
		case sub.strict && m.Key == "patternProperties":
			return true // A map, which no words in a description would let the model write.
		}
		return slices.Contains(commonKeywords, m.Key) || sub.takes(m.Key, m.Value)
	}
	var kept []jsontree.Member
	var notes []string
	for _, m := range s.Members {
		if stays(m) {
			kept = append(kept, m)
		} else {
			notes = append(notes, note(m))
		}
	}
	s.Members = kept
	if len(notes) > 0 {
		s.Set("description", jsontree.NewString(addParagraph(s.GetText("description"), strings.Join(notes, "\n"))))
	}
	// A reference must stand alone. A union of one keeps the description without copying the target.
	if isRef && len(s.Members) > 1 {
		s.Set("anyOf", jsontree.NewArray(object("$ref", s.Delete("$ref"))))
	}
}

// note says a keyword in words. A pattern is not quoted, which would double its backslashes.
func note(m jsontree.Member) string {
	if m.Value.Kind == jsontree.String && m.Key != "default" && m.Key != "const" {
		return m.Key + ": " + m.Value.Text
	}
	return m.Key + ": " + m.Value.String()
}

func addParagraph(description, paragraph string) string {
	if description == "" {
		return paragraph
	}
	return description + "\n\n" + paragraph
}

func (sub *subset) shapeObject(root, s *value) {
	properties := s.GetMembers("properties")
	if sub.ordered && len(properties) > 1 && s.Get("propertyOrdering") == nil {
		s.Set("propertyOrdering", jsontree.NewArray(keys(properties)...))
	}
	// An inner object that says nothing of its properties is a map: closing it would leave only {}.
	if !sub.strict || s != root && len(properties) == 0 && !isFalse(s.Get("additionalProperties")) {
		return
	}
	s.Ensure("properties", jsontree.Object)
	if s.Get("additionalProperties") == nil {
		s.Set("additionalProperties", jsontree.NewBool(false))
	}
	if sub.allRequired {
		for _, p := range properties {
			if !isRequired(s, p.Key) && !schemas.AdmitsNull(root, p.Value) {
				schemas.AddNull(p.Value)
			}
		}
		s.Set("required", jsontree.NewArray(keys(properties)...))
	}
}
