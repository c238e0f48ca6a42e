package protobuf

import (
	"bytes"
	"context"
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/fieldmaskpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/toolgen/toolgen/gen"
	"github.com/toolgen/toolgen/internal/test/proof/protobuf/pb"
	"github.com/toolgen/toolgen/runtime/tool"
)

var messages = map[string]proto.Message{"modern": &pb.Modern{}, "legacy": &pb.Legacy{}, "known": &pb.Known{}, "delimited": &pb.Delimited{}}

func call(t *testing.T, e *Exchange, name, args string, opts ...tool.Option) tool.Result {
	return tool.NewDispatcher(NewTools(e), opts...).Dispatch(t.Context(), tool.Call{Name: name, Arguments: []byte(args)})
}

func parse(t *testing.T, data []byte) any {
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	require.NoError(t, err, "%s", data)
	return value
}

func compile(t *testing.T, schema string) *jsonschema.Schema {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	require.NoError(t, compiler.AddResource("schema.json", parse(t, []byte(schema))))
	return compiler.MustCompile("schema.json")
}

// forRandomMessages fails unless every field of each message was set at some time.
func forRandomMessages(t *testing.T, unknownEnums bool, check func(name string, input, output *jsonschema.Schema, m proto.Message)) {
	r := random{rand.New(rand.NewPCG(1, 2)), map[protoreflect.FullName]bool{}, unknownEnums}
	for _, def := range NewTools(nil).Definitions() {
		kind := messages[def.Name]
		if kind == nil {
			continue
		}
		input, output := compile(t, def.InputSchema), compile(t, def.OutputSchema)
		for range 400 {
			m := kind.ProtoReflect().New()
			r.fill(m, 0)
			check(def.Name, input, output, m.Interface())
		}
		for fields, i := kind.ProtoReflect().Descriptor().Fields(), 0; i < fields.Len(); i++ {
			assert.True(t, r.set[fields.Get(i).FullName()], fields.Get(i).FullName())
		}
	}
}

// same is proto.Equal, which also tells 0 from -0.
func same(t *testing.T, want, got proto.Message, sent []byte) {
	options := protojson.MarshalOptions{AllowPartial: true}
	require.True(t, proto.Equal(want, got), "%s gave %v", sent, got)
	require.Equal(t, options.Format(want), options.Format(got))
}

var nonFinite = regexp.MustCompile(`"(NaN|-?Infinity)"`)

func TestArgumentsAreReadAsProtojsonWrites(t *testing.T) {
	exact := 0
	forRandomMessages(t, false, func(name string, input, _ *jsonschema.Schema, m proto.Message) {
		for i, options := range []protojson.MarshalOptions{
			{UseProtoNames: true}, {}, {UseEnumNumbers: true}, {UseProtoNames: true, EmitDefaultValues: true},
		} {
			sent, err := options.Marshal(m)
			require.NoError(t, err)
			var e Exchange
			approve := func(_ context.Context, call *tool.Invocation) (tool.Decision, error) {
				shown := m.ProtoReflect().New().Interface()
				require.NoError(t, protojson.Unmarshal(call.JSON(), shown), "%s", call.JSON())
				same(t, m, shown, call.JSON())
				return tool.Approve, nil
			}
			opts := []tool.Option{tool.ApproveWith(approve), tool.ApproveWhen(func(context.Context, string, any) bool { return true })}
			if i == 0 && !nonFinite.Match(sent) {
				require.NoError(t, input.Validate(parse(t, sent)), "%s", sent)
				opts, exact = append(opts, tool.Exact()), exact+1
			}
			result := call(t, &e, name, string(sent), opts...)
			require.Nil(t, result.Err, "%s: %s", sent, result.Text())
			same(t, m, e.Got, sent)
		}
	})
	assert.Greater(t, exact, 300)
}

func TestResultsAreWhatProtojsonWrites(t *testing.T) {
	forRandomMessages(t, true, func(name string, _, output *jsonschema.Schema, m proto.Message) {
		want, err := protojson.MarshalOptions{UseProtoNames: true}.Marshal(m)
		require.NoError(t, err)
		args := map[string]string{"legacy": `{"id":""}`}[name]
		result := call(t, &Exchange{Reply: m}, name, args)
		require.Nil(t, result.Err, result.Text())
		require.Equal(t, parse(t, want), parse(t, result.JSON()))
		require.NoError(t, output.Validate(parse(t, result.JSON())))
	})
}

