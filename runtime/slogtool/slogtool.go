// Package slogtool logs a dispatcher's calls with log/slog.
//
// It is a package of its own because log/slog imports reflect.
package slogtool

import (
	"context"
	"log/slog"
	"time"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/tool"
)

// The model chooses an unknown tool's name, and may choose a call's ID.
const nameBytes = 128

// Option configures [Middleware].
type Option func(*config)

type config struct{ arguments bool }

// WithArguments adds the arguments to each record, and the messages that quote them:
//
//	arguments  JSON, after repairs and defaults and with digests for secrets, if the arguments were valid
//	repaired   each repair's path and message
//	reply      what the model was told about invalid arguments
//	cause      for invalid arguments too
func WithArguments() Option { return func(c *config) { c.arguments = true } }

// Middleware writes one record, "tool call", when each call ends, refused ones too.
// A nil logger means [slog.Default]. The record has these attributes, without
// those that are empty:
//
//	tool                   the tool's name; for an unknown tool, the name asked for
//	call_id                the provider's ID for the call
//	principal              see [tool.WithPrincipal]
//	approval_id            the ID of the [tool.Pending] that the call waits on, or that was answered
//	reviewer               who answered; see [tool.WithReviewer]
//	declined               their answer was no
//	repeated               an earlier answer stands: nothing ran, and the outcome is that one's
//	bound                  the injected values that an approval is bound to, as JSON
//	outcome                "ok", or the error's [tool.Kind]
//	duration               from the end of decoding to the result, approval included
//	repairs, problems      how many the result lists
//	may_have_taken_effect  see [tool.Error]
//	cause                  why the call failed or was denied, even under [tool.MaskErrors]
//	stack                  a panic's value and stack trace
//
// The level is Error for a failure, timeout or panic, Warn for a call that was
// refused or canceled, and otherwise Info.
//
// Results are never logged, and arguments only with [WithArguments]. But cause and
// stack hold the application's own text, and so any argument that it put there,
// except one with a secret directive.
func Middleware(logger *slog.Logger, opts ...Option) tool.Middleware {
	var c config
	for _, opt := range opts {
		opt(&c)
	}
	return func(ctx context.Context, call *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		start := time.Now()
		result := next(ctx)
		duration := time.Since(start)

		log := logger
		if log == nil {
			log = slog.Default()
		}
		if level := levelOf(result.Err); log.Enabled(ctx, level) {
			log.LogAttrs(ctx, level, "tool call", c.attributes(ctx, call, result, duration)...)
		}
		return result
	}
}

func levelOf(err *tool.Error) slog.Level {
	if err == nil {
		return slog.LevelInfo
	}
	switch err.Kind {
	case tool.KindApprovalRequired:
		return slog.LevelInfo
	case tool.KindFailed, tool.KindTimeout, tool.KindPanic:
		return slog.LevelError
	default:
		return slog.LevelWarn
	}
}

func (c config) attributes(ctx context.Context, call *tool.Invocation, result tool.Result, duration time.Duration) []slog.Attr {
	err, outcome := result.Err, "ok"
	if err != nil {
		outcome = string(err.Kind)
	}
	var r record
	r.text("tool", wire.Cut(call.Name, nameBytes))
	r.text("call_id", wire.Cut(call.ID, nameBytes))
	r.text("principal", tool.Principal(ctx))
	if result.Pending != nil {
		r.text("approval_id", result.Pending.ID)
	} else {
		r.text("approval_id", call.PendingID)
	}
	r.text("reviewer", call.Reviewer)
	r.flag("declined", call.Declined)
	r.flag("repeated", call.Repeated())
	r.text("bound", call.Bound())
	r.text("outcome", outcome)
	r = append(r, slog.Duration("duration", duration))
	r.count("repairs", len(result.Repairs))
	if c.arguments {
		r.text("arguments", string(call.JSON()))
		r.repairs(result.Repairs)
	}
	if err == nil {
		return r
	}
	r.count("problems", len(err.Problems))
	r.flag("may_have_taken_effect", err.MayHaveTakenEffect)
	invalid := err.Kind == tool.KindInvalidArguments
	if invalid && c.arguments {
		r.text("reply", err.Error())
	}
	// The cause of invalid arguments is a parser's or a validator's error, which quotes them.
	if !invalid || c.arguments {
		r.cause(err)
	}
	r.text("stack", err.Stack)
	return r
}

// record collects the attributes that are not empty.
type record []slog.Attr

func (r *record) text(key, value string) {
	if value != "" {
		*r = append(*r, slog.String(key, value))
	}
}

func (r *record) flag(key string, set bool) {
	if set {
		*r = append(*r, slog.Bool(key, true))
	}
}

func (r *record) count(key string, n int) {
	if n > 0 {
		*r = append(*r, slog.Int(key, n))
	}
}

func (r *record) repairs(repairs []tool.Repair) {
	if len(repairs) == 0 {
		return
	}
	lines := make([]string, len(repairs))
	for i, repair := range repairs {
		lines[i] = repair.Message
		if repair.Path != "" {
			lines[i] = repair.Path + ": " + repair.Message
		}
	}
	*r = append(*r, slog.Any("repaired", lines))
}

func (r *record) cause(err *tool.Error) {
	if cause := err.Unwrap(); cause != nil {
		*r = append(*r, slog.Any("cause", cause))
	} else if err.Kind == tool.KindFailed || err.Kind == tool.KindDenied {
		r.text("cause", err.Message) // The dispatcher's own reason, such as an expired approval.
	}
}
