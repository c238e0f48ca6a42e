package suggest_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/internal/rt/suggest"
)

func TestNearest(t *testing.T) {
	names := []string{"get_order_status", "cancel_order", "search", "id", "x", "订单状态", "город"}
	for word, want := range map[string][]string{
		"getOrderStatus":   {"get_order_status"},
		"serach":           {"search"},
		"functions.search": {"search"},
		"order":            {"cancel_order"},
		"X":                {"x"},
		"订单状况":             {"订单状态"},
		"горот":            {"город"},
		"translator":       nil,
		"y":                nil,
		"订购商品":             nil,
		"горка":            nil,
		"":                 nil,

		strings.Repeat("search", 100): nil,
	} {
		assert.Equal(t, want, suggest.Nearest(word, names), word)
	}
}

func TestNearestGivesThreeAtMostAndTheClosestFirst(t *testing.T) {
	assert.Equal(t, []string{"Item", "item1", "item2"}, suggest.Nearest("item", []string{"item1", "item2", "item3", "Item"}))
}

func TestNearestGivesUpOnTooMuchText(t *testing.T) {
	long := strings.Repeat("a", 100)
	assert.Len(t, suggest.Nearest(long, slices.Repeat([]string{long}, 3)), 3)
	assert.Empty(t, suggest.Nearest(long, slices.Repeat([]string{long}, 1000)))
}

func TestDistance(t *testing.T) {
	for pair, want := range map[[2]string]int{
		{"", ""}: 0, {"", "abc"}: 3, {"ab", "ba"}: 1, {"kitten", "sitting"}: 3, {"café", "cafe"}: 1, {"abcd", "badc"}: 2,
	} {
		assert.Equal(t, want, suggest.Distance(pair[0], pair[1]), pair)
		assert.Equal(t, want, suggest.Distance(pair[1], pair[0]), pair)
	}
}
