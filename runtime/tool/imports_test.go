package tool_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestImportsNoReflectAndNoOtherModule(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", "-f", "{{.ImportPath}} {{.Standard}}", ".").Output()
	require.NoError(t, err)
	require.Contains(t, string(out), "/runtime/codec ")
	for line := range strings.Lines(string(out)) {
		path, standard, _ := strings.Cut(strings.TrimSpace(line), " ")
		assert.NotEqual(t, "reflect", path)
		assert.True(t, standard == "true" || strings.HasPrefix(path, "github.com/toolgen/toolgen/"), path)
	}
}
