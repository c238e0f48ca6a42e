package emit

import (
	"time"

	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/runtime/tool"
)

// registry writes what users see: the tools' names, the constructor, and the structs of plain parameters.
func (e *emitter) registry() {
	e.section("The names by which a model calls the tools.").Const().DefsFunc(func(g *jen.Group) {
		for _, t := range e.tools {
			g.Id(e.constants[t]).Op("=").Lit(t.Name)
		}
	})

	// The constructor's parameters must hide nothing that its body uses, and that includes package time.
	var definitions, params, values []jen.Code
	for _, t := range e.pkg.Tools {
		definitions = append(definitions, e.definition(jen.Id(e.constants[t]), &t.Definition))
	}
	scope := newNames(e.names.taken)
	for _, receiver := range e.pkg.Receivers {
		name := scope.global(lowerCamel(receiver.Name.Name()))
		e.receivers[receiver] = name
		params, values = append(params, jen.Id(name).Add(e.receiverType(receiver))), append(values, keyed(name, jen.Id(name)))
	}
	e.section(e.pkg.Constructor + " returns this package's tools, for tool.NewDispatcher.").
		Func().Id(e.pkg.Constructor).Params(params...).Add(e.qual(toolPath, "Set")).Block(
		jen.Return(e.qual(toolPath, "Set").Call(e.codec("NewSet").Call(
			jen.Op("&").Id(e.dispatch).Values(values...),
			jen.Index().Add(e.qual(toolPath, "Definition")).Add(stacked(definitions...)),
		))),
	)

	for _, t := range e.tools {
		if name := e.argTypes[t.Args.Def]; name != "" {
			e.section(name + " holds the parameters of " + t.Name + ", as middleware and approvers see them.").
				Type().Id(name).StructFunc(func(g *jen.Group) { e.paramFields(g, t.Args.Def) })
		}
	}
}

func (e *emitter) dispatchType() {
	e.section(e.dispatch + " is the typed dispatch behind " + e.pkg.Constructor + ".").Type().Id(e.dispatch).StructFunc(func(g *jen.Group) {
		for _, receiver := range e.pkg.Receivers {
			g.Id(e.receivers[receiver]).Add(e.receiverType(receiver))
		}
	})
}

// schemaFunction writes the function that a schema directive asks for.
func (e *emitter) schemaFunction(s *model.Schema) {
	clear(e.names.locals)
	goType := s.TypeName.Type()
	constructor, guards := "NewSchema", jen.Nil()
	if code := e.guards(s.Guarded, s.Decoded); code != nil {
		constructor, guards = "NewGuardedSchema", code
	}
	schema := func() *jen.Statement { return e.qual(toolPath, "Schema").Types(e.typeCode(goType)) }
	e.section(s.Function() + " returns the schema " + s.Name + ", to ask a model for " + s.TypeName.Name() + " and to read its structured output.").
		Func().Id(s.Function()).Params().Add(schema()).Block(
		jen.Return(schema().Call(e.newCodec(constructor).Call(
			e.qual(toolPath, "Definition").Add(e.definition(literal(s.Name), &s.Definition)),
			e.decoderValue(s.Decoded), e.encoderValue(s.Encoded), guards,
		))),
	)
}

func (e *emitter) receiverType(receiver *model.Receiver) *jen.Statement {
	if receiver.Pointer {
		return jen.Op("*").Add(e.object(receiver.Name))
	}
	return e.object(receiver.Name)
}

func (e *emitter) paramFields(g *jen.Group, def *model.Def) {
	for _, param := range def.Params {
		name := param.Property
		if name == "" {
			name = "-"
		}
		g.Id(param.Field).Add(e.typeCode(param.Go)).Add(literal(`json:"` + name + `"`))
	}
}

func (e *emitter) definition(name jen.Code, t *tool.Definition) jen.Code {
	fields := []jen.Code{keyed("Name", name)}
	text := func(key, value string) {
		if value != "" {
			fields = append(fields, keyed(key, concatenated(wrapProse(value))))
		}
	}
	list := func(key string, values []string) {
		if len(values) > 0 {
			fields = append(fields, keyed(key, stringList(values)))
		}
	}
	hint := func(key string, value tool.Hint) {
		if value != tool.Unstated {
			fields = append(fields, keyed(key, e.qual(toolPath, map[tool.Hint]string{tool.Yes: "Yes", tool.No: "No"}[value])))
		}
	}
	text("Title", t.Title)
	text("Description", t.Description)
	fields = append(fields, keyed("InputSchema", e.schemaCode(t.InputSchema)))
	if t.OutputSchema != "" {
		fields = append(fields, keyed("OutputSchema", e.schemaCode(t.OutputSchema)))
	}
	list("Examples", t.Examples)
	list("Groups", t.Groups)
	if t.Meta != "" {
		fields = append(fields, keyed("Meta", literal(t.Meta)))
	}
	e.needsRevision2 = e.needsRevision2 || len(t.Groups) > 0 || t.Meta != ""
	list("Aliases", t.Aliases)
	list("Scopes", t.Scopes)
	if t.NeedsApproval {
		fields = append(fields, keyed("NeedsApproval", jen.True()))
	}
	if t.MayNeedApproval {
		fields = append(fields, keyed("MayNeedApproval", jen.True()))
	}
	if t.Timeout > 0 {
		fields = append(fields, keyed("Timeout", e.duration(t.Timeout)))
	}
	hint("ReadOnly", t.ReadOnly)
	hint("Idempotent", t.Idempotent)
	hint("Destructive", t.Destructive)
	hint("OpenWorld", t.OpenWorld)
	return stacked(fields...)
}

func (e *emitter) duration(d time.Duration) jen.Code {
	unit, name := time.Nanosecond, "Nanosecond"
	for i, larger := range []time.Duration{time.Millisecond, time.Second, time.Minute, time.Hour} {
		if d%larger == 0 {
			unit, name = larger, []string{"Millisecond", "Second", "Minute", "Hour"}[i]
		}
	}
	return jen.Lit(int(d / unit)).Op("*").Add(e.qual("time", name))
}

// wrapProse breaks text after its line ends, and after a space once a line is long.
func wrapProse(text string) (lines []string) {
	start := 0
	for i := 1; i < len(text); i++ {
		if text[i-1] == '\n' && text[i] != '\n' || text[i-1] == ' ' && i-start >= wrapAt {
			lines, start = append(lines, text[start:i]), i
		}
	}
	return append(lines, text[start:])
}
