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

// notCompared is what a port changes that no call shows without running.
const notCompared = `note: no result was compared. Errors will read "NAME failed: …", an empty result "(no output)", and only read-only calls overlap`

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
	var noted tally
	for i, line := range bytes.Split(bytes.TrimPrefix(recorded, []byte("\ufeff")), []byte("\n")) {
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		result, notes := c.dryRun(ctx, line)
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
		noted.add(i+1, result.Name, notes)
		if err := c.printCheck(i+1, result, notes); err != nil {
			return err
		}
	}
	if calls == 0 { // A recording that failed must not pass for one in which nothing is refused.
		return errors.New("there is no call to check")
	}
	noted.print(c.stderr)
	fmt.Fprintln(c.stderr, notCompared)
	fmt.Fprintf(c.stderr, "%d checked: %d refused, %d held for approval, %d repaired\n", calls, refused, held, repaired)
	if refused > 0 {
		return errCallFailed
	}
	return nil
}

func (c *command) dryRun(ctx context.Context, line []byte) (tool.Result, []note) {
	var recorded struct {
		Name      string          `json:"name"`
		Arguments json.RawMessage `json:"arguments"`
	}
	if err := json.Unmarshal(line, &recorded); err != nil || recorded.Name == "" {
		const message = `The line is not a call, as in {"name": "…", "arguments": {…}}.`
		return tool.Result{Err: &tool.Error{Kind: tool.KindInvalidArguments, Message: message}}, nil
	}
	var text string
	if json.Unmarshal(recorded.Arguments, &text) == nil { // Some APIs record the arguments inside a string.
		recorded.Arguments = []byte(text)
	}
	call := tool.Call{Name: recorded.Name, Arguments: recorded.Arguments}
	result := c.d.DryRun(ctx, call)
	if result.Err != nil && result.Err.Kind != tool.KindApprovalRequired {
		return result, nil
	}
	return result, c.assumptions(ctx, call, result.Repairs)
}

// printCheck prints nothing, unless as JSON, for a call that would run with no repair.
func (c *command) printCheck(line int, result tool.Result, notes []note) error {
	if c.json {
		return c.printJSON(struct {
			Line int `json:"line"`
			outcome
			Notes []note `json:"notes,omitempty"`
		}{line, outcomeOf(result), notes})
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
