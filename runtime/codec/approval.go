package codec

import "context"

// Binder is a [Tools] with a bound directive.
type Binder interface {
	// WriteBound writes the bound values that Inject has put in args, as one JSON object. For a tool with none it writes nothing.
	WriteBound(name string, args any, w *Writer)
}

// Previewer is a [Tools] with a preview directive.
type Previewer interface {
	// Preview calls a tool's preview function on args. For a tool with none it returns "".
	Preview(ctx context.Context, name string, args any) (string, error)
}

// Injector is a [Tools] with an inject directive.
type Injector interface {
	// Injects reports whether Inject calls any function for a tool. Such a function may ask its context about the call.
	Injects(name string) bool
}
