package tool

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/suggest"
	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// What the dispatcher tells a model when a call goes wrong.

const (
	nameBytes    = 80
	problemBytes = 300     // of the application's own text in one problem
	errorBytes   = 8 << 10 // of a tool's error

	internalError = "The call stopped on an internal error."
)

func (d *Dispatcher) unknownTool(ctx context.Context, name string) *Error {
	const mostListed = 20
	var names []string
	for i := range d.tools {
		if t := &d.tools[i]; holdsScopes(ctx, t.Scopes) {
			names = append(names, t.Name)
		}
	}
	if d.hide != nil {
		names = append(names, searchToolsName, callToolName)
	}
	message := "Unknown tool " + strconv.Quote(wire.Excerpt(name, nameBytes)) + "."
	near := slices.DeleteFunc(suggest.Nearest(name, names), func(name string) bool { return !d.isServed(ctx, name) })
	switch {
	case len(near) > 0:
		message += " Did you mean " + strings.Join(near, " or ") + "?"
		if slices.ContainsFunc(near, func(name string) bool { return d.byName[name].hidden }) {
			message += " " + searchToolsName + " gives the definition."
		}
	case d.hide != nil:
		message += " Use a name from your list of tools, or find one with " + searchToolsName + "."
	case len(names) == 0:
		message += " No tools are available."
	case len(names) <= mostListed:
		message += " The tools are " + strings.Join(names, ", ") + "."
	default:
		message += " Use a name from your list of tools."
	}
	return &Error{Kind: KindUnknownTool, Message: message}
}

func (t *registered) invalid(problems []Problem, more bool, cause error) *Error {
	message := "Invalid arguments for " + t.Name + ". Correct them and call it again"
	if t.isAnswer {
		message = "The answer is not a valid " + t.Name + ". Correct it and answer again"
	}
	if more || len(problems) > wire.MaxProblems {
		problems = problems[:min(len(problems), wire.MaxProblems)]
		message += ". These are the first " + strconv.Itoa(len(problems)) + " problems, and there are more"
	}
	return &Error{Kind: KindInvalidArguments, Message: message + ":", Problems: problems, cause: cause}
}

func (d *Dispatcher) undecodable(t *registered, report *wire.Report) *Error {
	return d.worded(func(m masking) *Error { return m.undecodable(t, report) })
}

func (m masking) undecodable(t *registered, report *wire.Report) *Error {
	if err := report.Failure; err != nil {
		what := t.Name + " did not run, because the values that it accepts could not be looked up"
		return &Error{Kind: KindFailed, Message: withReason(what, m.visible(err)), cause: err}
	}
	problems := make([]Problem, len(report.Problems))
	var causes []error
	for i, note := range report.Problems {
		if note.InDefault { // The generator cannot run the application's own decoding code on a default.
			what := t.Name + " did not run"
			if t.isAnswer {
				what = "The answer cannot be read as " + t.Name
			}
			return &Error{Kind: KindFailed, cause: note.Cause, Message: what + ": its own default for " +
				wire.Excerpt(note.Path, nameBytes) + " is not valid. Send a value for that property."}
		}
		problems[i] = Problem{note.Path, note.Message}
		if note.Cause == nil {
			continue
		}
		causes = append(causes, note.Cause)
		// encoding/json, called from an UnmarshalJSON, speaks of Go types.
		if text := m.visible(note.Cause); text != "" && !strings.Contains(text, " into Go ") {
			problems[i].Message += ": " + wire.Excerpt(text, problemBytes)
		}
	}
	return t.invalid(problems, report.MoreProblems, errors.Join(causes...))
}

func repairsOf(report *wire.Report) (repairs []Repair) {
	for _, note := range report.Repairs {
		repairs = append(repairs, Repair{note.Path, note.Message})
	}
	if report.MoreRepairs {
		repairs = append(repairs, Repair{Message: "made more repairs than are listed"})
	}
	return repairs
}

// blamed returns the problems in err, if it was made with Invalid.
func (m masking) blamed(err error) (problems []Problem) {
	public, private := split(err)
	if !slices.ContainsFunc(public, func(part *publicError) bool { return part.invalid }) {
		return nil
	}
	for _, part := range public {
		problems = append(problems, Problem{part.Path, wire.Excerpt(part.Message, problemBytes)})
	}
	for _, part := range private {
		if text := m.visible(part); text != "" {
			problems = append(problems, Problem{Message: wire.Excerpt(text, problemBytes)})
		}
	}
	return problems
}

