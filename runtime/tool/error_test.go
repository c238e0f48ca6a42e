package tool_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/codec"
	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestEveryProblemAtOnce(t *testing.T) {
	assert.EqualError(t, refused(t, "pay", `{"currency":"euro","cent":5}`), `Invalid arguments for pay. Correct them and call it again:
- /currency: expected one of "eur", "usd", got "euro"; did you mean "eur"?
- /cent: unknown property; did you mean "cents"?
- /cents: this required property is missing`)
}

func TestBrokenJSONHidesOtherProblems(t *testing.T) {
	err := refused(t, "submit", `{`+numbered(`"k#":1`, 1000))
	require.Len(t, err.Problems, 1)
	assert.Contains(t, err.Problems[0].Message, "cut off")
}

func TestOnlyTheFirstTwentyProblems(t *testing.T) {
	wrong := func(n int) *tool.Error { return refused(t, "submit", `{"tags":[`+strings.Repeat("true,", n)+`"a"]}`) }
	assert.Len(t, wrong(20).Problems, 20)
	assert.NotContains(t, wrong(20).Error(), "more")
	require.Len(t, wrong(21).Problems, 20)
	assert.Equal(t, "/tags/19", wrong(21).Problems[19].Path)
	assert.ErrorContains(t, wrong(21), "there are more")
}

func TestTextIsBounded(t *testing.T) {
	long := strings.Repeat("é\\n", 30_000)
	for name, c := range map[string]tool.Call{
		"value":     call("submit", `{"code":"`+long+`"}`),
		"key":       call("submit", `{"`+long+`":1}`),
		"syntax":    call("submit", `{`+long),
		"number":    call("submit", `{"small":1`+strings.Repeat("0", 100_000)+`}`),
		"path":      call("submit", `{"tree":`+nest(60, `{"kids":[`, `{"name":true}`, `]}`)+`}`),
		"tool name": call(long+"\xff", `{}`),
	} {
		result := running(nil).Dispatch(ada, c)
		require.NotNil(t, result.Err, name)
		assert.Less(t, len(result.Text()), 600, name)
		assert.True(t, utf8.ValidString(result.Text()), name)
	}
	assert.Less(t, len(failing(errors.New(long)).Dispatch(ada, call("read", "")).Text()), 9000)
}

func TestALongPathKeepsBothEnds(t *testing.T) {
	err := refused(t, "submit", `{"tree":`+nest(40, `{"kids":[`, `{"name":true}`, `]}`)+`}`)
	assert.Equal(t, "/tree"+strings.Repeat("/kids/0", 40)+"/name", err.Problems[0].Path)
	assert.Regexp(t, `- /tree/kids/0.*….*/kids/0/name: expected a string`, err.Error())
}

func TestUnknownTool(t *testing.T) {
	result := running(nil).Dispatch(ada, tool.Call{ID: "1", Name: "functions.preview"})
	requireKind(t, tool.KindUnknownTool, result)
	assert.Equal(t, `Unknown tool "functions.preview". Did you mean preview?`, result.Text())
	assert.Equal(t, []string{"1", "functions.preview"}, []string{result.ID, result.Name})

	assert.Contains(t, running(nil).Dispatch(ada, call("translate", "")).Text(), "The tools are ")
	assert.Contains(t, tool.NewDispatcher(tool.Set{}).Dispatch(ada, call("", "")).Text(), "No tools are available")
}

func TestALikenessDoesNotSuggestAToolThatMayDestroy(t *testing.T) {
	answer := func(def tool.Definition, name string) string {
		set, err := tool.Dynamic(def, func(context.Context, []byte) (tool.Result, error) { return tool.Result{}, nil })
		require.NoError(t, err)
		return tool.NewDispatcher(set, tool.OnDemand(nil)).Dispatch(ada, call(name, "")).Text()
	}
	remove := tool.Definition{Name: "delete_dashboard"}
	assert.Equal(t, `Unknown tool "rename_dashboard". Use a name from your list of tools, or find one with search_tools.`, answer(remove, "rename_dashboard"))
	for _, slip := range []string{"deleteDashboard", "delte_dashbord", "functions.delete_dashboard"} {
		assert.Contains(t, answer(remove, slip), "Did you mean delete_dashboard?")
	}
	assert.Contains(t, answer(tool.Definition{Name: "get_dashboard", ReadOnly: tool.Yes}, "show_dashboard"), "Did you mean get_dashboard?")
	assert.Contains(t, answer(remove, "search_tool"), "Did you mean search_tools?")
}

