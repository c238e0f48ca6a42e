// Package terminal is what the agents share: their settings, the shop, and the person at the keyboard.
package terminal

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"

	"github.com/toolgen/toolgen/runtime/tool"
)

// MaxTurns bounds the requests for one question, so that a model that keeps calling tools cannot run up a bill.
const MaxTurns = 10

// The ways for a question to end without a reply.
var (
	ErrTooManyTurns = fmt.Errorf("the model was still calling tools after %d turns", MaxTurns)
	ErrNoReply      = errors.New("the model gave no reply")
)

// Main runs an agent on standard input and output, and exits with status 1 if it fails.
func Main(run func(ctx context.Context, in io.Reader, out io.Writer) error) {
	if err := run(context.Background(), os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// Terminal talks to the customer.
type Terminal struct {
	mu  sync.Mutex // Calls may overlap, and each question must get its own answer.
	in  *bufio.Scanner
	out io.Writer
}

// New returns a terminal that reads lines from in.
func New(in io.Reader, out io.Writer) *Terminal {
	return &Terminal{in: bufio.NewScanner(in), out: out}
}

// Chat prints the reply to each line of input, until the input ends or reply fails.
func (t *Terminal) Chat(reply func(question string) (string, error)) error {
	for {
		question, ok := t.ask("you> ")
		if !ok {
			return t.in.Err()
		}
		if question == "" {
			continue
		}
		text, err := reply(question)
		if err != nil {
			return err
		}
		t.say("shop> " + text)
	}
}

func (t *Terminal) approve(_ context.Context, call *tool.Invocation) (tool.Decision, error) {
	prompt := "Allow " + call.Display() + "? [y/N] "
	if call.Preview != "" {
		prompt = call.Preview + "\n" + prompt
	}
	line, _ := t.ask(prompt)
	if strings.EqualFold(line, "y") || strings.EqualFold(line, "yes") {
		return tool.Approve, nil
	}
	return tool.Deny, nil
}

// show is middleware that prints a line for each call.
func (t *Terminal) show(ctx context.Context, call *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
	result := next(ctx)
	outcome := "ok"
	if result.Err != nil {
		outcome = string(result.Err.Kind)
	}
	t.say(fmt.Sprintf("  [%s: %s]", call.Name, outcome))
	return result
}

func (t *Terminal) ask(prompt string) (line string, ok bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	fmt.Fprint(t.out, prompt)
	ok = t.in.Scan()
	return strings.TrimSpace(t.in.Text()), ok
}

func (t *Terminal) say(line string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	fmt.Fprintln(t.out, line)
}
