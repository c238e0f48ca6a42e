package scenario_test

import (
	"fmt"
	"go/ast"
	"go/version"
	"os"
	"path/filepath"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func (m *module) run(name, script string) {
	for i, line := range strings.Split(script, "\n") {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		m.where = fmt.Sprintf("%s:%d: %s", name, i+1, line)
		line, negated := strings.CutPrefix(line, "! ")
		switch verb, rest, _ := strings.Cut(line, " "); verb {
		case "serve":
			m.serve(rest)
		case "call":
			m.call(rest)
		case "show":
			m.show(rest)
		default:
			m.command(verb, m.words(rest), negated)
		}
	}
}

// words splits at spaces, and reads Go's quotes.
func (m *module) words(text string) (words []string) {
	directive := ast.Directive{Args: text}
	args, err := directive.ParseArgs()
	require.NoError(m.t, err, m.where)
	for _, arg := range args {
		words = append(words, arg.Arg)
	}
	return words
}

func (m *module) command(verb string, args []string, negated bool) {
	status := 0
	if negated {
		status = 1
	}
	switch verb {
	case "toolgen":
		m.expect(status, m.toolgen, args...)
	case "cannot-run":
		m.expect(2, m.toolgen, args...)
	case "go":
		m.expect(status, "go", args...)
	case "findings":
		m.findings(args)
	case "output":
		m.holds(m.output, args, negated)
	case "holds":
		m.holds(m.read(args[0]), args[1:], negated)
	case "exists":
		_, err := os.Stat(m.path(args[0]))
		assert.Equal(m.t, negated, os.IsNotExist(err), m.where)
	case "same":
		assert.Equal(m.t, m.read(args[0]), m.read(args[1]), m.where)
	case "cd":
		m.dir = m.path(args[0])
	case "env":
		m.env = append(m.env, args...)
	case "needs-cgo":
		if m.expect(0, "go", "env", "CGO_ENABLED"); strings.TrimSpace(m.output) != "1" {
			m.t.Skip("cgo is off")
		}
	case "needs-go":
		if m.expect(0, "go", "env", "GOVERSION"); version.Compare(strings.TrimSpace(m.output), "go"+args[0]) < 0 {
			m.t.Skip("the rest needs Go", args[0])
		}
	default:
		m.edit(verb, args)
	}
}

func (m *module) holds(text string, parts []string, negated bool) {
	for _, part := range parts {
		if negated {
			assert.NotContains(m.t, text, part, m.where)
		} else {
			assert.Contains(m.t, text, part, m.where)
		}
	}
}

func (m *module) edit(verb string, args []string) {
	switch verb {
	case "write":
		m.write(args[0], args[1])
	case "cp":
		m.write(args[1], m.read(args[0]))
	case "rm":
		for _, name := range args {
			require.NoError(m.t, os.Remove(m.path(name)), m.where)
		}
	case "replace":
		content := m.read(args[0])
		require.Contains(m.t, content, args[1], m.where)
		m.write(args[0], strings.ReplaceAll(content, args[1], args[2]))
	case "symlink":
		if err := os.Symlink(filepath.FromSlash(args[1]), m.path(args[0])); err != nil {
			m.t.Skip("no symbolic links here:", err)
		}
	case "copy-runtime":
		m.copyRuntime(args[0])
	default:
		require.Fail(m.t, "unknown command", m.where)
	}
}
