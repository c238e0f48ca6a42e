package toolcli

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/toolgen/toolgen/runtime/tool"
)

// terminal returns where the person who types on standard input will see a question, or nil if nobody types there.
func terminal() io.Writer {
	switch {
	case !isTerminal(os.Stdin):
		return nil
	case isTerminal(os.Stderr):
		return os.Stderr
	}
	return io.MultiWriter(os.Stdin, os.Stderr) // A terminal is opened for writing too.
}

// ask puts the Pending in a call's result to the person at the terminal, and returns what follows from the answer.
func (c *command) ask(ctx context.Context, waiting tool.Result) tool.Result {
	p := *waiting.Pending
	switch {
	case p.Via != "":
		return c.d.Decline(ctx, p, "")
	case c.terminal == nil && c.d.Settings().Store != nil:
		return waiting // for the command approve
	}
	switch yes, err := c.confirm(ctx, question(p)); {
	case err != nil:
		return c.d.Decline(context.WithoutCancel(ctx), p, err.Error()+".")
	case yes:
		return c.d.Resume(asReviewer(ctx), p)
	}
	return c.d.Decline(asReviewer(ctx), p, tool.ReasonUserDeclined)
}

func question(p tool.Pending) string { return strings.TrimSpace(p.Display() + "\n" + p.Preview) }

// asReviewer makes the command's principal the reviewer, unless the program has named one.
func asReviewer(ctx context.Context) context.Context {
	return tool.WithReviewer(ctx, cmp.Or(tool.Reviewer(ctx), tool.Principal(ctx)))
}

func (c *command) confirm(ctx context.Context, question string) (yes bool, err error) {
	nobody := errors.New("it needs a person's approval, and there is no terminal to ask at")
	if c.terminal == nil {
		return false, nobody
	}
	if _, err := fmt.Fprintf(c.terminal, "%s\nRun it? [y/N] ", question); err != nil {
		return false, nobody
	}
	line, err := await(ctx, func() (string, error) { return bufio.NewReader(c.stdin).ReadString('\n') })
	if err != nil {
		fmt.Fprintln(c.terminal)
		return false, errors.New("the question was not answered")
	}
	answer := strings.ToLower(strings.TrimSpace(line))
	return answer == "y" || answer == "yes", nil
}
