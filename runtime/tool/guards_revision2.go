package tool

import (
	"sync"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// revision2Guards walks the arguments through the generated code of revision 2, which says nothing of them beforehand.
type revision2Guards struct {
	lister   codec.PartLister
	caseName string

	once      sync.Once
	validated bool // a value inside the arguments has a Validate method
	promoted  bool // that of the arguments is called on such a value
}

func (g *revision2Guards) list(args any, everyType bool, visit func(path string, value any, validate bool)) {
	g.lister.ListParts(g.caseName, args, codec.Parts{Visit: visit, EveryType: everyType})
}

func (g *revision2Guards) validatesInside(args any) bool {
	g.once.Do(func() {
		g.list(args, true, func(_ string, value any, validate bool) {
			g.validated, g.promoted = g.validated || validate && isValidator(value), g.promoted || value == args
		})
	})
	return g.validated
}

func (g *revision2Guards) walk(w *wire.Walk, args any) {
	if whole, ok := args.(wire.Validator); ok && w.Validate != nil && !g.promoted {
		w.Validate(whole)
	}
	g.list(args, false, func(path string, value any, validate bool) {
		w.Prefix = path
		if validate {
			codec.Root(w).Visit(value)
		} else {
			codec.Root(w).VisitUnvalidated(value)
		}
	})
}
