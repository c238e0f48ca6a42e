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

// walk is where the way from a tool into its types now stands. It reports the types that cannot be used at all.
type walk struct {
	*source
	direction direction
	path      []string       // Go names, from the tool's
	at        token.Position // the nearest place in the user's own code
	endless   bool           // a type has no end, so the walk has stopped
	reported  map[fault]bool

	// later holds the checks that need finished types, which recursion denies while they are built.
	later []func()
}

// start begins a walk into types.
func (r *walk) start(way direction, at token.Position, path ...string) {
	r.direction, r.at, r.path, r.endless = way, at, path, false
}

// finish runs the checks that the walks have put off.
func (r *walk) finish() {
	for _, check := range r.later {
		check()
	}
}

// enter takes a step from a tool into its types, and returns the way back.
func (r *walk) enter(name string, pos token.Position) (leave func()) {
	at := r.at
	r.path = append(r.path, name)
	if pos.IsValid() {
		r.at = pos
	}
	return func() { r.at, r.path = at, r.path[:len(r.path)-1] }
}

// fault is one mistake, however many paths lead to it.
type fault struct {
	at   token.Position
	what string
}

// isNew reports whether a fault is met for the first time.
func (r *walk) isNew(at token.Position, what string) bool {
	seen := r.reported[fault{at, what}]
	r.reported[fault{at, what}] = true
	return !seen
}

// unsupported reports the type at the end of the current path.
func (r *walk) unsupported(t types.Type, why, hint string) *model.Type {
	if what := r.spell(t) + " " + why; r.isNew(r.at, r.path[len(r.path)-1]+what) {
		r.report.Addf(r.at, diag.UnsupportedType, "%s: %s", strings.Join(r.path, " → "), what).Hintf("%s", hint)
	}
	return &model.Type{Go: t}
}

// parses reports a file's syntax error, after which the parser has only guessed at the rest.
func (r *walk) parses(file *load.File) bool {
	if err := file.SyntaxError; err != nil && r.isNew(err.Pos, "") {
		r.report.Addf(err.Pos, diag.Compile, "%s", err.Msg).Hintf("fix the syntax, and run toolgen again")
	}
	return file.SyntaxError == nil
}

func (r *walk) compileError(path []string, pos token.Position, message string) {
	if r.isNew(pos, "") {
		r.report.Addf(pos, diag.Compile, "%s: %s", strings.Join(path, " → "), strings.Join(strings.Fields(message), " ")).
			Hintf("a type that a tool reaches must compile without the generated file")
	}
}

func (r *walk) doesNotCompile(t types.Type) *model.Type {
	from := r.at
	for spelt := t; declaredName(spelt) != nil; {
		from = r.position(declaredName(spelt).Pos())
		alias, ok := spelt.(*types.Alias)
		if !ok {
			break
		}
		spelt = alias.Rhs()
	}
	pos, message := r.CompileError(from)
	r.compileError(r.path, pos, message)
	return &model.Type{Go: t}
}

// mustCompile reports the errors in a declaration that leave no invalid type behind, such as a field declared twice.
// It waits for the walk, which can give the others a longer path.
func (r *walk) mustCompile(from, to token.Pos) {
	if errs := r.ErrorsIn(from, to); errs != nil {
		path := slices.Clone(r.path)
		r.later = append(r.later, func() {
			for _, err := range errs {
				r.compileError(path, r.position(err.Pos), err.Msg)
			}
		})
	}
}