func TestOtherSpellingsAreJudgedAsByProtojson(t *testing.T) {
	for name, cases := range map[string][]string{
		"modern": {
			`{"data":"-_8"}`, `{"data":"+/8"}`, `{"data":"+_8"}`, `{"data":"A"}`, `{"sint64_value":5}`, `{"int32Value":"5"}`, `{"words":"a"}`,
			`{"int32_value":2147483648}`, `{"uint64_value":"-1"}`, `{"uint64_value":"18446744073709551616"}`, `{"float_value":1e39}`,
			`{"double_value":"0.5"}`, `{"double_value":"nan"}`, `{"color":"COLOR_CRIMSON"}`, `{"color":-1}`, `{"color":"BLUE"}`, `{"color":1.5}`,
			`{"text":null,"inner":null,"int64_list":null,"by_name":null}`, `{"int64_list":[null]}`, `{"inner_list":[null]}`,
			`{"by_name":{"a":null}}`, `{"by_flag":{"yes":"1"}}`, `{"by_int64":{"x":0}}`, `{"text":"a","words":"b"}`, `{"nothing":1}`,
			`{"chosen_text":"a","chosen_int64":"1"}`, `{"chosen_text":null,"chosen_int64":"1"}`, `{"chosen_null":null,"chosen_text":""}`,
			`{"chosen_null":null,"other_flag":false}`, `{"choice":{}}`,
		},
		"legacy": {`{}`, `{"id":null}`, `{"id":"a","entry":[{"camelCase":1}]}`, `{"id":"a","next":{}}`, `{"id":"a","state":"OPEN","data":""}`},
		"known": {
			`{"time":"2026-01-31T09:30:00+02:00"}`, `{"time":"0000-12-31T23:59:59Z"}`, `{"time":"2026-01-31T09:30:00.1234567891Z"}`, `{"time":5}`,
			`{"duration":"-0.5s"}`, `{"duration":"1m"}`, `{"duration":"315576000001s"}`, `{"duration":"1.0000000001s"}`, `{"duration":5}`,
			`{"mask":""}`, `{"mask":"a,,b"}`, `{"mask":"a b"}`, `{"value":null}`, `{"object":null}`, `{"object":[]}`, `{"list":{}}`,
			`{"object":{"a":1,"a":2}}`, `{"value":1e400}`, `{"flag":null,"int64_value":7}`, `{"flag":{"value":true}}`, `{"numbers":[null]}`,
		},
	} {
		for _, args := range cases {
			var e Exchange
			want := messages[name].ProtoReflect().New().Interface()
			err, result := protojson.Unmarshal([]byte(args), want), call(t, &e, name, args)
			if assert.Equal(t, err != nil, result.Err != nil, "%s: %v; %s", args, err, result.Text()) && err == nil {
				same(t, want, e.Got, []byte(args))
			}
		}
	}
}

// These differ from protojson on purpose.
func TestDifferences(t *testing.T) {
	var e Exchange
	assert.Contains(t, call(t, &e, "modern", `{"color":99}`).Text(), "COLOR_RED")
	assert.Contains(t, call(t, &e, "known", `{"value":9007199254740993}`).Text(), "as a string")
	require.Nil(t, call(t, &e, "known", `{"mask":"display_name"}`).Err)
	assert.Equal(t, []string{"display_name"}, e.Got.(*pb.Known).GetMask().GetPaths())
}

