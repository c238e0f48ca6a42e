package main

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/bench/calls"
	"github.com/toolgen/toolgen/runtime/tool"
)

func workloads(t testing.TB) []calls.Call {
	all, err := calls.All()
	require.NoError(t, err)
	return all
}

func TestContendersAgree(t *testing.T) {
	all, err := contenders(t.Context())
	require.NoError(t, err)
	for _, call := range workloads(t) {
		assert.NoError(t, agree(all, call))
	}

	wrong := contender{"wrong", true, func(string, []byte) ([]byte, error) { return []byte("{}"), nil }}
	assert.ErrorContains(t, agree([]contender{all[bare], wrong}, workloads(t)[0]), "wrong gives {}")
}

func TestAllocations(t *testing.T) {
	own := dispatching(context.Background())
	for _, call := range workloads(t) {
		made := testing.AllocsPerRun(100, func() { _, _ = own(call.Name, call.Arguments[0]) })
		assert.LessOrEqual(t, made, call.MostAllocations, call.Title)
	}
}

// BenchmarkDispatch is for profiling. Compare with the peers by running the command.
func BenchmarkDispatch(b *testing.B) {
	for _, own := range []contender{
		{name: "bare", call: dispatching(context.Background())},
		{name: "served", call: serving(b.Context())},
		{name: "waiting", call: serving(b.Context(), tool.WaitForTools())},
	} {
		for _, call := range workloads(b) {
			b.Run(own.name+"/"+call.Name, func(b *testing.B) {
				b.ReportAllocs()
				for n := 0; b.Loop(); n++ {
					_, _ = own.call(call.Name, call.Arguments[n%len(call.Arguments)])
				}
			})
		}
	}
}
