package tool

import (
	"context"
	"errors"
	"strings"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// inject fills in the arguments that come from the context.
func (c *callState) inject(ctx context.Context, args any) *Error {
	t := c.tool
	if t.listSecrets != nil {
		defer c.noteInjectedSecrets(args) // An inject function that fails may quote what an earlier one gave.
	}
	// Even a nil *Error fails here: a generated file that returns one has skipped its later injections.
	if err := t.handler.Inject(ctx, t.caseName, args); err != nil {
		return c.injectError(t, err)
	}
	return nil
}

// bind returns the bound values in args, and the fixed ones, as a JSON object, or "" if there are none.
// For a resumed call, they must be those that the person was shown.
func (c *callState) bind(args any) (bound string, refusal *Error) {
	t := c.tool
	if t.writeBound != nil {
		if bound, refusal = c.encodeBound(args); refusal != nil {
			return "", refusal
		}
	}
	if len(bound) > len("{}") && t.fixed != "" {
		bound = strings.TrimSuffix(bound, "}") + "," + strings.TrimPrefix(t.fixed, "{")
	} else if t.fixed != "" {
		bound = t.fixed
	}
	if c.resumed != nil && c.resumed.Bound != bound {
		return "", denied(c.name, "its approval was given for other values than this caller has, such as for another account.", nil)
	}
	return bound, nil
}

func (c *callState) encodeBound(args any) (string, *Error) {
	t, out := c.tool, wire.Output{MaxBytes: c.maxEncodedBytes}
	_ = codec.Encode(&out, nil, func(w *codec.Writer) error { t.writeBound(w, args); return nil })
	var cause error
	switch bound := string(out.JSON); {
	case out.Fault != nil:
		cause = errors.Join(errors.New(out.Fault.Message), out.Fault.Cause)
	case strings.Contains(strings.ReplaceAll(bound, `\\`, ""), `\ufffd`): // Two such values would be shown, and compared, as one.
		cause = errors.New("it is not valid UTF-8")
	default:
		return bound, nil
	}
	return "", &Error{Kind: KindFailed, Message: t.Name + " did not run, because a value that it is bound to cannot be encoded.", cause: cause}
}

// checkBound compares the bound values of a resumed call that will not run. Its
// arguments need not be valid any more: the first run may have used up what they name.
func (c *callState) checkBound(ctx context.Context) *Error {
	if !c.tool.hasBoundValues() && c.resumed.Bound == "" {
		return nil
	}
	in := input{tool: c.tool, text: c.resumed.Arguments, fromIntactPending: true}
	args, report := in.read(wire.NoRewrite, 0, nil)
	call := &callInfo{id: c.id, givenKey: c.givenKey, decoding: report}
	if refusal := c.inject(&valuesContext{ctx, contextValues{call: call}}, args); refusal != nil {
		return refusal
	}
	_, refusal := c.bind(args)
	return refusal
}
