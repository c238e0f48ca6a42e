// Package validate repairs and checks JSON by another server's schema, and words the problems for a model.
package validate

import (
	"bytes"
	"encoding/json"
	"errors"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolgen/toolgen/internal/rt/pattern"
)

// Schema is a compiled schema. It is safe for concurrent use.
type Schema struct{ compiled *jsonschema.Schema }

// Compile takes the draft that the schema names, or else 2020-12. It follows no reference to another document.
func Compile(schema string) (*Schema, error) {
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(schema))
	if err != nil {
		return nil, err
	}
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft2020)
	compiler.UseLoader(nil) // The default reads local files.
	compiler.UseRegexpEngine(compilePattern)
	const url = "mcp:///schema"
	if err := compiler.AddResource(url, document); err != nil {
		return nil, err
	}
	compiled, err := compiler.Compile(url)
	if err != nil {
		return nil, err
	}
	return &Schema{compiled}, nil
}

// Arguments returns the problems of a call, each made by tool.Invalid, or nil. It is stricter than the schema in one
// way, and more lenient in another, as a generated tool is: see [walker].
func (s *Schema) Arguments(arguments []byte) error {
	var w walker
	value, err := w.read(s, arguments)
	if err != nil {
		return err
	}
	if !w.costly {
		if invalid, ok := errors.AsType[*jsonschema.ValidationError](s.compiled.Validate(value)); ok {
			w.problems = append(w.problems, problemsOf(invalid)...)
		}
	}
	return asError(w.problems)
}

// WithoutNulls returns valid arguments without the nulls that [Schema.Arguments] took for absent properties.
func (s *Schema) WithoutNulls(arguments []byte) ([]byte, error) {
	if !bytes.Contains(arguments, []byte("null")) {
		return arguments, nil
	}
	var w walker
	value, err := w.read(s, arguments)
	if err != nil || !w.droppedNull {
		return arguments, err
	}
	return json.Marshal(value)
}

// Result returns the first way in which a decoded value does not satisfy the schema, or "".
func (s *Schema) Result(value any) string {
	if hasHugeNumber(value) {
		return "a number " + hugeNumber
	}
	invalid, ok := errors.AsType[*jsonschema.ValidationError](s.compiled.Validate(value))
	if !ok {
		return ""
	}
	return sorted(problemsOf(invalid))[0].String()
}

// regexp has the meaning that JSON Schema gives a pattern. One that cannot run
// in linear time, such as a lookahead, matches everything: the server still checks it.
type regexp struct {
	source  string
	matcher *pattern.Matcher
}

func compilePattern(source string) (jsonschema.Regexp, error) {
	matcher, _ := pattern.Compile(source)
	return regexp{source, matcher}, nil
}

func (r regexp) String() string { return r.source }

func (r regexp) MatchString(s string) bool { return r.matcher == nil || r.matcher.Match(s) }
