package structured_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/internal/rt/structured"
)

// Package provider's TestMCPOutput holds Schema and Content to each other.

func TestPath(t *testing.T) {
	path := []string{"result", "id"}
	assert.Equal(t, path, structured.FormOf(`{"type":"object"}`).Path(path))
	assert.Equal(t, []string{"id"}, structured.FormOf(`{"type":"array"}`).Path(path))
	assert.Empty(t, structured.Wrapped.Path(nil))
}

func TestObject(t *testing.T) {
	for result, want := range map[string]string{``: ``, `{"a":1}`: `{"a":1}`, `"a"`: `{"result":"a"}`, `[{}]`: `{"result":[{}]}`} {
		assert.Equal(t, want, string(structured.Object([]byte(result))))
	}
}
