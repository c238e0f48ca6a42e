package tool

import (
	"cmp"
	"context"
	"strings"
	"unsafe"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// input is the JSON of one call's arguments, with all that it takes to read it the same way again.
type input struct {
	tool       *registered // nil if unknown
	text       string
	enumValues func(source string) ([]string, error) // nil if the tool has no enumFrom

	// large takes the place of text after the first reading. It is nil if text is short, or no hook can read it.
	large *largeInput

	// accepted is set for the arguments of a genuine Pending. The limits on size have judged what the
	// model sent, and a repair now would run another value than the one that was shown.
	accepted bool
}

// decode reads the arguments for the first time.
func (a *attempt) decode(ctx context.Context, arguments []byte) {
	if len(arguments) <= wire.SharedInput && !a.tool.options.Borrowed {
		a.text = string(arguments)
	} else { // No string of a large or borrowed input refers to it once decoded, so it needs no copy.
		a.text = unsafe.String(unsafe.SliceData(arguments), len(arguments))
		if a.tool.hooked {
			a.large = new(largeInput)
		}
	}
	if a.tool.enums != nil {
		a.enumValues = a.tool.enums.lookup(ctx)
	}
	limit := a.maxDecodedBytes
	if a.accepted {
		limit = 0
	}
	report := a.load(ctx, limit)
	if report != nil {
		a.repairs = append(a.repairs, repairsOf(report)...)
	}
	if a.large != nil {
		if report != nil { // Another reading must make the same repairs, so it needs the same text.
			a.large.long = nil
		}
		if a.decoded {
			a.large.detach(a.text)
		}
		a.text = ""
	}
}

// load sets the arguments, or the refusal.
func (a *attempt) load(ctx context.Context, limit int) (report *wire.Report) {
	returned := false
	defer func() {
		if !returned {
			a.refusal = crashed(recover(), false)
		}
	}()
	a.args, report = a.read(wire.NoRewrite, limit, ctx.Done())
	switch {
	case report == nil || len(report.Problems) == 0:
		a.decoded = true
	case report.Canceled, report.Failure != nil && ctx.Err() != nil:
		a.args, a.refusal = nil, a.tool.interrupted(ctx, false)
	default:
		a.args, a.refusal = nil, a.undecodable(a.tool, report)
	}
	returned = true
	return report
}

func (in *input) json() string {
	if in.text == "" && in.large != nil {
		return in.large.json()
	}
	return in.text
}

// read decodes the arguments into at most limit bytes of memory, or into any number if limit is 0.
func (in *input) read(rewrite wire.Rewrite, limit int, done <-chan struct{}) (args any, report *wire.Report) {
	t, text := in.tool, in.json()
	options := &t.options // To pass on a struct that was just changed stalls the processor.
	if rewrite != wire.NoRewrite || limit != options.MaxDecodedBytes || done != nil || in.enumValues != nil || in.accepted || in.large != nil {
		own := *options
		own.Rewrite, own.MaxDecodedBytes, own.Done, own.EnumValues = rewrite, limit, done, in.enumValues
		own.Repair = own.Repair && !in.accepted
		if in.large != nil && in.text != "" {
			own.Long = &in.large.long
		}
		options = &own
	}
	report = codec.Decode(text, *options, func(r *codec.Reader) { args = t.handler.Decode(t.caseName, r) })
	return args, report
}

// canonical returns valid input as [Invocation.JSON] describes it. The defaults may take it up to limit bytes.
func (in input) canonical(limit int) string {
	if filled, ok := in.withDefaults(limit); ok {
		return filled
	}
	// The application's own decoding code may refuse what it accepted before, and "" would read as no arguments.
	_, plain := in.read(wire.Canonical, 0, nil)
	return cmp.Or(plain.JSON, in.json())
}

// withDefaults reports false if there are none, or if they would break a rule or the limit.
func (in input) withDefaults(limit int) (string, bool) {
	if !strings.Contains(in.tool.InputSchema, `"default"`) { // Most tools are spared two readings.
		return "", false
	}
	_, filled := in.read(wire.WithDefaults, limit, nil)
	if in.text, in.large = filled.JSON, nil; in.text == "" || len(in.text) > limit {
		return "", false
	}
	_, report := in.read(wire.NoRewrite, 0, nil)
	return in.text, report == nil
}
