// Package validate repairs and checks JSON by another server's schema, and words the problems for a model.
// Whatever the schema and the value, the work is bounded by a [budget].
package validate

import (
	"context"
	"errors"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// Schema is a compiled schema. It is safe for concurrent use.
type Schema struct {
	document any

	// An extension is told nothing of the call, so each call under way has a compiled copy to itself.
	mu   sync.Mutex
	idle []*validator
}

// validator is one compiled copy of a schema, and the state of the call that uses it.
type validator struct {
	entry     *jsonschema.Schema
	root      *node
	patterns  map[string]*regexp
	listed    map[string]bool // the names of all properties
	remembers bool            // a verdict depends on the schema and the value alone, and is all that other keywords need

	budget
	depth    int // the schemas that are being applied
	verdicts map[verdictKey]*jsonschema.ValidationError
	nulls    map[*jsonschema.ValidationError]refusedNulls // nil if none is to be dropped
}

// Compile takes the draft that the schema names, or else 2020-12. It follows no reference to another document.
func Compile(ctx context.Context, schema string) (*Schema, error) {
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(schema))
	if err != nil {
		return nil, err
	}
	v, err := compile(document, ctx.Done())
	if err != nil {
		return nil, err
	}
	return &Schema{document: document, idle: []*validator{v}}, nil
}

// use does work on a value of size bytes, within its budget.
func (s *Schema) use(size int, done <-chan struct{}, work func(*validator)) (err error) {
	v := s.takeIdle()
	if v == nil {
		if v, err = compile(s.document, done); err != nil {
			return err
		}
	}
	defer s.release(v)
	return v.run(size, done, func() { work(v) })
}

func (s *Schema) takeIdle() (v *validator) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if last := len(s.idle) - 1; last >= 0 {
		v, s.idle = s.idle[last], s.idle[:last]
	}
	return v
}

func (s *Schema) release(v *validator) {
	const mostIdle = 8
	v.depth, v.verdicts, v.nulls = 0, nil, nil
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.idle) < mostIdle {
		s.idle = append(s.idle, v)
	}
}

func (v *validator) validate(value any) *jsonschema.ValidationError {
	v.verdicts = map[verdictKey]*jsonschema.ValidationError{}
	invalid, _ := errors.AsType[*jsonschema.ValidationError](v.entry.Validate(value))
	return invalid
}

// Read repairs and validates a call's arguments, and returns them as they are to be sent. As a generated tool is, it is
// stricter than the schema about unknown keys, and takes null for an optional property that cannot hold it as absent.
func (s *Schema) Read(r *codec.Reader) []byte {
	return codec.Revise(r, func(size int, done <-chan struct{}) (report wire.Report) {
		if err := s.use(size, done, func(v *validator) { report = v.arguments(r) }); err != nil {
			report.Failure = errors.New("the arguments would take too long to check; send fewer or less deeply nested values")
		}
		return report
	})
}

func (v *validator) arguments(r *codec.Reader) wire.Report {
	root := v.shape()
	text := string(root.readArguments(r))
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	if err != nil {
		return wire.Report{} // The reader has refused them.
	}
	report := wire.Report{JSON: text}
	var w walker
	if w.walk(value, root); !w.hugeNumber {
		if strings.Contains(text, "null") {
			v.nulls = map[*jsonschema.ValidationError]refusedNulls{}
		}
		invalid := v.validate(value)
		if invalid != nil && len(v.nulls) > 0 && v.dropNulls(invalid) {
			tree, err := jsontree.Parse(text)
			if err != nil {
				panic(stopped{errTooCostly}) // It is JSON, so only its depth can be at fault.
			}
			report.Repairs = prune(tree, value, nil, nil)
			report.JSON, v.nulls = tree.String(), nil
			invalid = v.validate(value)
		}
		w.problems = append(w.problems, v.problems(invalid)...)
	}
	for _, p := range first(w.problems) {
		report.Problems = append(report.Problems, wire.Note{Path: p.path, Message: p.message})
	}
	return report
}

// Result returns the first way in which a decoded value does not satisfy the schema, or "".
// The error, which speaks of the value as "it", says why that could not be found out.
func (s *Schema) Result(ctx context.Context, value any) (problem string, err error) {
	size, huge := measure(value)
	if huge {
		return "a number " + hugeNumber, nil
	}
	err = s.use(size, ctx.Done(), func(v *validator) {
		if problems := v.problems(v.validate(value)); problems != nil {
			problem = problems[0].String()
		}
	})
	return problem, err
}
