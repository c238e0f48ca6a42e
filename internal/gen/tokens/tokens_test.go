package tokens

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/runtime/tool"
)

func TestEstimate(t *testing.T) {
	d := tool.Definition{Name: "find", Description: "查询订单", InputSchema: "{}", OutputSchema: "never shown to a model"}
	assert.Equal(t, 2+4, Estimate(d))
	assert.Equal(t, 12, Estimate(d, d))
	d.Examples = []string{`{"a":1}`, `{"a":100}`}
	assert.Equal(t, 6+4, Estimate(d))
}
