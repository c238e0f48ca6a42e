// Package message holds what a model is told both by the dispatcher, and by adapters
// where they have no dispatcher at hand, as in a Temporal workflow.
package message

import (
	"strconv"

	"github.com/toolgen/toolgen/internal/wire"
)

// Reasons for a denial.
const (
	NotApproved = "it was not approved."
	Expired     = "its approval has expired."
)

// WithReason ends a sentence with its reason, which may be empty.
func WithReason(what, reason string) string {
	if reason == "" {
		return what + "."
	}
	return what + ": " + reason
}

// Denied is for a call that was not allowed.
func Denied(name, reason string) string {
	return WithReason("The call of "+name+" was denied, and did not run", reason)
}

// AlreadyAnswered is for the second answer to one approval.
func AlreadyAnswered(name string) string {
	return "This call of " + name + " was already answered, and the first answer stands."
}

// Halted is for a write that follows one which was abandoned, or else has failed.
func Halted(name string, abandoned bool) string {
	if abandoned {
		return name + " did not run, because an earlier call of this turn did not finish."
	}
	return name + " did not run, because an earlier call of this turn did not succeed, or is waiting for approval."
}

// TimedOut is for a call whose deadline has passed.
func TimedOut(name string, started bool) string { return name + " timed out" + when(started) }

// Canceled is for a call whose context was canceled.
func Canceled(name string, started bool) string { return name + " was canceled" + when(started) }

func when(started bool) string {
	if started {
		return "."
	}
	return " before it ran."
}

// Unsent is for a tool that ran, and whose result is lost.
func Unsent(name, reason string) string {
	return name + " ran, but its result cannot be sent: " + reason + "."
}

// CutEnd shortens text to limit bytes, with a notice that counts towards them if there is room for it.
func CutEnd(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	notice := cutNotice(text)
	if limit > len(notice) {
		limit -= len(notice)
	}
	return wire.Cut(text, limit) + notice
}

// CutMiddle is CutEnd for an error, which keeps both its ends: the cause usually comes last.
func CutMiddle(text string, limit int) string {
	notice := cutNotice(text) + "\n"
	half := (limit - len(notice)) / 2
	if len(text) <= limit || half < len(notice) {
		return CutEnd(text, limit)
	}
	return wire.Cut(text, half) + notice + wire.Tail(text, limit-len(notice)-half)
}

func cutNotice(text string) string {
	return "\n[truncated: cut from " + strconv.Itoa(len(text)) + " bytes]"
}
