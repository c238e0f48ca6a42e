package resolve

import (
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/load"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// Types that cannot be used at all: they do not compile, have no end, or JSON cannot carry them.

// blame is one fault, however many paths lead to it.
type blame struct {
	at   token.Position
	what string
}

// isNew reports whether a fault is met for the first time.
func (r *resolver) isNew(at token.Position, what string) bool {
	seen := r.blamed[blame{at, what}]
	r.blamed[blame{at, what}] = true
	return !seen
}

// unsupported reports the type at the end of the current path.
func (r *resolver) unsupported(t types.Type, why, hint string) *model.Type {
	if what := r.spell(t) + " " + why; r.isNew(r.at, r.path[len(r.path)-1]+what) {
		r.report.Addf(r.at, diag.UnsupportedType, "%s: %s", strings.Join(r.path, " → "), what).Hintf("%s", hint)
	}
	return &model.Type{Go: t}
}

// parses reports a file's syntax error, after which the parser has only guessed at the rest.
func (r *resolver) parses(file *load.File) bool {
	if err := file.SyntaxError; err != nil && r.isNew(err.Pos, "") {
		r.report.Addf(err.Pos, diag.Compile, "%s", err.Msg).Hintf("fix the syntax, and run toolgen again")
	}
	return file.SyntaxError == nil
}

func (r *resolver) compileError(path []string, pos token.Position, message string) {
	if r.isNew(pos, "") {
		r.report.Addf(pos, diag.Compile, "%s: %s", strings.Join(path, " → "), strings.Join(strings.Fields(message), " ")).
			Hintf("a type that a tool reaches must compile without the generated file")
	}
}

func (r *resolver) doesNotCompile(t types.Type) *model.Type {
	from := r.at
	if layers := r.layers(t); layers != nil {
		from = r.position(layers[len(layers)-1].name.Pos())
	}
	pos, message := r.CompileError(from)
	r.compileError(r.path, pos, message)
	return &model.Type{Go: t}
}

// mustCompile reports the errors in a declaration that leave no invalid type behind, such as a field declared twice.
// It waits for the walk, which can give the others a longer path.
func (r *resolver) mustCompile(from, to token.Pos) {
	if errs := r.ErrorsIn(from, to); errs != nil {
		path := slices.Clone(r.path)
		r.later = append(r.later, func() {
			for _, err := range errs {
				r.compileError(path, r.position(err.Pos), err.Msg)
			}
		})
	}
}

// parts returns the types that t is written with.
func parts(t types.Type) (list []types.Type) {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		return slices.Collect(t.TypeArgs().Types())
	case *types.Map:
		return []types.Type{t.Key(), t.Elem()}
	case interface{ Elem() types.Type }:
		return []types.Type{t.Elem()}
	case *types.Signature:
		return []types.Type{t.Params(), t.Results()}
	case *types.Tuple:
		for v := range t.Variables() {
			list = append(list, v.Type())
		}
	case *types.Struct:
		for field := range t.Fields() {
			list = append(list, field.Type())
		}
	case *types.Interface:
		for method := range t.Methods() {
			list = append(list, method.Type())
		}
	}
	return list
}

func isInvalid(t types.Type) bool {
	return t.Underlying() == types.Typ[types.Invalid] || slices.ContainsFunc(parts(t), isInvalid)
}

// isEndless reports whether t is a late stage of a generic type that expands without end, as
// `type T[X any] []T[[]X]` does. The type checker hands such types over, and each stage may double the work.
func isEndless(t types.Type) bool {
	const deepestArgument = 12
	var exceeds func(t types.Type, depth int) bool
	exceeds = func(t types.Type, depth int) bool {
		return depth < 0 || slices.ContainsFunc(parts(t), func(part types.Type) bool { return exceeds(part, depth-1) })
	}
	return declaredName(types.Unalias(t)) != nil && exceeds(t, deepestArgument)
}

// embedsEndless is isEndless for t and all that it embeds, in which a search for a method would never return.
func embedsEndless(t types.Type, seen *typeutil.Map) bool {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if isEndless(t) {
		return true
	}
	if s, ok := t.Underlying().(*types.Struct); ok {
		for field := range s.Fields() {
			if field.Embedded() && seen.Set(field.Type(), true) == nil && embedsEndless(field.Type(), seen) {
				return true
			}
		}
	}
	return false
}

// stopsAt reports whether the walk must not enter t, because it or an earlier type of this tool has no end.
func (r *resolver) stopsAt(t types.Type) bool {
	if !r.endless && embedsEndless(t, new(typeutil.Map)) {
		r.endless = true
		r.report.Addf(r.at, diag.UnsupportedType, "%s reaches a generic type whose type arguments grow without end", r.path[0]).
			Hintf("where the generic type holds itself, give it its own type parameters unchanged")
	}
	return r.endless
}
