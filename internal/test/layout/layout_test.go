// Package layout_test holds the folders to their promise: where a package is says what it may import.
package layout_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const module = "github.com/toolgen/toolgen/"

var leaves = []string{"internal/rt", "internal/wire"}

// allowed lists what the code in each folder may import of this project. The longest match counts. Tests may import anything.
var allowed = map[string][]string{
	"internal/wire":   nil,
	"internal/rt":     leaves,
	"internal/sample": leaves,

	"runtime/codec":    append([]string{"runtime/internal/registry"}, leaves...),
	"runtime/tool":     append([]string{"runtime/codec", "runtime/internal"}, leaves...),
	"runtime":          append([]string{"runtime/codec", "runtime/internal", "runtime/provider", "runtime/tool"}, leaves...),
	"runtime/tooltest": append([]string{"internal/sample", "runtime/codec", "runtime/internal", "runtime/tool"}, leaves...),
	"runtime/adapter":  append([]string{"runtime"}, leaves...),
	"internal/gen":     append([]string{"internal/gen", "runtime/codec", "runtime/provider", "runtime/tool"}, leaves...),
	"gen":              append([]string{"internal/gen", "runtime/provider", "runtime/tool"}, leaves...),
	"internal/gen/cli": append([]string{"gen", "internal/gen", "runtime/provider", "runtime/tool"}, leaves...),
	"cmd":              {"gen", "internal/gen/cli"},

	// These show that anyone can write an adapter as good as ours.
	"runtime/adapter/einotool":    {"runtime/provider", "runtime/tool"},
	"runtime/adapter/fantasytool": {"runtime/provider", "runtime/tool"},
	"runtime/adapter/adktool":     {"runtime/provider", "runtime/tool"},

	// These use nothing that a user's own store could not.
	"runtime/sqlstore":  {"runtime/tool"},
	"runtime/storetest": {"runtime/tool"},

	// These show what a user can do, so they use nothing internal.
	"examples": {"examples", "runtime"},
	"bench":    {"bench", "runtime"},

	"internal/release": {"internal/release"},
	"internal/test":    {""},
}

// stages is the generator's pipeline. A package may import only those of an earlier stage.
var stages = [][]string{
	{"diag", "keyword", "naming", "tokens", "wellknown"},
	{"directive", "model"},
	{"load", "interpret", "markdown", "mention", "tags"},
	{"scan"},
	{"resolve", "schema", "emit", "lint", "bodies", "lock"},
	{"build", "compat"},
	{"cli"},
}

// readers see only the model, so that they cannot disagree about the source.
var readers = []string{"schema", "emit", "lint", "compat", "lock"}

func within(path, folder string) bool { return folder == "" || strings.HasPrefix(path+"/", folder+"/") }

func generatorPackage(path string) (name string, stage int) {
	if rest, ok := strings.CutPrefix(path, "internal/gen/"); ok {
		name, _, _ = strings.Cut(rest, "/")
	}
	return name, slices.IndexFunc(stages, func(names []string) bool { return slices.Contains(names, name) })
}

func mayImport(from, to string) bool {
	var rule string
	for folder := range allowed {
		if within(from, folder) && len(folder) > len(rule) {
			rule = folder
		}
	}
	if !slices.ContainsFunc(allowed[rule], func(folder string) bool { return within(to, folder) }) {
		return false
	}
	importer, later := generatorPackage(from)
	imported, earlier := generatorPackage(to)
	if importer == "" || imported == "" || importer == imported {
		return true
	}
	readsSource := imported == "load" || imported == "scan" || imported == "directive"
	return earlier >= 0 && earlier < later && (!readsSource || !slices.Contains(readers, importer))
}

// onlyForReleased reports whether a package holds nothing but forwarders for released adapters.
func onlyForReleased(dir string) bool {
	files, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	files = slices.DeleteFunc(files, func(file string) bool { return strings.HasSuffix(file, "_test.go") })
	return len(files) == 1 && filepath.Base(files[0]) == "released.go"
}

func TestImports(t *testing.T) {
	const root = "../../.."
	checked := 0
	require.NoError(t, filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != root && (entry.Name() == "testdata" || strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		require.NoError(t, err)
		from := strings.TrimPrefix(filepath.ToSlash(filepath.Dir(path)), root+"/")
		for _, spec := range file.Imports {
			imported, _ := strconv.Unquote(spec.Path.Value)
			if to, ours := strings.CutPrefix(imported, module); ours {
				checked++
				assert.True(t, mayImport(from, to), "%s must not import %s", path, to)
				assert.False(t, onlyForReleased(filepath.Join(root, to)) && entry.Name() != "released.go", "%s must not import %s, which is for released adapters", path, to)
			}
		}
		return nil
	}))
	assert.Positive(t, checked)
}

func TestTheRulesRefuse(t *testing.T) {
	for from, to := range map[string]string{
		"internal/rt/pattern":      "runtime/tool",
		"runtime/tool":             "internal/gen/model",
		"runtime/provider":         "runtime/adapter/mcptool",
		"internal/gen/emit":        "internal/gen/load",
		"internal/gen/model":       "internal/gen/resolve",
		"internal/gen/new":         "internal/gen/model",
		"internal/gen/resolve":     "internal/test/scenario",
		"examples/shop":            "internal/wire",
		"runtime/adapter/einotool": "internal/rt/jsontree",
		"elsewhere":                "runtime/tool",
		"runtime/sqlstore":         "runtime/internal/message",
	} {
		assert.False(t, mayImport(from, to), "%s imports %s", from, to)
	}
	assert.True(t, onlyForReleased("../../../runtime/internal/replies"))
}
