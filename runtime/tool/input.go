package tool

import (
	"cmp"
	"context"
	"strings"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// input is the JSON of one call's arguments, with all that it takes to read it the same way again.
type input struct {
	tool       *preparedTool // nil if unknown
	text       string
	enumValues func(source string) ([]string, error) // nil if the tool has no enumFrom

	// large takes the place of text after the first reading. It is nil if text is short, or no hook can read it.
	large *largeInput

	injected *injectedSecrets // nil unless the tool injects a secret

	// A Pending's arguments get no repair, which would run another value than the one that
	// was shown. And the limits on size have been applied already, to what the model sent.
	fromIntactPending bool
}

// decode reads the arguments for the first time.
func (c *callState) decode(ctx context.Context, arguments []byte) {
	c.setText(arguments)
	if c.tool.enums != nil {
		c.enumValues = c.tool.enums.lookup(ctx)
	}
	limit := c.maxDecodedBytes
	if c.fromIntactPending {
		limit = 0
	}
	report := c.readArguments(ctx, limit)
	if report != nil {
		c.repairs = append(c.repairs, repairsOf(report)...)
	}
	if c.large != nil {
		c.leaveCallersMemory(c.decoded, len(c.repairs) > 0)
	}
}

// readArguments sets the arguments, or the refusal.
func (c *callState) readArguments(ctx context.Context, limit int) (report *wire.Report) {
	returned := false
	defer func() {
		if !returned {
			c.refusal = c.tool.crashedDecoding(recover())
		}
	}()
	c.args, report = c.read(wire.NoRewrite, limit, ctx.Done())
	switch {
	case report == nil || len(report.Problems) == 0:
		c.decoded, c.decoding = true, report
	case report.Canceled, report.Failure != nil && ctx.Err() != nil:
		c.args, c.refusal = nil, c.tool.interrupted(ctx, false)
	default:
		c.args, c.refusal = nil, c.decodeError(c.tool, report)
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
	options := &t.options // Taken by pointer: copying a struct right after writing to it is slow.
	if rewrite != wire.NoRewrite || limit != options.MaxDecodedBytes || done != nil || in.enumValues != nil || in.fromIntactPending || in.large != nil {
		own := *options
		own.Rewrite, own.MaxDecodedBytes, own.Done, own.EnumValues = rewrite, limit, done, in.enumValues
		own.Repair = own.Repair && !in.fromIntactPending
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
	return in.withoutDefaults()
}

func (in *input) withoutDefaults() string {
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
	return in.text, report == nil || len(report.Problems)+len(report.Repairs) == 0
}
