// Package emit writes the generated file of a model.
package emit

import (
	"bytes"
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/model"
)

const (
	toolPath  = "github.com/toolgen/toolgen/runtime/tool"
	codecPath = "github.com/toolgen/toolgen/runtime/codec"
)

type emitter struct {
	pkg   *model.Package
	file  *jen.File
	names *names

	imports map[string]string // by path
	// The fixed local names, each renamed if the user has declared it.
	r, w, v, ctx, name, args string

	dispatch  string // the type that implements codec.Tools
	constants map[*model.Tool]string
	receivers map[*model.Receiver]string
	argTypes  map[*model.Def]string // of plain parameters

	tools []*model.Tool // by name

	schemas   sharedSchemas
	tables    map[string]string // their names, by their content
	functions map[any]string    // decoders and encoders, by what they are for
	pending   []func()          // the functions that have been called, and not yet written
	dynamic   string            // the encoder for what an `any` holds, once one is needed

	functionDecls, tableDecls declarations

	needsRevision2, needsRevision3 bool
}

// declarations are written in the order of their keys. In the order of the
// source, two branches that each add a tool would both add lines at the same places.
type declarations map[string]jen.Code

func (d declarations) sorted() (code []jen.Code) {
	for _, key := range slices.Sorted(maps.Keys(d)) {
		code = append(code, d[key])
	}
	return code
}

// File returns the source of the package's generated file.
func File(pkg *model.Package) ([]byte, error) {
	e := &emitter{
		pkg: pkg, file: jen.NewFilePathName(pkg.Types.Path(), pkg.Types.Name()), names: newNames(pkg.Declared),
		imports: map[string]string{}, constants: map[*model.Tool]string{}, receivers: map[*model.Receiver]string{},
		argTypes: map[*model.Def]string{}, tables: map[string]string{}, functions: map[any]string{},
		functionDecls: declarations{}, tableDecls: declarations{},
		tools: slices.SortedFunc(slices.Values(pkg.Tools), func(a, b *model.Tool) int { return strings.Compare(a.Name, b.Name) }),
	}
	e.file.HeaderComment(model.Header)
	if pkg.Constraint != nil {
		e.file.HeaderComment("//\n//go:build " + pkg.Constraint.String())
	}
	e.allocate()
	e.findSharedSchemas()
	if len(pkg.Tools) > 0 {
		e.registry()
	}
	for _, s := range pkg.Schemas {
		e.schemaFunction(s)
	}
	e.staleChecks() // Before the code that uses the types, since the compiler shows only its first few errors.
	if len(pkg.Tools) > 0 {
		e.dispatchType()
		e.decodeSwitch()
		e.injectSwitch()
		e.readsCallSwitch()
		e.injectedSecretsSwitch()
		e.boundSwitch()
		e.previewSwitch()
		e.guardsSwitch()
		e.enumSwitches()
		e.nilReceiverSwitch()
		e.callSwitch()
	}
	e.declareFunctions()
	e.declareEach("The schemas that are used more than once.", e.schemas.decls)
	e.declareEach("Validation rules.", e.tableDecls)
	e.versionCheck()

	var out bytes.Buffer
	if err := e.file.Render(&out); err != nil {
		return nil, fmt.Errorf("internal error: the code generated for %s is not Go: %w", pkg.Types.Path(), err)
	}
	return groupImports(out.Bytes()), nil
}

// section starts a top-level declaration, beneath its comment.
func (e *emitter) section(comment ...string) *jen.Statement {
	e.file.Line()
	for _, line := range comment {
		e.file.Comment("// " + line)
	}
	return e.file.Null()
}

// declareEach writes declarations with no group round them, in which gofmt would realign the neighbours of a new one.
func (e *emitter) declareEach(comment string, decls declarations) {
	if len(decls) == 0 {
		return
	}
	e.section(comment)
	e.file.Line()
	for _, decl := range decls.sorted() {
		e.file.Add(decl)
	}
}

// importName registers an import under a name that clashes with nothing, which jennifer does not check.
func (e *emitter) importName(path, name string) string {
	if e.imports[path] == "" {
		e.imports[path] = e.names.global(name)
		if e.imports[path] == name && strings.HasSuffix("/"+path, "/"+name) {
			e.file.ImportName(path, name)
		} else {
			e.file.ImportAlias(path, e.imports[path])
		}
	}
	return e.imports[path]
}

func (e *emitter) qual(path, name string) *jen.Statement {
	e.importName(path, path[strings.LastIndex(path, "/")+1:])
	return jen.Qual(path, name)
}

func (e *emitter) codec(name string) *jen.Statement { return e.qual(codecPath, name) }

// newCodec is codec for a name that the first runtime lacked.
func (e *emitter) newCodec(name string) *jen.Statement {
	e.needsRevision2 = true
	return e.codec(name)
}

// guardCodec is codec for a name that came with the guards on types.
func (e *emitter) guardCodec(name string) *jen.Statement {
	e.needsRevision3 = true
	return e.codec(name)
}

// failed tests an error of the user's, where a nil *tool.Error counts as no error.
func (e *emitter) failed(err string) jen.Code { return e.newCodec("Failed").Call(jen.Id(err)) }

// object refers to a package-level declaration.
func (e *emitter) object(object types.Object) *jen.Statement {
	pkg := object.Pkg()
	if pkg == nil || pkg.Path() == e.pkg.Types.Path() {
		return jen.Id(object.Name())
	}
	e.importName(pkg.Path(), pkg.Name())
	return jen.Qual(pkg.Path(), object.Name())
}

// groupImports puts the standard library first and apart, as goimports would.
func groupImports(source []byte) []byte {
	head, rest, _ := strings.Cut(string(source), "\nimport (\n")
	block, tail, _ := strings.Cut(rest, "\n)\n")
	var standard, others []string
	for line := range strings.SplitSeq(block, "\n") {
		_, path, _ := strings.Cut(line, `"`)
		first, _, _ := strings.Cut(path, "/")
		if strings.Contains(first, ".") {
			others = append(others, line)
		} else {
			standard = append(standard, line)
		}
	}
	block = strings.Trim(strings.Join(slices.Concat(standard, []string{""}, others), "\n"), "\n")
	return []byte(head + "\nimport (\n" + block + "\n)\n" + tail)
}
