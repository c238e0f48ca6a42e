package agreement

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/internal/test/proof/agreement/shape"
)

var (
	firstSeed = flag.Uint64("seed", 1, "the first batch's seed; each batch after it adds one")
	batches   = flag.Uint64("batches", 1, "how many batches to run at least")
	duration  = flag.Duration("for", 0, "keep starting batches for this long")
	keep      = flag.String("keep", "", "compile in this directory, and leave the last batch there")
)

const toolsPerBatch, guardedPerBatch = 60, 24

// seeds yields those that the flags ask for.
func seeds(yield func(uint64) bool) {
	start := time.Now()
	for seed := *firstSeed; seed < *firstSeed+*batches || time.Since(start) < *duration; seed++ {
		if !yield(seed) {
			return
		}
	}
}

// runBatches runs the batch of each seed, and returns the sums of their counts.
func runBatches(t *testing.T, newBatch func(seed uint64, tools int) *shape.Batch, tools int) map[string]int {
	dir := cmp.Or(*keep, t.TempDir())
	writeModule(t, dir)
	counts := map[string]int{}
	for seed := range seeds {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			report := runBatch(t, dir, newBatch(seed, tools).WithConstants())
			for name, n := range report.Counts {
				counts[name] += n
			}
			for _, failure := range report.Failures {
				t.Error(failure)
			}
		})
		counts["batches"]++
	}

	var table strings.Builder
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		fmt.Fprintf(&table, "\n%9d  %s", counts[name], name)
	}
	t.Log(table.String())
	return counts
}

func TestAgreement(t *testing.T) {
	counts := runBatches(t, shape.New, toolsPerBatch)
	// A sampler that drifted to all valid or all invalid calls would pass, and prove little.
	for _, name := range []string{
		"calls accepted", "calls refused by the validator", "calls repaired", "results",
		"calls compared whole with encoding/json", "results compared whole with encoding/json",
		"tooltest: arguments that pass Exact",
	} {
		assert.Greater(t, counts[name], counts["calls"]/50, name)
	}
	assert.LessOrEqual(t, counts["tooltest: tools with no arguments made"], counts["tools"]/50)
}

func TestGuards(t *testing.T) {
	counts := runBatches(t, shape.NewGuarded, guardedPerBatch)
	for _, name := range []string{
		"values validated", "values judged", "values injected", "calls refused by Validate",
		"valid calls with a planted secret", "invalid calls with a planted secret",
		"secrets kept from a preview", "answers with another bound value",
	} {
		assert.Greater(t, counts[name], counts["calls"]/50, name)
	}
}
