package tool

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/suggest"
	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
	"github.com/toolgen/toolgen/runtime/internal/message"
)

// What the dispatcher tells a model when a call goes wrong.

const (
	nameBytes    = 80
	pathBytes    = 120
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
		names = append(names, SearchToolsName, CallToolName)
	}
	text := "Unknown tool " + strconv.Quote(wire.Excerpt(name, nameBytes)) + "."
	near := slices.DeleteFunc(suggest.Nearest(name, names), func(known string) bool {
		// A model takes a suggestion at its word, so a mere likeness must not lead it to a tool that may destroy something.
		t := d.byName[known]
		mayDestroy := t.ReadOnly != Yes && t.Destructive != No
		return !d.isOffered(ctx, known) || mayDestroy && !suggest.IsSlip(name, known)
	})
	switch {
	case len(near) > 0:
		text += " Did you mean " + strings.Join(near, " or ") + "?"
		if slices.ContainsFunc(near, func(name string) bool { return d.byName[name].hidden }) {
			text += " " + SearchToolsName + " gives the definition."
		}
	case d.hide != nil:
		text += " Use a name from your list of tools, or find one with " + SearchToolsName + "."
	case len(names) == 0:
		text += " No tools are available."
	case len(names) <= mostListed:
		text += " The tools are " + strings.Join(names, ", ") + "."
	default:
		text += " Use a name from your list of tools."
	}
	return &Error{Kind: KindUnknownTool, Message: text}
}

// toolNamed stands in for a tool in a message, where there is only its name.
func toolNamed(name string) *preparedTool { return &preparedTool{Definition: &Definition{Name: name}} }

// phrase picks the words for a tool's call, or for the structured output that a Schema decodes.
func (t *preparedTool) phrase(forCall, forOutput string) string {
	if t.isOutput {
		return forOutput
	}
	return forCall
}

func (t *preparedTool) invalidBecause(problem string) *Error {
	return t.invalid([]Problem{{Message: problem}}, false, nil)
}

func (t *preparedTool) invalid(problems []Problem, more bool, cause error) *Error {
	text := t.phrase("Invalid arguments for "+t.Name+". Correct them and call it again",
		"The answer is not a valid "+t.Name+". Correct it and answer again")
	if more || len(problems) > wire.MaxProblems {
		problems = problems[:min(len(problems), wire.MaxProblems)]
		text += ". These are the first " + strconv.Itoa(len(problems)) + " problems, and there are more"
	}
	return &Error{Kind: KindInvalidArguments, Message: text + ":", Problems: problems, cause: cause}
}

// decodeError is the error of arguments that could not be decoded.
func (d *Dispatcher) decodeError(t *preparedTool, report *wire.Report) *Error {
	if t.options.HasSecrets && report.Failure == nil { // An unmarshaler's error often quotes its input.
		e := masking(true).decodeError(t, report)
		e.masked, e.cause = &modelText{e.Message, e.Problems}, withheld(e.cause)
		return e
	}
	return d.maskable(func(m masking) *Error { return m.decodeError(t, report) })
}

func (m masking) decodeError(t *preparedTool, report *wire.Report) *Error {
	if err := report.Failure; err != nil {
		what := t.Name + " did not run, because the values that it accepts could not be looked up"
		return &Error{Kind: KindFailed, Message: message.WithReason(what, m.visible(err)), cause: err}
	}
	problems := make([]Problem, len(report.Problems))
	var causes []error
	for i, note := range report.Problems {
		if note.InDefault { // The generator cannot run the application's own decoding code on a default.
			what := t.phrase(t.Name+" did not run", "The answer cannot be read as "+t.Name)
			return &Error{Kind: KindFailed, cause: note.Cause, Message: what + ": its own default for " +
				wire.Excerpt(note.Path, nameBytes) + " is not valid. Send a value for that property."}
		}
		problems[i] = Problem{note.Path, note.Message}
		if note.Cause == nil {
			continue
		}
		causes = append(causes, note.Cause)
		if text := withoutGoTypes(m.visible(note.Cause)); text != "" {
			problems[i].Message += ": " + wire.BothEnds(text, problemBytes)
		}
	}
	return t.invalid(problems, report.MoreProblems, errors.Join(causes...))
}

