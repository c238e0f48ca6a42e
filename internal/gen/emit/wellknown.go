package emit

import (
	"regexp"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/toolgen/toolgen/internal/gen/model"
)

var placeholder = regexp.MustCompile(`\$(\{[^}]+\}|v\.|[a-z]+)`)

// scalarCode fills in the Read or Write of a wellknown.Scalar for the value at p.
func (e *emitter) scalarCode(template string, t *model.Type, p place) jen.Code {
	e.needsRevision2 = e.needsRevision2 || t.Scalar.Since > 0
	code, rest := jen.Null(), template
	for at := placeholder.FindStringIndex(rest); at != nil; at = placeholder.FindStringIndex(rest) {
		code.Op(rest[:at[0]]).Add(e.fillIn(rest[at[0]+1:at[1]], t, p))
		rest = rest[at[1]:]
	}
	return code.Op(rest)
}

func (e *emitter) fillIn(name string, t *model.Type, p place) jen.Code {
	switch name {
	case "r":
		return jen.Id(e.r)
	case "w":
		return jen.Id(p.writer)
	case "v":
		return p.value()
	case "v.":
		return p.field("").value()
	case "p":
		return p.addr()
	case "rules":
		if t.Is("string") {
			return e.stringRules(t)
		}
		return e.numberRules(t)
	}
	if object := t.Objects[name]; object != nil {
		return e.object(object)
	}
	qualified := strings.Trim(name, "{}")
	dot := strings.LastIndex(qualified, ".")
	if qualified[:dot] == "codec" {
		return e.codec(qualified[dot+1:])
	}
	return e.qual(qualified[:dot], qualified[dot+1:])
}
