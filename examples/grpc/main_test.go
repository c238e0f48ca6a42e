package main

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestToolsOverGRPC(t *testing.T) {
	var out strings.Builder
	require.NoError(t, run(t.Context(), &out, func() time.Time { return time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC) }))
	for _, want := range []string{
		`expected only one of "isbn" and "title"`,
		`{"id":"9007199254740993","isbn":"9780000000002","title":"Tides and Harbours","state":"STATE_ON_SHELF"}`,
		`{"reader":"reader-7","due":"2026-01-15T00:00:00Z"}`,
		"borrow_book failed: rpc error: code = FailedPrecondition desc = that book is not on the shelf",
	} {
		assert.Contains(t, out.String(), want)
	}
}
