package tool_test

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestValidCallsAreNotRepaired(t *testing.T) {
	type form = testtools.Form
	for arguments, want := range map[string]form{
		``:                           {},
		" \r\n\t":                    {},
		`null`:                       {},
		`{"text":null,"count":null}`: {},
		`{"small":5.0,"big":1e2}`:    {Small: 5, Big: 100},
		`{"big":18446744073709551615,"serial":"-9223372036854775808"}`: {Big: math.MaxUint64, Serial: math.MinInt64},
		`{"te\u0078t":"[1, 2]"}`:                  {Text: "[1, 2]"},
		`{"text":"null","code":"😀😀😀😀😀"}`:          {Text: "null", Code: "😀😀😀😀😀"},
		`{"unit":"MB","wait":"1m30s"}`:            {Unit: "MB", Wait: 90 * time.Second},
		`{"tags":["a","A"],"sizes":[]}`:           {Tags: []string{"a", "A"}, Sizes: []int{}},
		`{"scores":{"a_b":1,"aB":2}}`:             {Scores: map[string]int{"a_b": 1, "aB": 2}},
		`{"extra":["7","{}",1,9007199254740993]}`: {Extra: []any{"7", "{}", 1.0, int64(9007199254740993)}},
		`{"raw":{"a": "7"}}`:                      {Raw: json.RawMessage(`{"a": "7"}`)},
		`{"filter":"7"}`:                          {Filter: testtools.Word("7")},
		`{"filter":[7,{"field":"f"}]}`:            {Filter: testtools.AllOf{testtools.Limit(7), testtools.Match{Field: "f", MatchCase: true}}},
		`{"shape":{"radius":2,"kind":"circle"}}`:  {Shape: testtools.Circle{Radius: 2}},
	} {
		want.Count, want.Retries = 10, new(3)
		for _, opts := range [][]tool.Option{nil, {tool.Exact()}} {
			got, repairs := accepted(t, "preview", arguments, opts...)
			assert.Equal(t, want, got, arguments)
			assert.Empty(t, repairs, arguments)
		}
	}
}

func TestNullBeatsTheDefaultOfANullableProperty(t *testing.T) {
	got, _ := accepted(t, "submit", `{"retries":null}`)
	assert.Nil(t, got.Retries)
}

func TestNullForARequiredProperty(t *testing.T) {
	assert.Equal(t, []tool.Problem{{Path: "/cents", Message: "expected an integer that is at least 1, got null"}},
		refused(t, "pay", `{"cents":null}`).Problems)
}

func TestUniqueItemsCompareValues(t *testing.T) {
	for kids, unique := range map[string]bool{
		`{"name":"a","weight":2},{"weight":2.0,"name":"\u0061"}`: false,
		`{"name":null},{}`:               false,
		`{"kids":[{}]},{"kids":[ { } ]}`: false,
		`{"kids":[]},{"KIDS":"[]"}`:      false,
		`{"kids":[{"kids":[{"name":1},{}]}]},{"kids":"[{\"kids\":[{\"name\":\"1\"},{},]}]"}`: false,
		`{"weight":1},{}`: true,
		`{"kids":[]},{"kids":[{}]},{"kids":[{"kids":[]}]}`:      true,
		`{"kids":[{"name":"a"},{}]},{"kids":[{},{"name":"a"}]}`: true,
	} {
		result := running(nil).Dispatch(ada, call("submit", `{"tree":{"kids":[`+kids+`]}}`))
		if unique {
			assert.Nil(t, result.Err, kids)
		} else {
			assert.Contains(t, result.Text(), "/tree/kids: expected an array with no item twice", kids)
		}
	}
}

func TestValuesShareNoMemory(t *testing.T) {
	s := newSpy()
	c := call("submit", `{"text":"abc","raw":{"a":1},"scores":{"key":1},"tree":{}}`)
	require.Nil(t, s.Dispatch(ada, c).Err)
	clear(c.Arguments)
	got := s.runs[0].(testtools.Form)
	assert.Equal(t, "abc", got.Text)
	assert.Equal(t, `{"a":1}`, string(got.Raw))
	assert.Equal(t, map[string]int{"key": 1}, got.Scores)

	got.Tree.Marks[0] = "changed"
	next, _ := accepted(t, "submit", `{"tree":{}}`)
	assert.Equal(t, []string{"new"}, next.Tree.Marks)
}

// A large input is read in place, so everything that outlives the call must be a copy.
func TestALargeInputSharesNoMemory(t *testing.T) {
	forms := slices.Clone(validForms)
	for _, c := range repairCases {
		forms = append(forms, c.came)
	}
	for _, c := range refusalCases {
		forms = append(forms, c.came)
	}
	for _, form := range forms {
		small, large := newSpy(), newSpy()
		want := small.Dispatch(ada, call("preview", " "+form))
		c := call("preview", strings.Repeat(" ", wire.SharedInput+1)+form)
		got := large.Dispatch(ada, c)
		clear(c.Arguments)
		assert.Equal(t, small.runs, large.runs, form)
		assert.Equal(t, want.Repairs, got.Repairs, form)
		assert.Equal(t, want.Text(), got.Text(), form)
	}
}

func TestSizeLimit(t *testing.T) {
	const arguments = `{"text":"abc"}`
	accepted(t, "submit", arguments, tool.MaxArgumentBytes(len(arguments)))
	assert.ErrorContains(t, refused(t, "submit", arguments, tool.MaxArgumentBytes(13)), "14 bytes, past the limit of 13")
	assert.ErrorContains(t, refused(t, "submit", strings.Repeat(" ", 16<<20+1)), "limit of 16777216")
}

func TestDepthLimit(t *testing.T) {
	arrays := func(n int) string { return `{"extra":` + nest(n, "[", "", "]") + `}` }
	accepted(t, "submit", arrays(127))
	assert.ErrorContains(t, refused(t, "submit", arrays(128)), "limit of 128 levels")
	assert.ErrorContains(t, refused(t, "submit", `{"unknown":`+strings.Repeat("[", 1e6)), "limit of 128 levels")
	accepted(t, "submit", arrays(500), tool.MaxDepth(501))
	assert.ErrorContains(t, refused(t, "submit", arrays(20_000), tool.MaxDepth(math.MaxInt)), "limit of 10000 levels")

	t.Run("counts the levels inside a string", func(t *testing.T) {
		assert.ErrorContains(t, refused(t, "submit", `{"filter":"[[1]]"}`, tool.MaxDepth(2)), "expected")
		assert.ErrorContains(t, refused(t, "submit", `{"tree":"{\"kids\":[]}"}`, tool.MaxDepth(2)), "limit of 2 levels")
	})
	t.Run("does not count those of a default", func(t *testing.T) {
		got, _ := accepted(t, "submit", `{"tree":{}}`, tool.MaxDepth(2))
		assert.Equal(t, []string{"new"}, got.Tree.Marks)
	})
}

func TestOptionsNeedPositiveNumbers(t *testing.T) {
	for _, option := range []func(int) tool.Option{tool.MaxArgumentBytes, tool.MaxDepth, tool.MaxResultBytes, tool.Concurrency} {
		assert.Panics(t, func() { running(nil, option(0)) })
	}
	for _, option := range []func(time.Duration) tool.Option{tool.DefaultTimeout, tool.ApprovalTTL} {
		assert.Panics(t, func() { running(nil, option(-1)) })
	}
}
