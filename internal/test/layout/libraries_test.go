package layout_test

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"
)

// libraries are those that the project is built on: the package that uses each, and names that real use needs.
var libraries = []struct {
	path, user string
	names      []string
}{
	{"golang.org/x/tools/go/packages", "internal/gen/load", []string{"Load", "Config"}},
	{"github.com/dave/jennifer/jen", "internal/gen/emit", []string{"Func", "Switch", "Render"}},
	{"github.com/invopop/jsonschema", "internal/gen/schema", []string{"Schema", "NewProperties", "Type", "Items", "AnyOf", "Required"}},
	{"github.com/stretchr/testify/assert", "internal/gen/naming", []string{"Equal"}},
}

func TestLibrariesAreInUse(t *testing.T) {
	for _, library := range libraries {
		mode := packages.NeedName | packages.NeedTypes | packages.NeedTypesInfo | packages.NeedSyntax
		loaded, err := packages.Load(&packages.Config{Mode: mode, Tests: strings.Contains(library.path, "testify")}, module+library.user)
		require.NoError(t, err)
		var used []string
		for _, pkg := range loaded {
			require.Empty(t, pkg.Errors)
			for _, object := range pkg.TypesInfo.Uses {
				if object.Pkg() != nil && object.Pkg().Path() == library.path {
					used = append(used, object.Name())
				}
			}
		}
		slices.Sort(used)
		assert.Subset(t, slices.Compact(used), library.names, "%s must be built on %s", library.user, library.path)
		assert.NotContains(t, used, "Extras", "a schema's keywords belong in typed fields")
	}
}

func TestRuntimeLinksNoLibrary(t *testing.T) {
	// The packages in runtime/internal that only tests import use testify.
	cmd := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", "{{if not .Standard}}{{.ImportPath}}{{end}}")
	folders, err := os.ReadDir("../../../runtime")
	require.NoError(t, err)
	for _, folder := range folders {
		if folder.IsDir() && folder.Name() != "internal" && folder.Name() != "adapter" {
			cmd.Args = append(cmd.Args, module+"runtime/"+folder.Name()+"/...")
		}
	}
	out, err := cmd.Output()
	require.NoError(t, err)
	linked := strings.Fields(string(out))
	require.Contains(t, linked, module+"runtime/provider")
	for _, path := range linked {
		assert.True(t, strings.HasPrefix(path, module), "the runtime links %s", path)
	}
}
