package fantasytool

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/toolgen/toolgen/runtime/tool"
)

// inputFor returns a call's arguments as the model wrote them, unless they need a repair. fantasy would
// guess at what is not a JSON object, so that becomes an empty one, and is unreadable.
func inputFor(ctx context.Context, d *tool.Dispatcher, call tool.Call) (input string, unreadable bool) {
	var written, repaired object
	readable := json.Unmarshal(call.Arguments, &written) == nil && written != nil
	canonical, valid := d.CanonicalArguments(ctx, call)
	if def, _ := d.Lookup(call); valid && call.Name == tool.CallToolName && def.Name != call.Name {
		canonical = `{"name":"` + def.Name + `","arguments":` + canonical + `}`
	}
	switch {
	case valid && json.Unmarshal([]byte(canonical), &repaired) == nil && (!readable || !onlyAdds(written, repaired)):
		return canonical, false
	case readable:
		return string(call.Arguments), false
	}
	return "{}", true
}

// onlyAdds reports whether after is the same decoded JSON as before, but for defaults and nulls.
func onlyAdds(before, after any) bool {
	switch before := before.(type) {
	case object:
		members, ok := after.(object)
		for name, value := range before {
			ok = ok && onlyAdds(value, members[name])
		}
		return ok
	case []any:
		items, ok := after.([]any)
		return ok && slices.EqualFunc(before, items, onlyAdds)
	}
	return before == after
}