func TestResultsThatNeedCare(t *testing.T) {
	nils := &pb.Modern{InnerList: []*pb.Modern_Inner{nil}, ByName: map[string]*pb.Modern_Inner{"a": nil}, Choice: &pb.Modern_ChosenInner{}}
	assert.JSONEq(t, `{"inner_list":[{}],"by_name":{"a":{}},"chosen_inner":{}}`, call(t, &Exchange{Reply: nils}, "modern", "").Text())
	for _, invalid := range []*pb.Known{
		{Time: &timestamppb.Timestamp{Seconds: math.MaxInt64}}, {Time: &timestamppb.Timestamp{Nanos: -1}},
		{Duration: &durationpb.Duration{Seconds: 1, Nanos: -1}}, {Duration: &durationpb.Duration{Seconds: math.MinInt64}},
		{Mask: &fieldmaskpb.FieldMask{Paths: []string{"a_1"}}}, {Mask: &fieldmaskpb.FieldMask{Paths: []string{"aB"}}},
	} {
		_, err := protojson.Marshal(invalid)
		require.Error(t, err)
		assert.Contains(t, call(t, &Exchange{Reply: invalid}, "known", "").Text(), "cannot be sent")
	}
}

func TestMessagesBesideOtherTypes(t *testing.T) {
	assert.JSONEq(t, `{"count":7,"color":"COLOR_RED","wait":"1.500s","held":{"size":"large_2x"}}`,
		call(t, nil, "plain", `{"count":7,"color":"COLOR_RED","wait":"1.5s"}`, tool.Exact()).Text())
	assert.Equal(t, "{}", call(t, nil, "lone", `{"at":"2026-01-31T09:30:00Z"}`).Text())
	assert.JSONEq(t, `{"text":"a","chosen_inner":{"size":"large_2x"}}`, call(t, nil, "some", "").Text())

	schema := NewTools(nil).Definitions()[0].InputSchema
	assert.Contains(t, schema, "Send at most one of other_flag, other_data.")
	assert.Contains(t, schema, "COLOR_RED: As of blood.")
}

func TestEmbeddedMessages(t *testing.T) {
	args := `{"id":"a","count":"0","chosen_double":0,"size":"5","token":3,"value":null,"label":"x"}`
	assert.JSONEq(t, args, call(t, nil, "embedding", args, tool.Exact()).Text())
	assert.JSONEq(t, `{"label":""}`, call(t, nil, "embedding", `{}`).Text(), "both stay nil, and id is declared optional")
	assert.Contains(t, call(t, nil, "embedding", `{"id":"a","chosen_double":1,"chosen_legacy":{"id":"b"}}`).Text(), "only one of")
}

func TestUnionHoldsAMessageAsAPointer(t *testing.T) {
	assert.Equal(t, "true", call(t, nil, "either", `{"value":{"size":"1"}}`).Text())
	assert.Equal(t, "false", call(t, nil, "either", `{"value":"a"}`).Text())
}

func TestEnumKeyWithNoName(t *testing.T) {
	assert.JSONEq(t, `{"-5":3,"77":2,"COLOR_RED":1}`, call(t, nil, "by_color", "").Text())
}

func TestFindings(t *testing.T) {
	_, findings, err := gen.Generate(t.Context(), gen.Config{}, "./testdata/with", "./testdata/without")
	require.NoError(t, err)
	var lines []string
	for _, f := range findings {
		if f.Rule != "missing-description" {
			lines = append(lines, f.String())
		}
	}
	for _, want := range []string{
		`with/tools.go:.* error: .*anypb.Any holds a message`,
		`with/tools.go:.* error: the enum value "BLUE" does not fit`,
		`with/tools.go:.* warning: .*can have extensions`,
		`with/tools.go:.* error: //tool:required has no effect on Choice`,
		`with/tools.go:.* error: Clash has two properties "chosen_double"`,
		`with/tools.go:.* warning: defined: Defined is defined from a protobuf message`,
		`without/tools.go:.* warning: defined: Defined is defined from a protobuf message`,
		`without/tools.go:.* warning: embeds: pb.Page is a protobuf message`,
		`without/tools.go:.* error: pb.Legacy_State has marshal methods.*\n.*//tool:protobuf`,
		`without/tools.go:.* warning: page → result: pb.Page is a protobuf message`,
		`legacy.pb.go:.* error: .*is a protobuf oneof.*\n.*//tool:protobuf`,
	} {
		assert.Regexp(t, want, strings.Join(lines, "\n"))
	}
	assert.NotContains(t, strings.Join(lines, "\n"), "quiet")
}
