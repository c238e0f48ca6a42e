package lint

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheIndexFindsWhatTryingEveryPairFinds(t *testing.T) {
	random, similar := rand.New(rand.NewPCG(1, 2)), 0
	for size := range 45 {
		gists := make([]gist, 60)
		for i := range gists {
			for term := range size {
				if random.IntN(12) > 0 {
					gists[i].terms = append(gists[i].terms, term)
				}
			}
			gists[i].name = []int{random.IntN(2*size + 1)}
		}
		for i, found := range firstSimilar(gists, gist.resembles) {
			require.Equal(t, slices.IndexFunc(gists, gists[i].resembles), found, "gist %d of those with up to %d terms", i, size)
			if found < i {
				similar++
			}
		}
	}
	assert.Greater(t, similar, 500)
}

func TestDescriptionsFromOneTemplateAreNotComparedInPairs(t *testing.T) {
	const tools = 1000
	for _, named := range []bool{false, true} {
		for _, size := range []int{5, 9, 10, 17, 40} {
			gists := make([]gist, tools)
			for i := range gists {
				for term := range size + i%2 {
					gists[i].terms = append(gists[i].terms, term)
				}
				gists[i].terms = append(gists[i].terms, 100+i)
				if named {
					gists[i].name = []int{100 + i}
				}
			}
			compared := 0
			firstSimilar(gists, func(a, b gist) bool {
				compared++
				return a.resembles(b)
			})
			assert.Less(t, compared, 5*tools, "%d terms in common", size)
		}
	}
}
