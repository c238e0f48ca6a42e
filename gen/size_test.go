package gen_test

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/gen"
)

// Each level has two ways to the next, so code that is written for each way doubles with each level.
func TestAFileGrowsWithItsTypesAndNotWithTheirNesting(t *testing.T) {
	levels := map[string]string{
		"unions":   "//tool:oneOf L@ M@\ntype T@ any\ntype L@ []NEXT\ntype M@ map[string]NEXT\n",
		"pointers": "type T@ struct{ A, B *NEXT }\n",
		"values":   "type T@ struct{ A, B NEXT }\n",
		"aliases":  "type T@ = struct{ A, B []NEXT }\n",
		"embedded": "type T@ struct{ *L@ `json:\"l\"`; M@ }\ntype L@ struct{ A NEXT }\ntype M@ struct{ B *NEXT }\n",
		"opaque":   "type T@ struct{ A, B *NEXT }\nfunc (*T@) UnmarshalJSON([]byte) error { return nil }\n",
	}
	const innermost = `
//tool:validate
//tool:approvalWhen risky
type LAST struct{ N int }

func (LAST) Validate() error { return nil }
func risky(context.Context, LAST) bool { return true }

//tool:name f
func F(outermost T0, n int) (echo T0) { return }
`
	t.Setenv("GOWORK", "off")
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "go.mod"), "module example.test/app\n\ngo 1.26.0\n")
	for name, level := range levels {
		for _, depth := range []int{6, 12} {
			source := "package app\nimport \"context\"\n" + strings.ReplaceAll(innermost, "LAST", fmt.Sprint("T", depth))
			for i := range depth {
				source += strings.NewReplacer("@", strconv.Itoa(i), "NEXT", fmt.Sprint("T", i+1)).Replace(level)
			}
			writeFile(t, filepath.Join(dir, fmt.Sprint(name, depth), "tools.go"), source)
		}
	}
	files, findings, err := gen.Generate(t.Context(), gen.Config{Dir: dir}, "./...")
	require.NoError(t, err)
	require.NoError(t, findings.Err())
	sizes := map[string]int{}
	for _, file := range files {
		require.Contains(t, string(file.Content), "risky")
		sizes[filepath.Base(filepath.Dir(file.Path))] = len(file.Content)
	}
	t.Log(sizes)
	for name := range levels {
		assert.Less(t, sizes[name+"12"], 2*sizes[name+"6"], name)
	}
}
