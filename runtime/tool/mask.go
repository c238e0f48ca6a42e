package tool

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/internal/message"
)

// How much of the application's errors a model sees, and how an *Error passes from a tool to its result.

// masking is true under MaskErrors.
type masking bool

const unmasked masking = false

// modelText is what a model reads of an Error.
type modelText struct {
	message  string
	problems []Problem
}

// maskable returns the error that build makes. It keeps the masked text beside it,
// since a tool may forward the error to a dispatcher that masks when this one does not.
func (d *Dispatcher) maskable(build func(masking) *Error) *Error {
	e := build(d.maskErrors)
	if masked := e; e.cause != nil {
		if !d.maskErrors {
			masked = build(true)
		}
		e.masked = &modelText{masked.Message, masked.Problems}
	}
	return e
}

// visible returns as much of the application's error as a model may see.
func (m masking) visible(err error) string {
	if !m {
		return message.CutMiddle(err.Error(), errorBytes)
	}
	var lines []string
	if inner := errorIn(err); inner != nil {
		if w := inner.underMask(); w.message != "" {
			lines = append(lines, (&Error{Message: w.message, Problems: w.problems}).Error())
		}
	}
	return withPublicErrors(lines, err)
}

// withPublicErrors returns the lines, and one more for each error made by Fail or Invalid that err wraps.
func withPublicErrors(lines []string, err error) string {
	public, _ := split(err)
	for _, shown := range public {
		lines = append(lines, shown.Error())
	}
	return message.CutMiddle(strings.Join(lines, "\n"), errorBytes)
}

// errorIn returns the first *Error that err is or wraps, or nil.
func errorIn(err error) *Error {
	e, _ := errors.AsType[*Error](err)
	return e
}

// forwarded returns the result's error if err is or wraps an *Error, and otherwise nil.
func (m masking) forwarded(t *preparedTool, err error) *Error {
	inner := errorIn(err)
	if inner == nil {
		return nil
	}
	e := &Error{
		Kind: cmp.Or(inner.Kind, KindFailed), MayHaveTakenEffect: inner.MayHaveTakenEffect,
		Stack: inner.Stack, cause: err, pending: inner.pending, pendingFrom: inner.pendingFrom,
	}
	problems := inner.Problems
	if m {
		w := inner.underMask()
		e.Message, problems = strings.TrimPrefix(withPublicErrors([]string{w.message}, err), "\n"), w.problems
	} else {
		// What wraps the error stays, but its problems must not be listed twice.
		e.Message = message.CutMiddle(strings.Replace(err.Error(), inner.Error(), inner.Message, 1), errorBytes)
	}
	if e.Message == "" && e.Kind == KindFailed {
		e.Message = t.Name + " failed."
	}
	e.Problems = slices.Clone(problems[:min(len(problems), wire.MaxProblems)])
	for i, problem := range e.Problems {
		e.Problems[i].Message = message.CutMiddle(problem.Message, errorBytes)
	}
	return e
}

// underMask returns what a model may see of e under MaskErrors. An Error that the application made is
// written for the model, but the message of a failure or a panic may quote a database or another server.
func (e *Error) underMask() modelText {
	switch {
	case e.masked != nil:
		return *e.masked
	case e.Kind == KindPanic:
		return modelText{internalError, e.Problems}
	case e.Kind == KindFailed || e.Kind == "":
		return modelText{"", e.Problems}
	case e.Kind == KindInvalidArguments && e.cause != nil: // Several Validate methods have had their say.
		problems := slices.Clone(e.Problems)
		public, _ := split(e.cause)
		for i, problem := range problems {
			if !slices.ContainsFunc(public, func(shown *publicError) bool { return shown.Message == problem.Message }) {
				problems[i].Message = "is not acceptable"
			}
		}
		return modelText{e.Message, problems}
	}
	return modelText{e.Message, e.Problems}
}
