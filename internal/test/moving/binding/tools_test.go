package binding

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/runtime/tool"
)

func TestCalls(t *testing.T) {
	d := tool.NewDispatcher(NewTools(), tool.Exact())
	for arguments, want := range map[string]string{
		`{"email":"a@example.com","age":0,"backup":""}`:      "Welcome, a@example.com",
		`{"email":"a@example.com","age":-4}`:                 "at least 18",
		`{"email":"a@example.com","teams":["a b"]}`:          "/teams/0",
		`{"email":"a@example.com","backup":"a@example.com"}`: "nefield",
	} {
		assert.Contains(t, d.Dispatch(t.Context(), tool.Call{Name: ToolRegister, Arguments: []byte(arguments)}).Text(), want)
	}
}
