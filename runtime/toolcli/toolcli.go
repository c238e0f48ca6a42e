// Package toolcli makes a command of a [tool.Dispatcher], so that its tools can be tried by hand and used in scripts:
//
//	shop list
//	shop show get_order
//	shop call get_order '{"order_id": "1001"}'
//	shop call get_order - < arguments.json
//	shop call get_order --order_id 1001
//
// A call passes every check that a model's call does. Results go to standard
// output; errors, repairs and progress go to standard error.
package toolcli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/toolgen/toolgen/runtime/tool"
)

// The exit statuses.
const (
	statusOK     = 0
	statusFailed = 1
	statusMisuse = 2
)

// Main runs the command that [os.Args] names, and exits with the status that [Run] returns.
func Main(ctx context.Context, d *tool.Dispatcher) {
	os.Exit(Run(ctx, d, os.Args[1:]))
}

// Run is [Main] for a program that has other commands, or must clean up before it
// exits. args start at "list", "show" or "call". ctx holds the caller's scopes and principal.
//
// It returns 0 on success, 1 for a call that failed or a result that could not be
// written, and 2 for a command line that it cannot read.
//
// If a call needs approval, it asks the person at the terminal, and denies the call
// if standard input is not one. An interrupt or SIGTERM cancels the call.
func Run(ctx context.Context, d *tool.Dispatcher, args []string) int {
	ctx, stop := signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // A second interrupt ends the process, even if a hook is stuck.

	c := command{d: d, program: filepath.Base(os.Args[0]), stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, terminal: terminal()}
	return c.run(ctx, args)
}

// command is one run of the program.
type command struct {
	d              *tool.Dispatcher
	program        string
	stdin          io.Reader
	stdout, stderr io.Writer
	terminal       io.Writer // where to ask what stdin will answer; nil if nobody is there

	json, help bool
}

// misuse is a mistake in the command line.
type misuse string

func (m misuse) Error() string { return string(m) }

// errCallFailed says that a call's error has been printed.
var errCallFailed = errors.New("the call failed")

func (c *command) run(ctx context.Context, args []string) int {
	err := c.execute(ctx, args)
	switch _, misused := errors.AsType[misuse](err); {
	case err == nil:
		return statusOK
	case misused:
		fmt.Fprintf(c.stderr, "%s: %v\nRun \"%[1]s --help\" for usage.\n", c.program, err)
		return statusMisuse
	case !errors.Is(err, errCallFailed):
		fmt.Fprintf(c.stderr, "%s: %v\n", c.program, err)
	}
	return statusFailed
}

func (c *command) execute(ctx context.Context, args []string) error {
	var words []string
	// What follows the name in a call is read with the tool's schema.
	for ; len(args) > 0 && (len(words) < 2 || words[0] != "call"); args = args[1:] {
		switch arg := args[0]; {
		case c.option(arg):
		case strings.HasPrefix(arg, "-"):
			return misuse(fmt.Sprintf("unknown option %q", arg))
		default:
			words = append(words, arg)
		}
	}
	if len(words) > 0 && words[0] == "help" {
		words[0], c.help = "show", true
	}
	switch {
	case c.help && len(words) < 2:
		return c.print(strings.ReplaceAll(usage, "PROGRAM", c.program))
	case len(words) == 0:
		return misuse("expected list, show or call")
	case words[0] == "list" && len(words) == 1:
		return c.list(ctx)
	case words[0] == "list":
		return misuse("list takes no arguments")
	case words[0] != "show" && words[0] != "call":
		return misuse(fmt.Sprintf("unknown command %q: expected list, show or call", words[0]))
	case len(words) != 2:
		return misuse(words[0] + " takes the name of one tool")
	case words[0] == "show" || c.help:
		return c.show(ctx, words[1])
	}
	return c.call(ctx, words[1], args)
}

// option reports whether arg is one of the command's own options, and sets it.
func (c *command) option(arg string) bool {
	switch arg {
	case "--json":
		c.json = true
	case "--help", "-h":
		c.help = true
	default:
		return false
	}
	return true
}

func (c *command) print(text string) error {
	_, err := io.WriteString(c.stdout, text)
	return err
}

const usage = `Usage:
  PROGRAM list                            list the tools
  PROGRAM show NAME                       describe a tool and its flags
  PROGRAM call NAME JSON                  call it with these arguments
  PROGRAM call NAME -                     read the JSON from standard input
  PROGRAM call NAME [--PROPERTY VALUE]... give each property as a flag

Options:
  --json      print JSON: definitions, or a call's result or error
  --help, -h  print this, or after a tool's name, describe that tool

Repeat a flag for the items of an array, and write --a.b for the property b of a.
An array or an object can also be given as JSON.

Exit status: 0 on success, 1 for a failed call, 2 for misuse.
`
