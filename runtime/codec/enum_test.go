package codec_test

import (
	"errors"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

func TestLongAndShortEnumsAgree(t *testing.T) {
	short := []string{"in_progress", "mb", "MB", "utc-1"}
	long := short
	for i := range 100 {
		long = append(long, "other"+strconv.Itoa(i))
	}
	for came, want := range map[string]string{"mb": "mb", "MB": "MB", "Mb": "", "In Progress": "in_progress", "UTC-1": "utc-1", "utc1": "", "x": ""} {
		for _, values := range [][]string{short, long} {
			var got string
			problems := problemsOf(strconv.Quote(came), func(r *codec.Reader) { got = r.String(&codec.StringRules{Enum: values}) })
			assert.Equal(t, want, got, came)
			assert.Equal(t, want == "", problems != "", came)
		}
	}
}

func TestEnumFrom(t *testing.T) {
	rules, other := codec.StringRules{EnumFrom: "Sources", Pattern: "^[a-z_]+$"}, codec.StringRules{EnumFrom: "Sources"}
	var got []string
	var asked int
	read := func(input string, values []string, err error) *wire.Report {
		got, asked = nil, 0
		options := wire.Options{EnumValues: func(source string) ([]string, error) {
			asked++
			assert.Equal(t, "Sources", source)
			return values, err
		}}
		return decoded(input, options, eachItem(func(r *codec.Reader) {
			got = append(got, r.String([]*codec.StringRules{&rules, &other}[len(got)%2]))
		}))
	}
	values := []string{"web_logs", "sales", "sales", "2024"}

	report := read(`["WebLogs",2024,"sales"]`, values, nil)
	assert.Empty(t, report.Problems)
	assert.Len(t, report.Repairs, 2)
	assert.Equal(t, []string{"web_logs", "2024", "sales"}, got)
	assert.Equal(t, 1, asked)

	assert.Equal(t, `expected one of "web_logs", "sales", got "sale"; did you mean "sales"?`, messages(read(`["sale"]`, values, nil).Problems))
	assert.Equal(t, `expected one of "wiki", got "sales"`, messages(read(`["sales"]`, []string{"wiki"}, nil).Problems),
		"one caller's values must not reach the next")
	assert.Contains(t, messages(read(`["sales"]`, nil, nil).Problems), "there are none")

	down := errors.New("down")
	report = read(`["sales"]`, values, down)
	assert.Equal(t, down, report.Failure)
	assert.Len(t, report.Problems, 1)
	assert.Empty(t, got)
}
