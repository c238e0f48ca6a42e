package tooltest

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/toolgen/toolgen/runtime/internal/message"
	"github.com/toolgen/toolgen/runtime/tool"
)

// shownBytes limits the arguments in a report.
const shownBytes = 4096

func (s *subject) describe(out outcome) string {
	return fmt.Sprintf("%s %s\narguments: %s\n%s", s.name, out.fault, message.CutMiddle(out.arguments, shownBytes), cmp.Or(out.err.Stack, out.err.Error()))
}

func (s *subject) neverRan(refusal outcome) string {
	const giveExample = "give the tool a //tool:example that it accepts"
	if refusal.arguments == "" {
		return s.name + " never ran: no arguments could be made from its schema\n" + giveExample
	}
	reason, hint := "middleware answered in its place", "test it with a dispatcher and a context that let the call through"
	if refusal.err != nil {
		reason = refusal.err.Error()
		if cause := refusal.err.Unwrap(); cause != nil && !strings.Contains(reason, cause.Error()) { // MaskErrors has hidden it.
			reason += " (" + cause.Error() + ")"
		}
		if refusal.err.Kind == tool.KindInvalidArguments {
			hint = giveExample
		}
	}
	return fmt.Sprintf("%s never ran: no call reached it, such as this one\narguments: %s\n%s\n%s", s.name, message.CutMiddle(refusal.arguments, shownBytes), reason, hint)
}

// panicSite returns the files and lines of a stack trace, which are the same for two calls that hit one bug.
func panicSite(stack string) string {
	var site strings.Builder
	for line := range strings.Lines(stack) {
		if strings.HasPrefix(line, "\t") {
			site.WriteString(line)
		}
	}
	return site.String()
}
