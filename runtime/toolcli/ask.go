package toolcli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/toolgen/toolgen/runtime/internal/message"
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

func (c *command) ask(ctx context.Context, p tool.Pending) tool.Result {
	const nobody = "it needs a person's approval, and there is no terminal to ask at."
	if c.terminal == nil {
		return c.d.Decline(ctx, p, nobody)
	}
	if _, err := fmt.Fprintf(c.terminal, "%s\nRun it? [y/N] ", p.Display()); err != nil {
		return c.d.Decline(ctx, p, nobody)
	}
	line, err := await(ctx, func() (string, error) { return bufio.NewReader(c.stdin).ReadString('\n') })
	if err != nil {
		fmt.Fprintln(c.terminal)
		return c.d.Decline(context.WithoutCancel(ctx), p, "the question was not answered.")
	}
	if answer := strings.ToLower(strings.TrimSpace(line)); answer == "y" || answer == "yes" {
		return c.d.Resume(ctx, p)
	}
	return c.d.Decline(ctx, p, message.Declined)
}
