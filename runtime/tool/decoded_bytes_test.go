package tool_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/costtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

// For each way of taking memory, a call is accepted at three quarters of the limit, and one far past it costs little more than the limit.
func TestMaxDecodedBytesFollowsRealMemory(t *testing.T) {
	const limit = 1 << 20
	list := func(property, item string) func(int) string {
		return func(n int) string { return repeated(property, item, item, n*(len(item)+1)) }
	}
	d := tool.NewDispatcher(costtools.NewTools(), tool.MaxDecodedBytes(limit))
	for name, c := range map[string]struct {
		make      func(n int) string
		itemBytes int
	}{
		"wide structs":       {list("rows", `{}`), 640},
		"structs in strings": {list("rows", `"{}"`), 640},
		"pointers":           {list("links", `{}`), 648},
		"map":                {func(n int) string { return `{"by_name":{` + numbered(`"#":{}`, 13*n) + `}}` }, 700},
		"defaults":           {list("steps", `{}`), 112},
		"maps in an any":     {list("extra", `{"":0}`), 350},
		"arrays in an any":   {list("extra", `[[]]`), 128},
		"strings":            {list("extra", `"`+strings.Repeat("a", 200)+`"`), 232},
		"exponents":          {list("rats", `"1e9999"`), 4200},
	} {
		t.Run(name, func(t *testing.T) {
			result := d.Dispatch(ada, call("take", c.make(limit/c.itemBytes*3/4)))
			require.Nil(t, result.Err, result.Text())

			requireKind(t, tool.KindInvalidArguments, d.Dispatch(ada, call("take", c.make(limit/c.itemBytes*2))))

			huge := call("take", c.make(limit/c.itemBytes*15))
			allocated := allocatedBy(func() { result = d.Dispatch(ada, huge) })
			assert.Contains(t, result.Text(), "too large")
			assert.Less(t, allocated, 8*limit)
		})
	}
}

func TestNothingIsStoredPastMaxProperties(t *testing.T) {
	d := tool.NewDispatcher(costtools.NewTools(), tool.MaxDecodedBytes(10_000))
	result := d.Dispatch(ada, call("take", `{"pair":{`+numbered(`"#":{}`, 13_000)+`}}`))
	assert.Contains(t, result.Text(), "at most 2 properties, got 1000")
}

func TestGeneratedCodeBoundsBigNumbers(t *testing.T) {
	d := tool.NewDispatcher(costtools.NewTools())
	for arguments, says := range map[string]string{
		`{"int":"010"}`:           "decimal digits",
		`{"float":"1e999999999"}`: "exponent",
		`{"rats":["1e999999"]}`:   "exponent",
	} {
		assert.Contains(t, d.Dispatch(ada, call("take", arguments)).Text(), says)
	}
}

func TestAUnionWritesNoMessageForAVariantThatItOnlyTries(t *testing.T) {
	d, c := tool.NewDispatcher(costtools.NewTools()), call("take", repeated("places", `"ZONE_5"`, `"1"`, 90_000))
	require.Nil(t, d.Dispatch(ada, c).Err)
	assert.Less(t, allocatedBy(func() { d.Dispatch(ada, c) }), 20*len(c.Arguments))
}
