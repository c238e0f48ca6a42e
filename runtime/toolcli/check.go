package toolcli

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/toolgen/toolgen/runtime/tool"
)

// check says what would become of each recorded call in a JSON Lines file, and runs none.
func (c *command) check(ctx context.Context, path string) error {
	recorded, err := await(ctx, func() ([]byte, error) {
		if path == "-" {
			return io.ReadAll(c.stdin)
		}
		return os.ReadFile(path)
	})
	if err != nil {
		return fmt.Errorf("reading the calls: %w", err)
	}
	var calls, repaired, held, refused int
	for i, line := range bytes.Split(bytes.TrimPrefix(recorded, []byte("\ufeff")), []byte("\n")) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		result := c.dryRun(ctx, line)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if calls++; len(result.Repairs) > 0 {
			repaired++
		}
		if result.Err != nil && result.Err.Kind == tool.KindApprovalRequired {
			held++
		} else if result.Err != nil {
			refused++
		}
		if err := c.printCheck(i+1, result); err != nil {
			return err
		}
	}
	if calls == 0 { // A recording that failed must not pass for one in which nothing is refused.
		return errors.New("there is no call to check")
	}
	fmt.Fprintf(c.stderr, "%d checked: %d refused, %d held for approval, %d repaired\n", calls, refused, held, repaired)
	if refused > 0 {
		return errCallFailed
	}
	return nil
}

func (c *command) dryRun(ctx context.Context, line []byte) tool.Result {
	var recorded struct {
		Name      string          `json:"name"`
		Arguments json.RawMessage `json:"arguments"`
	}
	if err := json.Unmarshal(line, &recorded); err != nil || recorded.Name == "" {
		const message = `The line is not a call, as in {"name": "…", "arguments": {…}}.`
		return tool.Result{Err: &tool.Error{Kind: tool.KindInvalidArguments, Message: message}}
	}
	var text string
	if json.Unmarshal(recorded.Arguments, &text) == nil { // Some APIs record the arguments inside a string.
		recorded.Arguments = []byte(text)
	}
	return c.d.DryRun(ctx, tool.Call{Name: recorded.Name, Arguments: recorded.Arguments})
}

// printCheck prints nothing, unless as JSON, for a call that would run just as it was sent.
func (c *command) printCheck(line int, result tool.Result) error {
	if c.json {
		return c.printJSON(struct {
			Line int `json:"line"`
			outcome
		}{line, outcomeOf(result)})
	}
	var b strings.Builder
	for _, repair := range result.Repairs {
		fmt.Fprintf(&b, "line %d: %s: %s: %s\n", line, result.Name, strings.TrimSpace("repaired "+repair.Path), repair.Message)
	}
	if result.Err != nil {
		fmt.Fprintf(&b, "line %d: %s\n", line, strings.ReplaceAll(result.Text(), "\n", "\n  "))
	}
	return c.print(b.String())
}
