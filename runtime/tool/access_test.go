package tool_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

func names(definitions []tool.Definition) (names []string) {
	for _, d := range definitions {
		names = append(names, d.Name)
	}
	return names
}

func TestACallerNeedsEveryScope(t *testing.T) {
	s := newSpy()
	both := tool.WithScopes(ada, "finance", "other", "staff")
	for _, ctx := range []context.Context{ada, tool.WithScopes(ada, "staff"), tool.WithScopes(both, "finance")} {
		assert.NotContains(t, names(s.Definitions(ctx)), "audit_books")
		requireKind(t, tool.KindDenied, s.Dispatch(ctx, call("audit_books", "")))
	}
	assert.Empty(t, s.runs)

	assert.Equal(t, s.Set().Definitions(), s.Definitions(both))
	assert.Nil(t, s.Dispatch(both, call("audit_books", "")).Err)
}

func TestErrorsRevealNothingOfAForbiddenTool(t *testing.T) {
	d := running(nil)
	for _, name := range []string{"audit_book", "translate", "review"} {
		assert.NotContains(t, d.Dispatch(ada, call(name, "")).Text(), "audit_books")
	}
	result := d.Dispatch(ada, call("audit_books", `{"labl":1}`))
	requireKind(t, tool.KindDenied, result)
	assert.NotRegexp(t, "label|staff|finance", result.Text())
}

func TestScopesAreCopied(t *testing.T) {
	d := running(nil)
	scopes := []string{"staff", "other"}
	ctx := tool.WithScopes(ada, scopes...)
	scopes[1] = "finance"
	for _, def := range d.Definitions(tool.WithScopes(ada, scopes...)) {
		for i := range def.Scopes {
			def.Scopes[i] = "staff"
		}
	}
	requireKind(t, tool.KindDenied, d.Dispatch(ctx, call("audit_books", "")))
}

func TestInjectAndOmit(t *testing.T) {
	s := newSpy()
	assert.JSONEq(t, `{"cents":5,"currency":"eur"}`, s.Dispatch(ada, call("pay", `{"cents":5}`)).Text())
	assert.Equal(t, []any{testtools.Payment{Cents: 5, Currency: "eur", Customer: "ada"}}, s.runs)
	assert.NotRegexp(t, `"(Customer|Margin)"`, definition(t, "pay").InputSchema+definition(t, "pay").OutputSchema)

	problems := refused(t, "pay", `{"cents":5,"Customer":"eve","Margin":1}`).Problems
	require.Len(t, problems, 2)
	for _, problem := range problems {
		assert.Equal(t, "unknown property; the properties are cents, currency", problem.Message)
	}
}

func TestAFailingInjectFunction(t *testing.T) {
	s := newSpy(tool.MaskErrors())
	result := s.Dispatch(as("error"), call("pay", `{"cents":5}`))
	requireKind(t, tool.KindFailed, result)
	assert.Equal(t, "pay failed.", result.Text())
	assert.ErrorIs(t, result.Err, testtools.ErrSprung)
	assert.Empty(t, s.runs)

	// Decoding comes first.
	requireKind(t, tool.KindInvalidArguments, s.Dispatch(as("error"), call("pay", `{}`)))
}
