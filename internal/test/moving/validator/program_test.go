package validator_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/gen"
)

// header is followed by two lines for each field. With required, only the rules make a property required.
const header = `//tool:tags validate required
package main

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/toolgen/toolgen/runtime/tool"
)

var _ time.Time

func main() {
	d, out := tool.NewDispatcher(NewTools(), tool.Exact()), bufio.NewWriter(os.Stdout)
	defer out.Flush()
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		name, arguments, _ := strings.Cut(in.Text(), " ")
		fmt.Fprintln(out, d.Dispatch(context.Background(), tool.Call{Name: name, Arguments: []byte(arguments)}).Err == nil)
	}
}

`

// program has a tool for each field, and says which calls its dispatcher accepts.
type program struct {
	dir      string
	findings map[int][]string // the rules of those about each field
}

func newProgram(t *testing.T, fields []field) program {
	root, err := filepath.Abs(filepath.Join("..", "..", "..", ".."))
	require.NoError(t, err)
	t.Setenv("GOWORK", "off")
	p := program{t.TempDir(), map[int][]string{}}
	p.write(t, "go.mod", "module example.test/app\n\ngo 1.26.0\n\nrequire github.com/toolgen/toolgen v0.0.0\n\n"+
		fmt.Sprintf("replace github.com/toolgen/toolgen => %q\n", root))
	// The first run finds the fields that no value satisfies, and the second does without them.
	for range 2 {
		source := header
		for i, f := range fields {
			if slices.Contains(p.findings[i], "unsatisfiable") {
				source += "\n\n"
			} else {
				source += fmt.Sprintf("//tool:name t%d\nfunc T%[1]d(%s) {}\n", i, f.arguments())
			}
		}
		p.write(t, "main.go", source)
		files, findings, err := gen.Generate(t.Context(), gen.Config{Dir: p.dir})
		require.NoError(t, err)
		for _, finding := range findings {
			i := (finding.Pos.Line - 1 - strings.Count(header, "\n")) / 2
			require.True(t, finding.Severity != gen.Error || finding.Rule == "unsatisfiable", "%s\n%s", fields[max(i, 0)], finding)
			if finding.Rule != "missing-description" {
				p.findings[i] = append(p.findings[i], finding.Rule)
			}
		}
		if len(files) > 0 {
			p.write(t, "tools_gen.go", string(files[0].Content))
			break
		}
	}
	return p
}

func (p program) write(t *testing.T, name, content string) {
	require.NoError(t, os.WriteFile(filepath.Join(p.dir, name), []byte(content), 0o600))
}

// accepts answers each call, which is a tool's name, a space and arguments.
func (p program) accepts(t *testing.T, calls []string) map[string]bool {
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "go", "run", "-gcflags=-N -l", ".")
	cmd.Dir, cmd.Stdin, cmd.Stderr = p.dir, strings.NewReader(strings.Join(calls, "\n")), &stderr
	out, err := cmd.Output()
	require.NoError(t, err, stderr.String())
	answers, accepted := strings.Fields(string(out)), map[string]bool{}
	require.Len(t, answers, len(calls))
	for i, call := range calls {
		accepted[call] = answers[i] == "true"
	}
	return accepted
}
