package resolve

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/load"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// direction is whether values are decoded or encoded. A type may differ between the two.
type direction uint8

const (
	arguments direction = iota
	results
)

// walk is the resolver's current path from a tool to a type. It reports the types that cannot be used at all.
type walk struct {
	*source
	direction direction
	path      []string       // Go names, from the tool's
	at        token.Position // the nearest place in the user's own code
	stopped   bool           // it met a type that is too large to walk, such as a generic one that expands without end
	reported  map[mistake]bool

	// deferred holds the checks that need complete types. A recursive type is incomplete while it is being built.
	deferred []func()
}

// start begins a walk into types.
func (r *walk) start(way direction, at token.Position, path ...string) {
	r.direction, r.at, r.path, r.stopped = way, at, path, false
}

// finish runs the deferred checks.
func (r *walk) finish() {
	for _, check := range r.deferred {
		check()
	}
	r.deferred = nil
}

// enter adds a name to the path. Call leave to remove it.
func (r *walk) enter(name string, pos token.Position) (leave func()) {
	at := r.at
	r.path = append(r.path, name)
	if pos.IsValid() {
		r.at = pos
	}
	return func() { r.at, r.path = at, r.path[:len(r.path)-1] }
}

// mistake is one mistake, however many paths lead to it.
type mistake struct {
	at   token.Position
	what string
}

// firstReport records a mistake, and reports whether it had not been recorded before.
func (r *walk) firstReport(at token.Position, what string) bool {
	seen := r.reported[mistake{at, what}]
	r.reported[mistake{at, what}] = true
	return !seen
}

// unsupported reports the type at the end of the current path.
func (r *walk) unsupported(t types.Type, why, hint string) *model.Type {
	if what := r.spell(t) + " " + why; r.firstReport(r.at, r.path[len(r.path)-1]+what) {
		r.report.Addf(r.at, diag.UnsupportedType, "%s: %s", strings.Join(r.path, " → "), what).Hintf("%s", hint)
	}
	return &model.Type{Go: t}
}

// parses reports a file's syntax error, after which the parser has only guessed at the rest.
func (r *walk) parses(file *load.File) bool {
	if err := file.SyntaxError; err != nil && r.firstReport(err.Pos, "") {
		r.report.Addf(err.Pos, diag.Compile, "%s", err.Msg).Hintf("fix the syntax, and run toolgen again")
	}
	return file.SyntaxError == nil
}

func (r *walk) compileError(path []string, pos token.Position, message string) {
	if r.firstReport(pos, "") {
		r.report.Addf(pos, diag.Compile, "%s: %s", strings.Join(path, " → "), strings.Join(strings.Fields(message), " ")).
			Hintf("a type that a tool reaches must compile without the generated file")
	}
}

func (r *walk) doesNotCompile(t types.Type) *model.Type {
	from := r.at
	for written := t; declaredName(written) != nil; {
		from = r.position(declaredName(written).Pos())
		alias, ok := written.(*types.Alias)
		if !ok {
			break
		}
		written = alias.Rhs()
	}
	pos, message := r.CompileError(from)
	r.compileError(r.path, pos, message)
	return &model.Type{Go: t}
}

// mustCompile reports the errors in a declaration that leave no invalid type behind, such as a field declared twice.
// It is deferred, so that an error which the walk finds too is reported with the walk's longer path.
func (r *walk) mustCompile(from, to token.Pos) {
	if errs := r.ErrorsIn(from, to); errs != nil {
		path := slices.Clone(r.path)
		r.deferred = append(r.deferred, func() {
			for _, err := range errs {
				r.compileError(path, r.position(err.Pos), err.Msg)
			}
		})
	}
}
