package jsontree

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnIndexAgreesWithGetAndSearchesOnlyAFewMembers(t *testing.T) {
	for _, size := range []int{0, 3, 16, 17, 500} {
		v := NewObject()
		for i := range size {
			v.Members = append(v.Members, Member{strconv.Itoa(i % max(size-1, 1)), NewInt(i)}) // The last repeats a key.
		}
		index, before := v.Index(), v.Clone()
		clear(v.Members)
		for i := range size + 1 {
			assert.Equal(t, before.Get(strconv.Itoa(i)), index.Get(strconv.Itoa(i)))
		}
		assert.LessOrEqual(t, len(index.members), 16)
	}
}
