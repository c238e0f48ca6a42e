package emit

import (
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/naming"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

// sharedSchemas writes each schema once. A whole schema, or the properties of a struct, that comes again is a constant.
type sharedSchemas struct {
	uses      map[string]int    // by JSON
	preferred map[string]string // a name, by JSON
	constants map[string]string // by JSON
	decls     []jen.Code
}

func (e *emitter) findSharedSchemas() {
	e.schemas = sharedSchemas{uses: map[string]int{}, preferred: map[string]string{}, constants: map[string]string{}}
	add := func(schema string, t *model.Type, fallback string) {
		if schema == "" {
			return
		}
		if def := t.EncodedAs().Def; def != nil && def.Go != nil {
			fallback = def.Name
		}
		tree, _ := jsontree.Parse(schema)
		e.countUses(tree, fallback+"Schema")
	}
	for _, t := range e.pkg.Tools {
		add(t.InputSchema, t.Args, naming.Pascal(t.Name)+"Input")
		add(t.OutputSchema, t.Result, naming.Pascal(t.Name)+"Output")
	}
	for _, s := range e.pkg.Schemas {
		add(s.InputSchema, s.Decoded, s.TypeName.Name())
	}
}

// countUses skips the inside of a schema that it has seen before, since that schema is written only once.
func (e *emitter) countUses(value *jsontree.Value, preferred string) {
	text := value.String()
	if len(text) <= wrapAt {
		return
	}
	if owner := e.pkg.PropertiesOf[text]; owner != "" {
		preferred = owner + "Properties"
	}
	if preferred != "" {
		if e.schemas.uses[text]++; e.schemas.uses[text] > 1 {
			return
		}
		e.schemas.preferred[text] = preferred
	}
	for _, item := range value.Items {
		e.countUses(item, "")
	}
	for _, member := range value.Members {
		e.countUses(member.Value, "")
	}
}

// schemaCode writes a schema as a constant expression.
func (e *emitter) schemaCode(schema string) jen.Code {
	if e.schemas.uses[schema] > 1 {
		return e.schemaConstant(schema, 2)
	}
	return e.schemaLines(schema, 2)
}

func (e *emitter) schemaConstant(text string, lineDepth int) jen.Code {
	if e.schemas.constants[text] == "" {
		name := e.names.global(lowerCamel(e.schemas.preferred[text]))
		e.schemas.constants[text] = name
		value := e.schemaLines(text, lineDepth)
		e.schemas.decls = append(e.schemas.decls, jen.Id(name).Op("=").Add(value))
	}
	return jen.Id(e.schemas.constants[text])
}

// schemaLines gives each property, which is lineDepth objects down, a line, so that a change to one shows as that in a diff.
func (e *emitter) schemaLines(text string, lineDepth int) jen.Code {
	if len(text) <= wrapAt {
		return literal(text)
	}
	tree, _ := jsontree.Parse(text)
	w := schemaWriter{emitter: e, code: jen.Null(), lineDepth: lineDepth}
	w.write(tree, 0)
	w.flush()
	return w.code
}

// schemaWriter writes JSON as a sum of literals and constants.
type schemaWriter struct {
	*emitter
	code      *jen.Statement
	lineDepth int
	pending   strings.Builder
	started   bool // a term has been written
	newLine   bool // the next term starts a line
}

func (w *schemaWriter) term(code jen.Code) {
	if w.started && w.newLine {
		w.code.Op("+").Line()
	} else if w.started {
		w.code.Op("+")
	}
	w.code.Add(code)
	w.started, w.newLine = true, false
}

func (w *schemaWriter) flush() {
	if w.pending.Len() > 0 {
		w.term(literal(w.pending.String()))
		w.pending.Reset()
	}
}

func (w *schemaWriter) endLine() {
	w.flush()
	w.newLine = true
}

// write writes a value that is inside depth objects.
func (w *schemaWriter) write(value *jsontree.Value, depth int) {
	switch text := value.String(); {
	case depth > 0 && w.schemas.uses[text] > 1 && w.pkg.PropertiesOf[text] != "":
		w.flush()
		w.term(w.schemaConstant(text, 1))
	case value.Kind == jsontree.Object:
		w.object(value, depth+1)
	case value.Kind == jsontree.Array:
		w.pending.WriteByte('[')
		for i, item := range value.Items {
			if i > 0 {
				w.pending.WriteByte(',')
			}
			w.write(item, depth)
		}
		w.pending.WriteByte(']')
	default:
		w.pending.WriteString(text)
	}
}

func (w *schemaWriter) object(value *jsontree.Value, depth int) {
	isObject := func(m jsontree.Member) bool { return m.Value.Kind == jsontree.Object }
	listsSchemas := depth == w.lineDepth && lists.All(value.Members, isObject)
	w.pending.WriteByte('{')
	for i, member := range value.Members {
		if i > 0 {
			w.pending.WriteByte(',')
		}
		afterList := i > 0 && depth == w.lineDepth-1 && value.Members[i-1].Key == "properties"
		if listsSchemas && (i > 0 || depth > 1) || afterList {
			w.endLine()
		}
		w.pending.WriteString(jsonKey(member.Key))
		w.write(member.Value, depth)
	}
	w.pending.WriteByte('}')
}