// rejected is the error of a Validate method. It is nil for a nil *Error.
func (d *Dispatcher) rejected(t *registered, err error) *Error {
	if !codec.Failed(err) {
		return nil
	}
	return d.worded(func(m masking) *Error {
		if problems := m.blamed(err); problems != nil {
			return t.invalid(problems, false, err)
		}
		if e := m.forwarded(t, err); e != nil {
			return e
		}
		masked := "the arguments are not acceptable"
		if t.isAnswer {
			masked = "the answer is not acceptable"
		}
		return t.invalid([]Problem{{Message: cmp.Or(m.visible(err), masked)}}, false, err)
	})
}

// toolError is the error that a tool returned.
func (d *Dispatcher) toolError(t *registered, err error) *Error {
	if errors.Is(err, errNotJSON) {
		return d.unencodable(t, &wire.Note{Message: errNotJSON.Error()})
	}
	return d.worded(func(m masking) *Error {
		if problems := m.blamed(err); problems != nil {
			e := t.invalid(problems, false, err)
			if inner := errorIn(err); inner != nil {
				e.MayHaveTakenEffect = inner.MayHaveTakenEffect
			}
			return e
		}
		return m.failed(t, err)
	})
}

// failed is the error of an inject function.
func (d *Dispatcher) failed(t *registered, err error) *Error {
	if !codec.Failed(err) {
		return &Error{Kind: KindFailed, Message: t.Name + " did not run: " + errOldFile.Error() + ".", cause: errOldFile}
	}
	return d.worded(func(m masking) *Error { return m.failed(t, err) })
}

var errOldFile = errors.New("its generated code is too old to take a nil *tool.Error for no error")

func (m masking) failed(t *registered, err error) *Error {
	if e := m.forwarded(t, err); e != nil {
		return e
	}
	return &Error{Kind: KindFailed, Message: withReason(t.Name+" failed", m.visible(err)), cause: err}
}

func (d *Dispatcher) unencodable(t *registered, fault *wire.Note) *Error {
	return d.worded(func(m masking) *Error {
		reason := fault.Message
		if fault.Cause != nil {
			reason = strings.TrimSuffix(withReason(reason, m.visible(fault.Cause)), ".")
		}
		return t.unsent(reason, fault.Cause)
	})
}

// unsent is the error of a tool that ran, and whose result cannot be sent.
func (t *registered) unsent(reason string, cause error) *Error {
	return &Error{
		Kind: KindFailed, Message: t.Name + " ran, but its result cannot be sent: " + reason + ".",
		MayHaveTakenEffect: t.changes(), cause: cause,
	}
}

func withReason(what, reason string) string {
	if reason == "" {
		return what + "."
	}
	return what + ": " + reason
}

func denied(name, reason string, cause error) *Error {
	return &Error{Kind: KindDenied, Message: withReason("The call of "+name+" was denied, and did not run", reason), cause: cause}
}

// afterEarlierRun is the error of a retry that stopped short of the tool. By itself, e would say that nothing ran.
func (t *registered) afterEarlierRun(e *Error) *Error {
	retry := *e
	retry.Message, retry.MayHaveTakenEffect = "An earlier try of "+t.Name+" ran. On the retry: "+e.Message, true
	return &retry
}

// interrupted is the error of a call whose context has ended.
func (t *registered) interrupted(ctx context.Context, started bool) *Error {
	e := &Error{Kind: KindCanceled, Message: t.Name + " was canceled", MayHaveTakenEffect: started && t.changes(), cause: ctx.Err()}
	if errors.Is(e.cause, context.DeadlineExceeded) {
		e.Kind, e.Message = KindTimeout, t.Name+" timed out"
	}
	if !started {
		e.Message += " before it ran"
	}
	e.Message += "."
	if cause := context.Cause(ctx); !errors.Is(e.cause, cause) {
		e.cause = errors.Join(e.cause, cause)
	}
	return e
}

// crashed is called while a goroutine unwinds, with what recover gave: nil for runtime.Goexit.
func crashed(value any, mayHaveTakenEffect bool) *Error {
	const stackBytes = 32 << 10
	stack := make([]byte, stackBytes)
	stack = stack[:runtime.Stack(stack, false)]
	cause, _ := value.(error)
	return &Error{
		Kind: KindPanic, Message: internalError, MayHaveTakenEffect: mayHaveTakenEffect,
		Stack: panicText(value) + "\n\n" + string(stack), cause: cause,
	}
}

func panicText(value any) (text string) {
	text = "panic with a value that has no text"
	defer func() { _ = recover() }() // The value's own method may panic too.
	switch value := value.(type) {
	case nil:
		return "runtime.Goexit"
	case string:
		return "panic: " + value
	case int:
		return "panic: " + strconv.Itoa(value)
	case error:
		return "panic: " + value.Error()
	case interface{ String() string }:
		return "panic: " + value.String()
	}
	return text
}
