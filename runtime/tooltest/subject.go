package tooltest

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/toolgen/toolgen/internal/sample"
	"github.com/toolgen/toolgen/runtime/tool"
)

// subject is one tool under test.
type subject struct {
	dispatcher *tool.Dispatcher
	name       string
	timeout    time.Duration // 0 for none
	schema     *sample.Schema

	calls   []string // the arguments to try
	refusal outcome  // the first of those that DryRun refused
}

// subjects returns the tools to call, and fails the test for each one that it cannot.
func subjects(ctx context.Context, t testing.TB, d *tool.Dispatcher, writes []string) (all []*subject) {
	t.Helper()
	named := map[string]bool{}
	for _, name := range writes {
		definition, found := d.Lookup(tool.Call{Name: name})
		named[definition.Name] = true
		switch {
		case !found:
			t.Errorf("there is no tool named %q", name)
		case d.Settings().OnDemand && (name == tool.CallToolName || name == tool.SearchToolsName):
			t.Errorf("%s only leads to other tools\nname the hidden tools themselves", name)
		}
	}
	// These have this caller's values for each enumFrom, and include what OnDemand hides.
	offered := slices.Concat(d.DeferredDefinitions(ctx))
	var leftOut []string
	for _, definition := range d.Set().Definitions() {
		i := slices.IndexFunc(offered, func(o tool.Definition) bool { return o.Name == definition.Name })
		switch {
		case definition.ReadOnly != tool.Yes && !named[definition.Name]:
			leftOut = append(leftOut, definition.Name)
		case i < 0:
			t.Errorf("%s never ran: it needs the scopes %s\nadd them to the context with tool.WithScopes", definition.Name, strings.Join(definition.Scopes, ", "))
		default:
			s := &subject{dispatcher: d, name: definition.Name}
			if err := s.plan(ctx, offered[i]); err != nil {
				t.Errorf("%s never ran: its input schema cannot be read: %v", s.name, err)
				continue
			}
			all = append(all, s)
		}
	}
	if leftOut != nil {
		t.Logf("not called, since they are neither read-only nor named: %s", strings.Join(leftOut, ", "))
	}
	if len(leftOut) == len(d.Set().Definitions()) {
		t.Errorf("no tool was called\nmark those that change nothing with //tool:readOnly, or name the others that are safe to call")
	}
	return all
}

// plan makes the arguments to try.
func (s *subject) plan(ctx context.Context, definition tool.Definition) (err error) {
	if s.schema, err = sample.New(definition.InputSchema); err != nil {
		return err
	}
	effective, _ := s.dispatcher.Lookup(tool.Call{Name: s.name})
	s.timeout = effective.Timeout

	seen := map[string]bool{}
	// add returns the first of the arguments that would reach the tool, if any.
	add := func(proposed []string) (first []string) {
		for _, arguments := range proposed {
			if seen[arguments] {
				continue
			}
			seen[arguments] = true
			refusal := s.dryRun(ctx, arguments)
			if refusal == nil && first == nil {
				first = []string{arguments}
			}
			if refusal == nil || refusal.Kind == tool.KindPanic {
				s.calls = append(s.calls, arguments)
			} else if s.refusal.err == nil {
				s.refusal = outcome{arguments: arguments, err: refusal}
			}
		}
		return first
	}
	// Each edge is tried in a call that is otherwise good. An example is the likeliest to get far, as with an ID that exists.
	whole := s.schema.Whole()
	bases := add(definition.Examples)
	if len(whole) > 0 {
		bases = append(bases, add(append([]string{s.mended(ctx, whole[0])}, whole...))...)
		if bases == nil {
			bases = add(s.schema.Edges(whole[0]))
		}
	}
	for _, base := range bases {
		add(s.schema.Edges(base))
	}
	return nil
}

// dryRun returns why a call would not reach the tool, or nil. Needing approval is no reason.
func (s *subject) dryRun(ctx context.Context, arguments string) *tool.Error {
	err := s.dispatcher.DryRun(ctx, tool.Call{Name: s.name, Arguments: []byte(arguments)}).Err
	if err != nil && err.Kind == tool.KindApprovalRequired {
		return nil
	}
	return err
}

// mended guesses other strings for those that are refused for a reason that the schema does not state, such as an UnmarshalText method.
func (s *subject) mended(ctx context.Context, arguments string) string {
	refused := func(arguments string) (paths []string) {
		if err := s.dryRun(ctx, arguments); err != nil {
			for _, problem := range err.Problems {
				paths = append(paths, problem.Path)
			}
		}
		return paths
	}
	tried := map[string]bool{}
	for {
		paths := slices.DeleteFunc(refused(arguments), func(path string) bool { return tried[path] })
		if len(paths) == 0 {
			return arguments
		}
		tried[paths[0]] = true
		for _, guess := range s.schema.Guesses(arguments, paths[0]) {
			if !slices.Contains(refused(guess), paths[0]) {
				arguments = guess
				break
			}
		}
	}
}
