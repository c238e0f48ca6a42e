package sorted_test

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/rt/sorted"
)

func TestAgreesWithAMap(t *testing.T) {
	const values = 3000
	random := rand.New(rand.NewPCG(1, 2))
	set, want := sorted.NewSet(cmp.Compare[int]), map[int]bool{}
	for _, percentAdded := range []int{0, 90, 50, 0, 0, 0, 100} {
		for step := range 5 * values {
			v := random.IntN(values)
			if random.IntN(100) < percentAdded {
				set.Add(v)
				want[v] = true
			} else {
				set.Remove(v)
				delete(want, v)
			}
			if step%500 != 0 {
				continue
			}
			members := slices.Sorted(maps.Keys(want))
			first, ok := set.First()
			require.True(t, ok == (len(members) > 0) && (!ok || first == members[0]))
			above, _ := slices.BinarySearch(members, v+1)
			require.True(t, slices.Equal(members[above:], slices.Collect(set.After(v))))
		}
	}
}
