package tool

import (
	"context"

	"github.com/toolgen/toolgen/runtime/internal/registry"
)

func init() {
	registry.PendingArguments = func(ctx context.Context, dispatcher any, name string, arguments []byte) string {
		d, _ := dispatcher.(*Dispatcher)
		a, call := attempt{Dispatcher: d}, Call{Name: name, Arguments: arguments}
		a.identify(&call)
		if a.admit(ctx, &call); !a.decoded {
			return ""
		}
		return a.canonical(d.maxArgumentBytes)
	}
}
