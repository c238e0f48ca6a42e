package release

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
)

// repository is the folder of a git working tree.
type repository string

func (r repository) git(ctx context.Context, args ...string) (string, error) {
	return run(ctx, string(r), "git", args...)
}

// run returns a command's output without its last newline.
func run(ctx context.Context, dir, program string, args ...string) (string, error) {
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir, cmd.Stderr = dir, &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", program, args[0], err, strings.TrimSpace(stderr.String()))
	}
	return strings.TrimSuffix(string(out), "\n"), nil
}
