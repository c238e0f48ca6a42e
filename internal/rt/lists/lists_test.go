package lists_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/internal/rt/lists"
)

func TestAll(t *testing.T) {
	even := func(n int) bool { return n%2 == 0 }
	assert.True(t, lists.All(nil, even))
	assert.True(t, lists.All([]int{2, 4}, even))
	assert.False(t, lists.All([]int{2, 3}, even))
}

func TestAppendNew(t *testing.T) {
	assert.Equal(t, []int{1, 2}, lists.AppendNew(lists.AppendNew([]int{1}, 2), 1))
}

func TestMap(t *testing.T) {
	length := func(s string) int { return len(s) }
	assert.Equal(t, []int{2, 0, 1}, lists.Map([]string{"ab", "", "c"}, length))
	assert.Nil(t, lists.Map([]string{}, length))
}