// withoutGoTypes drops the end of an unmarshaler's error if that is encoding/json's own complaint,
// which speaks of Go types. It goes by the text, since that package's error types need reflect.
func withoutGoTypes(text string) string {
	for _, complaint := range []string{"json: cannot unmarshal ", "json: unable to unmarshal "} {
		if before, _, found := strings.Cut(text, complaint); found {
			return strings.TrimRight(before, ": \n")
		}
	}
	return text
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

// problemsIn returns the problems in err, if it was made with Invalid.
func (m masking) problemsIn(err error) (problems []Problem) {
	public, private := split(err)
	if !slices.ContainsFunc(public, func(each *publicError) bool { return each.invalid }) {
		return nil
	}
	for _, each := range public {
		problems = append(problems, Problem{each.Path, wire.BothEnds(each.Message, problemBytes)})
	}
	for _, each := range private {
		if text := m.visible(each); text != "" {
			problems = append(problems, Problem{Message: wire.BothEnds(text, problemBytes)})
		}
	}
	return problems
}

// validateError is the error of a Validate method. It is nil for a nil *Error.
func (d *Dispatcher) validateError(t *preparedTool, err error) *Error {
	if !codec.Failed(err) {
		return nil
	}
	return d.maskable(func(m masking) *Error {
		if problems := m.problemsIn(err); problems != nil {
			return t.invalid(problems, false, err)
		}
		if e := m.forwarded(t, err); e != nil {
			return e
		}
		masked := t.phrase("the arguments are not acceptable", "the answer is not acceptable")
		return t.invalid([]Problem{{Message: cmp.Or(m.visible(err), masked)}}, false, err)
	})
}

// toolError is the error that a tool returned.
func (d *Dispatcher) toolError(t *preparedTool, err error) *Error {
	if errors.Is(err, errNotJSON) {
		return d.encodeError(t, &wire.Note{Message: errNotJSON.Error()})
	}
	return d.maskable(func(m masking) *Error {
		if problems := m.problemsIn(err); problems != nil {
			e := t.invalid(problems, false, err)
			if inner := errorIn(err); inner != nil {
				e.MayHaveTakenEffect = inner.MayHaveTakenEffect
			}
			return e
		}
		return m.failed(t, err)
	})
}

// injectError is the error of an inject function.
func (d *Dispatcher) injectError(t *preparedTool, err error) *Error {
	if !codec.Failed(err) {
		return &Error{Kind: KindFailed, Message: t.Name + " did not run: " + errOldFile.Error() + ".", cause: errOldFile}
	}
	return d.maskable(func(m masking) *Error { return m.failed(t, err) })
}

var errOldFile = errors.New("its generated code is too old to take a nil *tool.Error for no error")

func (m masking) failed(t *preparedTool, err error) *Error {
	if e := m.forwarded(t, err); e != nil {
		return e
	}
	return &Error{Kind: KindFailed, Message: message.WithReason(t.Name+" failed", m.visible(err)), cause: err}
}

func (d *Dispatcher) encodeError(t *preparedTool, fault *wire.Note) *Error {
	return d.maskable(func(m masking) *Error {
		reason := fault.Message
		if fault.Cause != nil {
			reason = strings.TrimSuffix(message.WithReason(reason, m.visible(fault.Cause)), ".")
		}
		return t.unsent(reason, fault.Cause)
	})
}

// unsent is the error of a tool that ran, and whose result cannot be sent.
func (t *preparedTool) unsent(reason string, cause error) *Error {
	return &Error{
		Kind: KindFailed, Message: message.Unsent(t.Name, reason),
		MayHaveTakenEffect: t.unsafeToRepeat(), cause: cause,
	}
}

func denied(name, reason string, cause error) *Error {
	return &Error{Kind: KindDenied, Message: message.Denied(name, reason), cause: cause}
}

// alreadyAnswered does not say that the call has not run, since the first answer may have run it.
func alreadyAnswered(name string) *Error {
	return &Error{Kind: KindDenied, Message: message.AlreadyAnswered(name)}
}

// afterEarlierRun is the error of a retry that stopped short of the tool. By itself, e would say that nothing ran.
func (t *preparedTool) afterEarlierRun(e *Error) *Error {
	retry := *e
	retry.Message, retry.MayHaveTakenEffect = "An earlier try of "+t.Name+" ran. On the retry: "+e.Message, true
	return &retry
}

// interrupted is the error of a call whose context has ended.
func (t *preparedTool) interrupted(ctx context.Context, started bool) *Error {
	e := &Error{Kind: KindCanceled, Message: message.Canceled(t.Name, started), MayHaveTakenEffect: started && t.unsafeToRepeat(), cause: ctx.Err()}
	if errors.Is(e.cause, context.DeadlineExceeded) {
		e.Kind, e.Message = KindTimeout, message.TimedOut(t.Name, started)
	}
	if cause := context.Cause(ctx); !errors.Is(e.cause, cause) {
		e.cause = errors.Join(e.cause, cause)
	}
	return e
}
