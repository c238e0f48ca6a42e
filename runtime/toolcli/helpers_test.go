package toolcli

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/tool"
)

// ran is how a command ended.
type ran struct {
	status         int
	stdout, stderr string
}

// run runs c, with whatever streams it lacks.
func run(ctx context.Context, c command, args ...string) ran {
	var stdout, stderr strings.Builder
	c.program, c.stderr = "shop", &stderr
	if c.stdin == nil {
		c.stdin = strings.NewReader("")
	}
	if c.stdout == nil {
		c.stdout = &stdout
	}
	return ran{c.run(ctx, args), stdout.String(), stderr.String()}
}

// dynamic returns a command with one tool, "do".
func dynamic(t *testing.T, schema string, do func(context.Context, []byte) (tool.Result, error)) command {
	t.Helper()
	set, err := tool.Dynamic(tool.Definition{Name: "do", InputSchema: schema}, do)
	require.NoError(t, err)
	return command{d: tool.NewDispatcher(set)}
}

func echo(_ context.Context, arguments []byte) (tool.Result, error) {
	return tool.TextResult(string(arguments)), nil
}
