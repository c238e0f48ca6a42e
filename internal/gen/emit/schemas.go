package emit

import (
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

// sharedSchemas writes each schema once. A whole schema, or the properties of a struct, that comes again is a constant.
type sharedSchemas struct {
	uses      map[string]int    // by JSON
	constants map[string]string // by JSON
	decls     declarations
}

func (e *emitter) findSharedSchemas() {
	e.schemas = sharedSchemas{uses: map[string]int{}, constants: map[string]string{}, decls: declarations{}}
	add := func(schema string) {
		if schema != "" {
			tree, _ := jsontree.Parse(schema)
			e.countUses(tree, true)
		}
	}
	for _, t := range e.pkg.Tools {
		add(t.InputSchema)
		add(t.OutputSchema)
	}
	for _, s := range e.pkg.Schemas {
		add(s.InputSchema)
	}
}

// countUses skips the inside of a schema that it has seen before, since that schema is written only once.
func (e *emitter) countUses(value *jsontree.Value, whole bool) {
	text := value.String()
	if len(text) <= wrapAt {
		return
	}
	if whole || e.pkg.PropertyLists[text] {
		if e.schemas.uses[text]++; e.schemas.uses[text] > 1 {
			return
		}
	}
	for _, item := range value.Items {
		e.countUses(item, false)
	}
	for _, member := range value.Members {
		e.countUses(member.Value, false)
	}
}

// schemaCode writes a schema as a constant expression.
func (e *emitter) schemaCode(schema string) jen.Code {
	if e.schemas.uses[schema] > 1 {
		return e.schemaConstant(schema, true)
	}
	return e.schemaLines(schema, 2)
}

// schemaConstant names a whole schema, or else the properties of one.
func (e *emitter) schemaConstant(text string, whole bool) jen.Code {
	if e.schemas.constants[text] == "" {
		properties, _ := jsontree.Parse(text)
		words, lineDepth := []string{"properties"}, 1
		if whole {
			words, lineDepth, properties = []string{"schema"}, 2, properties.Ensure("properties", jsontree.Object)
		}
		for _, property := range properties.Members {
			words = append(words, property.Key)
		}
		name := e.names.global(contentName(text, words...))
		e.schemas.constants[text] = name
		e.schemas.decls[name] = jen.Const().Id(name).Op("=").Add(e.schemaLines(text, lineDepth))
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
	case depth > 0 && w.schemas.uses[text] > 1 && w.pkg.PropertyLists[text]:
		w.flush()
		w.term(w.schemaConstant(text, false))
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
