package main

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/gen"
	"github.com/toolgen/toolgen/runtime/tool"
	"github.com/toolgen/toolgen/runtime/tooltest"
)

func TestEdges(t *testing.T) { tooltest.Smoke(t, t.Context(), tool.NewDispatcher(NewTools())) }

func FuzzTools(f *testing.F) { tooltest.Fuzz(f, f.Context(), tool.NewDispatcher(NewTools())) }

func TestGeneratedFileIsFresh(t *testing.T) {
	findings, err := gen.Check(t.Context(), gen.Config{StrictAll: true}, ".")
	require.NoError(t, err)
	require.NoError(t, findings.Err())
}
