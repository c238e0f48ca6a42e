package loosening

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/gen"
)

var (
	seed   = flag.Uint64("seed", 1, "of the random tools and changes")
	trials = flag.Int("trials", 1500, "how many tools to change")
)

const toolsPerPackage = 100

var toolName = regexp.MustCompile(`^t\d+\b`)

func TestDiffFailsWhenTwoChangesLoosenATool(t *testing.T) {
	t.Setenv("GOWORK", "off")
	r, names := rand.New(rand.NewPCG(*seed, 0)), slices.Sorted(maps.Keys(changes))
	var before, after []*program
	var made []string
	for range *trials {
		p, inResult := randomProgram(r), r.IntN(3) == 0
		once, first := change(r, p, names, inResult)
		twice, second := change(r, once, names, inResult)
		before, after, made = append(before, p), append(after, twice), append(made, first+", then "+second)
	}

	file, findings, err := gen.Lock(t.Context(), module(t, before), "./...")
	require.NoError(t, err)
	require.NoError(t, findings.Err())
	base := filepath.Join(t.TempDir(), "tools.lock.json")
	require.NoError(t, os.WriteFile(base, file, 0o600))
	findings, err = gen.Diff(t.Context(), module(t, after), base, "./...")
	require.NoError(t, err)
	failed := map[string]bool{}
	for _, f := range findings {
		if f.Severity == gen.Error {
			require.Equal(t, "breaking-change", f.Rule, f)
			failed[toolName.FindString(f.Message)] = true
		}
	}

	counts := map[string]int{}
	for i := range before {
		gains, fails := loosened(before[i], after[i]), failed[fmt.Sprint("t", i)]
		for _, gain := range gains {
			kind, _, _ := strings.Cut(gain, ":")
			counts[kind]++
		}
		if !fails {
			counts["passed"]++
			assert.Empty(t, gains, "diff passes %s:\n\n%s\n%s", made[i], before[i].source(i), after[i].source(i))
		}
	}
	t.Log(counts)
	// A diff that failed everything would pass, and so would changes that loosen nothing.
	assert.Greater(t, counts["passed"], *trials/10)
	for _, kind := range []string{"set", "see", "run", "unguarded"} {
		assert.Greater(t, counts[kind], *trials/50, kind)
	}
}

func module(t *testing.T, programs []*program) gen.Config {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module example.test/app\n\ngo 1.26.0\n"), 0o600))
	for first := 0; first < len(programs); first += toolsPerPackage {
		source := []string{prelude}
		for i := first; i < min(first+toolsPerPackage, len(programs)); i++ {
			source = append(source, programs[i].source(i))
		}
		folder := filepath.Join(dir, fmt.Sprint("p", first))
		require.NoError(t, os.Mkdir(folder, 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(folder, "tools.go"), []byte(strings.Join(source, "\n")), 0o600))
	}
	return gen.Config{Dir: dir}
}