func TestToolErrors(t *testing.T) {
	secret := errors.New("secret")
	const invalid = "Invalid arguments for write. Correct them and call it again:"
	for name, c := range map[string]struct {
		err          error
		kind         tool.Kind
		open, masked string
	}{
		"plain":        {secret, tool.KindFailed, "write failed: secret", "write failed."},
		"Fail":         {tool.Fail("no stock"), tool.KindFailed, "write failed: no stock", "write failed: no stock"},
		"wrapped Fail": {fmt.Errorf("secret: %w", tool.Fail("no stock")), tool.KindFailed, "write failed: secret: no stock", "write failed: no stock"},
		"Invalid":      {tool.Invalid("label", "taken"), tool.KindInvalidArguments, invalid + "\n- /label: taken", invalid + "\n- /label: taken"},
		"joined": {
			errors.Join(tool.Invalid("/a/0", "taken"), secret, tool.Invalid("", "too late")), tool.KindInvalidArguments,
			invalid + "\n- /a/0: taken\n- too late\n- secret", invalid + "\n- /a/0: taken\n- too late",
		},
	} {
		t.Run(name, func(t *testing.T) {
			for want, opts := range map[*string][]tool.Option{&c.open: nil, &c.masked: {tool.MaskErrors()}} {
				result := failing(c.err, opts...).Dispatch(ada, call("write", ""))
				requireKind(t, c.kind, result)
				assert.Equal(t, *want, result.Text())
				assert.Same(t, c.err, result.Err.Unwrap())
				assert.False(t, result.Err.MayHaveTakenEffect)
			}
		})
	}
}

func TestManyInvalidErrorsAreBounded(t *testing.T) {
	var all []error
	for i := range 30 {
		all = append(all, tool.Invalid(fmt.Sprint(i), strings.Repeat("x", 1000)))
	}
	result := failing(errors.Join(all...)).Dispatch(ada, call("write", ""))
	assert.Len(t, result.Err.Problems, 20)
	assert.Less(t, len(result.Text()), 7000)
}

func TestErrorsOfDecodingCodeAndValidate(t *testing.T) {
	for property, path := range map[string]string{"text": "/text", "json": "/json", "codec": "/codec", "check": ""} {
		arguments := `{"` + property + `":"error"}`
		err := refused(t, "trip", arguments)
		assert.Equal(t, path, err.Problems[0].Path)
		assert.ErrorContains(t, err, "secret cause")

		err = refused(t, "trip", arguments, tool.MaskErrors())
		assert.NotContains(t, err.Error(), "secret")
		assert.ErrorIs(t, err, testtools.ErrSprung)
	}
}

func TestValidateRunsBeforeApproval(t *testing.T) {
	err := refused(t, "refund", `{"cents":1001,"currency":"usd"}`, deciding(tool.Deny), tool.MaskErrors())
	assert.Equal(t, []tool.Problem{{Path: "/cents", Message: "at most 1000 in usd"}}, err.Problems)
}

func TestALongErrorKeepsBothItsEnds(t *testing.T) {
	long := "running the build: " + strings.Repeat("é", 14_000) + ": disk full"
	for name, d := range map[string]*tool.Dispatcher{
		"plain":          failing(errors.New(long)),
		"Fail":           failing(tool.Fail(long), tool.MaskErrors()),
		"Invalid":        failing(tool.Invalid("label", long)),
		"*Error":         failing(&tool.Error{Message: long}),
		"MaxResultBytes": failing(errors.New(long), tool.MaxResultBytes(201)),
	} {
		text := d.Dispatch(ada, call("read", "")).Text()
		assert.Regexp(t, "(?s)running the build: é.*é: disk full$", text, name)
		assert.Less(t, len(text), 9000, name)
		assert.True(t, utf8.ValidString(text), name)
	}
}

// unreadable is a JSON value whose unmarshaler fails with err.
type unreadable struct{ err error }

func (u *unreadable) UnmarshalJSON([]byte) error { return u.err }

func TestAnUnmarshalersErrorLosesOnlyWhatSpeaksOfGoTypes(t *testing.T) {
	ofJSON := json.Unmarshal([]byte(`"a"`), new(int))
	for want, err := range map[string]error{
		": cannot turn this into Go code": errors.New("cannot turn this into Go code"),
		": the count":                     fmt.Errorf("the count: %w", ofJSON),
		"":                                ofJSON,
	} {
		decode := func(r *codec.Reader, _ *struct{}) { r.JSON(&unreadable{err}, func() { r.Skip(codec.AnyType) }) }
		_, err := tool.Schema[struct{}](codec.NewSchema(tool.Definition{Name: "s"}, decode, nil, nil)).Decode([]byte(`{}`))
		assert.Regexp(t, `\n- [^:]*`+want+"$", err.Error())
	}
}
