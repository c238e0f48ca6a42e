package lock

import (
	"go/types"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/naming"
)

// addApproval records what a person is shown with a call of t.
func (e *Entry) addApproval(t *model.Tool, home *types.Package) {
	for _, v := range t.BoundValues {
		name := v.Name
		// The name alone could pass to another field.
		if !strings.HasSuffix(naming.Snake(v.Selector), naming.Snake(name)) {
			name = v.Selector + " as " + name
		}
		e.Bound = appendBound(e.Bound, name, v.Type, nil)
	}
	switch {
	case t.Preview == nil:
	case t.Preview.OnReceiver:
		e.Preview = "(" + t.Receiver.Name.Name() + ")." + t.Preview.Func.Name()
	default:
		e.Preview = objectName(t.Preview.Func, home)
	}
	if e.Bound != nil || e.Preview != "" {
		e.Version = 2
	}
}

// appendBound names the parts of a bound value, since an approval is not bound to a field that its JSON leaves out.
func appendBound(names []string, name string, t *model.Type, within []*model.Def) []string {
	switch t = t.EncodedAs(); {
	case t.Elem != nil && t.Kind != model.Quoted:
		return appendBound(names, name+"[]", t.Elem, within)
	case t.Kind != model.Struct || slices.Contains(within, t.Def):
		return append(names, name)
	}
	for _, f := range t.Def.Fields {
		names = appendBound(names, name+"."+f.Name, f.Type, append(within, t.Def))
	}
	return names
}
