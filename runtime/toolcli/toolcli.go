// Package toolcli makes a command of a [tool.Dispatcher], so that its tools can be tried by hand and used in scripts:
//
//	shop list
//	shop show get_order
//	shop call get_order '{"order_id": "1001"}'
//	shop call get_order - < arguments.json
//	shop call get_order --order_id 1001
//	shop check calls.jsonl
//	shop approvals
//	shop approve ID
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
// exits. args start at a command, such as "list". ctx holds the caller's scopes and principal.
//
// It returns 0 on success, 1 for a call that failed or a result that could not be
// written, and 2 for a command line that it cannot read.
//
// If a call needs approval, it asks the person at the terminal. If standard input is not one, it denies
// the call, or under [tool.KeepApprovals] leaves it waiting. The reviewer is that of ctx, or else its principal.
// An interrupt or SIGTERM cancels the call.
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
		case strings.HasPrefix(arg, "-") && (arg != "-" || len(words) == 0 || words[0] != "check"):
			return misuse(fmt.Sprintf("unknown option %q", arg))
		default:
			words = append(words, arg)
		}
	}
	if len(words) > 0 && words[0] == "help" {
		words[0], c.help = "show", true
	}
	switch {
	case c.help && (len(words) < 2 || words[0] != "show" && words[0] != "call"):
		return c.print(strings.ReplaceAll(usage, "PROGRAM", c.program))
	case len(words) == 0:
		return misuse("expected " + commands)
	}
	return c.runCommand(ctx, words[0], words[1:], args)
}

const commands = "list, show, call or check; or approvals, history, approve or decline"

// runCommand takes the words after the command's name, and for a call, all that follows the tool's name.
func (c *command) runCommand(ctx context.Context, name string, words, rest []string) error {
	switch name {
	case "list", "approvals", "history":
		switch {
		case len(words) > 0:
			return misuse(name + " takes no arguments")
		case name == "list":
			return c.list(ctx)
		}
		return c.listApprovals(ctx, name == "approvals")
	case "show", "call":
		switch {
		case len(words) != 1:
			return misuse(name + " takes the name of one tool")
		case name == "show" || c.help:
			return c.show(ctx, words[0])
		}
		return c.call(ctx, words[0], rest)
	case "check":
		if len(words) != 1 {
			return misuse("check takes one file of calls, or - for standard input")
		}
		return c.check(ctx, words[0])
	case "approve":
		if len(words) != 1 {
			return misuse("approve takes the ID of one approval")
		}
		return c.approve(ctx, words[0])
	case "decline":
		if len(words) == 0 || len(words) > 2 {
			return misuse("decline takes the ID of one approval, and optionally a reason in quotes")
		}
		return c.decline(ctx, words[0], strings.Join(words[1:], ""))
	}
	return misuse(fmt.Sprintf("unknown command %q: expected %s", name, commands))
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
  PROGRAM check FILE                      say what would become of each call in FILE, and run none;
                                          each line is {"name": …, "arguments": …}, and - is standard input

If the program keeps its approvals in a store:
  PROGRAM approvals                       list the calls that wait for approval
  PROGRAM history                         list every approval, and what came of it
  PROGRAM approve ID                      show a call at the terminal, and run it on "y"
  PROGRAM decline ID [REASON]             decline one

Options:
  --json      print JSON: definitions, or a call's result or error
  --help, -h  print this, or after a tool's name, describe that tool

Repeat a flag for the items of an array, and write --a.b for the property b of a.
An array or an object can also be given as JSON.

Exit status: 0 on success, 1 for a failed call, 2 for misuse.
`
