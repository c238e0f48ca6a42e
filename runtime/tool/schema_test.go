package tool_test

import (
	"errors"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/codec"
	"github.com/toolgen/toolgen/runtime/internal/testtools/monitor"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestASchemaReadsWhatItWrites(t *testing.T) {
	schema := monitor.TriageSchema()
	assert.Equal(t, "triage", schema.Definition().Name)
	got, err := schema.Decode([]byte("```json\n{\"Within\":\"90m\",\"id\":7,}\n```"), tool.IgnoreProperties("id"))
	require.NoError(t, err)
	assert.Equal(t, monitor.Triage{Deadline: monitor.Deadline{Within: 90 * time.Minute}, Urgency: "low"}, got)

	data, err := schema.Encode(got)
	require.NoError(t, err)
	again, err := schema.Decode(data, tool.Exact())
	require.NoError(t, err)
	assert.Equal(t, got, again)

	_, err = schema.Encode(monitor.Triage{Confidence: math.NaN()})
	assert.ErrorContains(t, err, "triage cannot be encoded")
}

func TestASchemaRefusesAsACallDoesInWordsForAnAnswer(t *testing.T) {
	long := `{"note":"` + strings.Repeat("x", 20_000) + `"}`
	for _, c := range []struct {
		answer, want string
		opts         []tool.Option
	}{
		{" \n", "is empty", nil},
		{`null`, "is empty", nil},
		{`""`, "is empty", nil},
		{`[]`, "is empty", nil},
		{"[\n]", "is empty", nil},
		{"\ufeff", "is empty", nil},
		{"```json\nnull\n```", "is empty", nil},
		{"```json\n[]\n```", "is empty", nil},
		{`{"urgency":"hi`, "send the whole answer again", nil},
		{`{"note":"a"}{"note":"b"}`, "two different objects", nil},
		{`{"note":"a"} Hope that helps.`, "the end of the answer", nil},
		{`{"within":"-1s"}`, "/within: must not be in the past", nil},
		{`{"note":"error"}`, "secret cause", nil},
		{`{"note":"error"}`, "not acceptable", []tool.Option{tool.MaskErrors()}},
		{`{"urgency":"High"}`, "/urgency", []tool.Option{tool.Exact()}},
		{long, "past the limit", []tool.Option{tool.MaxArgumentBytes(100)}},
		{long, "too large", []tool.Option{tool.MaxDecodedBytes(100)}},
	} {
		got, err := monitor.TriageSchema().Decode([]byte(c.answer), c.opts...)
		refusal, ok := errors.AsType[*tool.Error](err)
		require.True(t, ok, c.want)
		assert.Equal(t, tool.KindInvalidArguments, refusal.Kind)
		assert.ErrorContains(t, err, c.want)
		assert.NotRegexp(t, "call|argument", err.Error())
		assert.Zero(t, got)
	}
}

func TestASchemaNeverPanics(t *testing.T) {
	_, err := monitor.TriageSchema().Decode([]byte(`{"note":"panic"}`))
	assert.EqualError(t, err, "Reading the answer stopped on an internal error.")

	var zero tool.Schema[monitor.Triage]
	_, err = zero.Decode([]byte(`{}`))
	assert.ErrorContains(t, err, "zero value")
	_, err = zero.Encode(monitor.Triage{})
	assert.ErrorContains(t, err, "zero value")
}

type meeting struct{}

func (meeting) Validate() error { return tool.Invalid("minutes", "must cover the whole call") }

func TestASchemaLeavesTheApplicationsWordsAlone(t *testing.T) {
	decode := func(r *codec.Reader, _ *meeting) { r.Object(nil, func(string) {}) }
	schema := tool.Schema[meeting](codec.NewSchema(tool.Definition{Name: "meeting"}, decode, nil, nil))
	_, err := schema.Decode([]byte(`{}`))
	assert.ErrorContains(t, err, "/minutes: must cover the whole call")
}

func TestASchemaQuotesValuesAsTheyAre(t *testing.T) {
	rules := codec.StringRules{Enum: []string{"the whole call", "the arguments are"}}
	decode := func(r *codec.Reader, _ *struct{}) {
		r.Object(&codec.ObjectRules{Properties: []codec.Property{{Name: "scope"}}}, func(string) { r.String(&rules) })
	}
	_, err := tool.Schema[struct{}](codec.NewSchema(tool.Definition{Name: "s"}, decode, nil, nil)).Decode([]byte(`{"scope":"The call stopped"}`))
	assert.ErrorContains(t, err, `"the whole call", "the arguments are", got "The call stopped"`)
}

func TestASchemaSkipsLeadingReasoning(t *testing.T) {
	got, err := monitor.TriageSchema().Decode([]byte("\n<think>{\"within\":\"1m\"}?</think>\n{\"within\":\"90m\"}"))
	require.NoError(t, err)
	assert.Equal(t, 90*time.Minute, got.Within)

	_, err = monitor.TriageSchema().Decode([]byte(`<think>{"within":"1m"}`))
	assert.Error(t, err, "reasoning that was cut off is no answer")
}
