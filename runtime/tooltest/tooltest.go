// Package tooltest tries tools with arguments that their schemas accept, to find
// the calls that a model could make and the tool cannot take. [Smoke] makes the
// same calls on every run, and [Fuzz] goes on from them under go test -fuzz.
//
// The tools really run. So give them test doubles, and name only those writes that are safe to make.
package tooltest

import (
	"context"
	"hash/fnv"
	"slices"
	"testing"

	"github.com/toolgen/toolgen/runtime/tool"
)

// Smoke calls each read-only tool of d, and the other tools that writes names, at the edges of its schema: with the
// least and the most that it allows, each bound, each enum value, each variant of a union and each example.
// The arguments are the same on every run.
//
// The test fails, with the call, on a panic, a timeout, or a result that cannot be sent. A tool with no timeout gets
// 10 seconds. It also fails if a tool never ran, as when ctx lacks its scopes, or a Validate method refuses all that
// can be made from the schema; a //tool:example mends that. An error that a tool returns is no failure.
//
// A call that waits for approval is resumed. An approver of d, and its middleware, work as always.
// So leave out any middleware that turns an error into a success, or it hides these failures too.
func Smoke(t testing.TB, ctx context.Context, d *tool.Dispatcher, writes ...string) { //nolint:revive // A test helper takes t first.
	t.Helper()
	for _, s := range subjects(ctx, t, d, writes) {
		s.smoke(ctx, t)
	}
}

// Fuzz is [Smoke] for go test -fuzz. The calls that Smoke makes are the seed corpus,
// and each input that the fuzzer derives from them is turned into arguments that the schema accepts.
func Fuzz(f *testing.F, ctx context.Context, d *tool.Dispatcher, writes ...string) { //nolint:revive // A test helper takes f first.
	f.Helper()
	all := subjects(ctx, f, d, writes)
	for _, s := range all {
		for _, arguments := range s.calls {
			f.Add(s.name, []byte(arguments))
		}
		s.requireRun(ctx, f)
	}
	if f.Failed() {
		return
	}
	f.Fuzz(func(t *testing.T, name string, data []byte) {
		s := choose(all, name)
		arguments, ok := string(data), true
		if !s.schema.Accepts(arguments) {
			arguments, ok = s.schema.From(data)
		}
		if !ok {
			t.Skip("this input gives no arguments that the schema accepts")
		}
		if out := s.call(ctx, arguments); out.fault != "" {
			t.Error(s.describe(out))
		}
	})
}

// choose returns the tool of that name. The fuzzer changes names too, and any other stands for one of the tools.
func choose(all []*subject, name string) *subject {
	if i := slices.IndexFunc(all, func(s *subject) bool { return s.name == name }); i >= 0 {
		return all[i]
	}
	hash := fnv.New32a()
	hash.Write([]byte(name))
	return all[hash.Sum32()%uint32(len(all))]
}
