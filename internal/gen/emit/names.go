package emit

import (
	"go/token"
	"go/types"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/naming"
)

// names is the one allocator for every identifier of the file, so that none hides another or one of the user's.
type names struct {
	declared map[string]bool
	taken    map[string]bool
	locals   map[string]bool // of the function being written
}

func newNames(declared map[string]bool) *names {
	return &names{declared: declared, taken: map[string]bool{"init": true, "main": true}, locals: map[string]bool{}}
}

// global takes a name for the whole file.
func (n *names) global(preferred string) string {
	if numberedLocals[strings.TrimRight(preferred, "0123456789")] {
		preferred += "pkg"
	}
	name := preferred
	for i := 2; n.declared[name] || n.taken[name] || reservedLocals[name] || token.IsKeyword(name) || types.Universe.Lookup(name) != nil; i++ {
		name = preferred + strconv.Itoa(i)
	}
	n.taken[name] = true
	return name
}

// reservedLocals are the names of parameters and variables, which no import may take.
var reservedLocals = map[string]bool{
	"choice": true, "p": true, "r": true, "w": true, "v": true, "t": true, "a": true, "i": true, "j": true, "k": true, "ctx": true, "name": true,
	"args": true, "err": true, "out": true, "key": true, "item": true, "variant": true, "carried": true,
}

// numberedLocals are those of reservedLocals that take a number where a function needs several.
var numberedLocals = map[string]bool{"i": true, "variant": true, "carried": true}

// local returns the name that stands for one of reservedLocals in every function.
func (n *names) local(preferred string) string {
	name := preferred
	for n.declared[name] {
		name += "_"
	}
	return name
}

// fresh returns a local name that the function being written has not used.
func (n *names) fresh(preferred string) string {
	name := n.local(preferred)
	for i := 2; n.locals[name]; i++ {
		name = n.local(preferred + strconv.Itoa(i))
	}
	n.locals[name] = true
	return name
}

// index names the index of a loop that is inside depth others.
func (n *names) index(depth int) string {
	if depth < len("ijk") {
		return n.local("ijk"[depth : depth+1])
	}
	return n.local("i" + strconv.Itoa(depth+1))
}

// lowerCamel returns a name that is unexported, whatever script it is in.
func lowerCamel(name string) string {
	if name = naming.Camel(name); name == "" || !token.IsIdentifier(name+"_") || token.IsExported(name) {
		return "x" + name
	}
	return name
}

// allocate takes the names that users refer to first, so that no other name can force them to change.
func (e *emitter) allocate() {
	e.names.taken[e.pkg.Constructor] = true
	for _, s := range e.pkg.Schemas {
		e.names.taken[s.Function()] = true
	}
	for _, tool := range e.pkg.Tools {
		e.constants[tool] = e.names.global("Tool" + naming.Pascal(tool.Name))
	}
	for _, tool := range e.pkg.Tools {
		if def := tool.Args.Def; def.Params != nil {
			preferred := def.Name
			if !token.IsExported(preferred) {
				preferred = "Tool" + preferred
			}
			e.argTypes[def] = e.names.global(preferred)
		}
	}
	e.importName(toolPath, "tool")
	e.importName(codecPath, "codec")
	e.importName("context", "context")
	e.dispatch = e.names.global("generatedTools")
	e.r, e.w, e.v = e.names.local("r"), e.names.local("w"), e.names.local("v")
	e.ctx, e.name, e.args = e.names.local("ctx"), e.names.local("name"), e.names.local("args")
}
