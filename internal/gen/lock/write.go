package lock

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/tool"
)

// A subject is an entry's name, then perhaps a space, "input" or "output", and any number of these steps.
const (
	stepProperty = "." // and the name
	stepVariant  = "|" // and a label
	stepDef      = "#" // and the name in $defs
	stepItems    = "[]"
	stepValues   = "{}"
	stepKeys     = "{key}"

	stepStarts = ".|#[{"
)

// fixedSteps are the steps that have no name, by their keywords.
var fixedSteps = map[string]string{"items": stepItems, "additionalProperties": stepValues, "propertyNames": stepKeys}

// isList reports whether a keyword has a line for each of its values.
func isList(keyword string) bool {
	return keyword == "enum" || keyword == "examples" || slices.Contains(Keywords, keyword)
}

// Write returns the lock file.
func Write(entries []Entry) ([]byte, error) {
	var blocks []string
	version := 1
	for _, e := range entries {
		version = max(version, e.Version)
		var w writer
		if w.entry(e); w.err != nil {
			return nil, fmt.Errorf("locking %s: %w", e.Name, w.err)
		}
		blocks = append(blocks, strings.Join(w.lines, ",\n"))
	}
	return fmt.Appendf(nil, "{%q: %d, %q: [\n%s\n]}\n", versionKey, version, factsKey, strings.Join(blocks, ",\n\n")), nil
}

type writer struct {
	lines []string
	err   error
}

func (w *writer) fact(subject, name string, value *jsontree.Value) {
	w.lines = append(w.lines, fmt.Sprintf("[%s, %s, %s]", jsontree.NewString(subject), jsontree.NewString(name), value))
}

func (w *writer) text(subject, name, text string) {
	if text == "" {
		return
	}
	for line := range strings.SplitSeq(text, "\n") {
		w.fact(subject, name, jsontree.NewString(line))
	}
}

func (w *writer) parse(text string) *jsontree.Value {
	v, err := jsontree.Parse(text)
	if err != nil {
		w.err = err
		return jsontree.NewObject()
	}
	return v
}

func (w *writer) entry(e Entry) {
	w.text(e.Name, "title", e.Title)
	w.text(e.Name, "description", e.Description)
	for _, list := range e.lists() {
		for _, name := range slices.Sorted(slices.Values(*list.value)) {
			w.fact(e.Name, list.name, jsontree.NewString(name))
		}
	}
	w.text(e.Name, "preview", e.Preview)
	for _, flag := range e.flags() {
		if *flag.value {
			w.fact(e.Name, flag.name, jsontree.NewBool(true))
		}
	}
	for _, hint := range e.hints() {
		if *hint.value != tool.Unstated {
			w.fact(e.Name, hint.name, jsontree.NewBool(*hint.value == tool.Yes))
		}
	}
	if e.Timeout != 0 {
		w.text(e.Name, "timeout", e.Timeout.String())
	}
	if e.Meta != "" {
		w.fact(e.Name, "meta", w.parse(e.Meta))
	}
	for _, example := range e.Examples {
		w.fact(e.Name, "example", w.parse(example))
	}
	w.schema(e.Name+" input", w.parse(e.InputSchema))
	if e.OutputSchema != "" {
		w.schema(e.Name+" output", w.parse(e.OutputSchema))
	}
}

// schema writes the facts of s, and then those of the schemas in it.
func (w *writer) schema(at string, s *jsontree.Value) {
	nullable := unwrapNull(s)
	if !s.HasAny("type", "anyOf", "$ref") {
		w.text(at, "type", anyType)
	}
	undeclared := func(name *jsontree.Value) bool { return s.Get("properties").Get(name.Text) == nil }
	for _, m := range s.Members {
		switch {
		case m.Key == "properties", m.Key == "anyOf", m.Key == "$defs", fixedSteps[m.Key] != "" && m.Value.Kind == jsontree.Object:
		case m.Key == "required" && !slices.ContainsFunc(m.Value.Items, undeclared): // Each property says so itself.
		case m.Key == "description":
			w.text(at, m.Key, m.Value.Text)
		case isList(m.Key):
			for _, item := range m.Value.Items {
				w.fact(at, m.Key, item)
			}
		default:
			w.fact(at, m.Key, m.Value)
		}
	}
	if nullable {
		w.fact(at, "nullable", jsontree.NewBool(true))
	}
	for _, m := range s.Members {
		w.inner(at, s, m)
	}
}

// anyType stands for a schema with no type, which might otherwise have no line at all.
const anyType = "any"

func (w *writer) inner(at string, s *jsontree.Value, m jsontree.Member) {
	switch m.Key {
	case "properties":
		for _, p := range m.Value.Members {
			at := at + stepProperty + escape(p.Key)
			if s.Get("required").Holds(p.Key) {
				w.fact(at, "required", jsontree.NewBool(true))
			}
			w.schema(at, p.Value)
		}
	case "$defs":
		for _, def := range m.Value.Members {
			w.schema(at+stepDef+escape(def.Key), def.Value)
		}
	case "anyOf":
		taken := map[string]bool{}
		for _, variant := range m.Value.Items {
			base := label(variant)
			name := base
			for n := 2; taken[name]; n++ {
				name = base + strconv.Itoa(n)
			}
			taken[name] = true
			w.schema(at+stepVariant+escape(name), variant)
		}
	default:
		if step := fixedSteps[m.Key]; step != "" && m.Value.Kind == jsontree.Object {
			w.schema(at+step, m.Value)
		}
	}
}

// unwrapNull turns "X or null" into X, so that making a field a pointer changes one line, and reports whether it did.
func unwrapNull(s *jsontree.Value) bool {
	variants := s.GetItems("anyOf")
	if len(variants) < 2 || variants[len(variants)-1].String() != `{"type":"null"}` {
		return false
	}
	s.Get("anyOf").Items = variants[:len(variants)-1]
	clashes := func(m jsontree.Member) bool { return s.Get(m.Key) != nil }
	if len(variants) == 2 && !slices.ContainsFunc(variants[0].Members, clashes) {
		s.Delete("anyOf")
		s.Members = slices.Concat(variants[0].Members, s.Members)
	}
	return true
}

// label names a variant by what it is and not by its place, so that a new variant renames no other.
func label(variant *jsontree.Value) string {
	required := variant.GetItems("required")
	if len(required) == 0 {
		return cmp.Or(variant.GetText("type"), strings.TrimPrefix(variant.GetText("$ref"), "#/$defs/"), anyType)
	}
	if tag := variant.Get("properties").Get(required[0].Text).GetItems("enum"); len(tag) == 1 {
		return tag[0].Text
	}
	return required[0].Text
}

// escape percent-encodes what could be misread in a subject.
func escape(name string) string {
	var b strings.Builder
	for _, c := range name {
		if unicode.IsGraphic(c) && !unicode.IsSpace(c) && !strings.ContainsRune(stepStarts+"%", c) {
			b.WriteRune(c)
			continue
		}
		for _, part := range []byte(string(c)) {
			fmt.Fprintf(&b, "%%%02X", part)
		}
	}
	return b.String()
}
