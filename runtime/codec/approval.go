package codec

import "context"

// Binder is a [Tools] with a bound directive.
type Binder interface {
	// Bound returns a function that writes the bound values in a tool's arguments as one JSON object, or nil if it has none.
	Bound(name string) func(w *Writer, args any)
}

// Previewer is a [Tools] with a preview directive.
type Previewer interface {
	// Preview calls a tool's preview function. For a tool with none it returns "". The function gets what
	// withoutSecrets returns, which is the arguments decoded anew with each secret zero, and the injected values of args.
	Preview(ctx context.Context, name string, args any, withoutSecrets func() any) (string, error)
}

// CallReader is a [Tools] with a tool that may ask its context about the call, as with tool.CallID.
type CallReader interface {
	// ReadsCall reports whether a tool, or an inject function of it, may do so. Other tools' calls need no context of their own.
	ReadsCall(name string) bool
}

// SecretInjector is a [Tools] that injects a value with a secret directive.
type SecretInjector interface {
	// InjectedSecrets returns a function that gives hide the text of each injected secret in a tool's arguments, or nil if it has none.
	InjectedSecrets(name string) func(args any, hide func(text string))
}
