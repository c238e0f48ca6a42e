package toolcli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/runtime/tool"
)

func (c *command) call(ctx context.Context, name string, args []string) error {
	// An unknown or forbidden tool has no schema here, and is the dispatcher's to refuse.
	def, _ := find(c.definitions(ctx), name)
	flags, text, err := c.parse(parseSchema(def.InputSchema), args)
	switch {
	case c.help:
		return c.show(ctx, name)
	case err != nil:
		return err
	}
	arguments, err := c.arguments(ctx, flags, text)
	if err != nil {
		return err
	}
	ctx = tool.WithProgress(ctx, c.progress)
	result := c.d.Dispatch(ctx, tool.Call{Name: name, Arguments: arguments})
	for _, repair := range result.Repairs {
		fmt.Fprintln(c.stderr, strings.TrimSpace("repaired "+repair.Path)+": "+repair.Message)
	}
	if repairs := result.Repairs; result.Pending != nil {
		result = c.ask(ctx, result)
		result.Repairs = repairs // A Pending holds arguments that are repaired already.
	}
	return c.report(result)
}

// arguments returns the JSON of a call that has flags, or else words that belong to no flag.
func (c *command) arguments(ctx context.Context, flags *input, words []string) ([]byte, error) {
	switch {
	case len(words) == 0:
		return flags.appendObject(nil), nil
	case len(flags.fields) > 0:
		return nil, misuse(fmt.Sprintf("%q belongs to no flag: give the arguments as flags or as JSON, not both", words[0]))
	case len(words) > 1:
		return nil, misuse("the JSON must be one argument: put it in quotes")
	case strings.TrimSpace(words[0]) == "": // A shell variable may be unset.
		return nil, misuse("the JSON is empty: write {} for no arguments")
	case words[0] != "-":
		return []byte(words[0]), nil
	}
	arguments, err := await(ctx, func() ([]byte, error) { return io.ReadAll(c.stdin) })
	if err != nil {
		return nil, fmt.Errorf("reading the arguments: %w", err)
	}
	if strings.TrimSpace(string(arguments)) == "" {
		// The command before the pipe may have failed, and the defaults are not what was meant.
		return nil, misuse("standard input is empty: write {} for no arguments")
	}
	return arguments, nil
}

// await stops waiting when ctx ends, since a read of standard input cannot be canceled.
func await[T any](ctx context.Context, read func() (T, error)) (T, error) {
	var value, none T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, context.Cause(ctx)
	}
}

func (c *command) progress(p tool.Progress) {
	amount := strconv.FormatFloat(p.Done, 'f', -1, 64)
	if p.Total > 0 {
		amount += "/" + strconv.FormatFloat(p.Total, 'f', -1, 64)
	}
	fmt.Fprintf(c.stderr, "[%s] %s\n", amount, cmp.Or(p.Message, p.Tool))
}
