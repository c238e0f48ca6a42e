package main

import (
	"io"
	"log"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/bench/calls"
)

func TestMain(m *testing.M) {
	if choice := os.Getenv(serverVariable); choice == "" {
		m.Run()
	} else if err := serve(choice); err != nil {
		log.Fatal(err)
	}
}

func workloads(t testing.TB) []calls.Call {
	all, err := calls.All()
	require.NoError(t, err)
	return all
}

func TestEveryContenderIsMeasured(t *testing.T) {
	for i, call := range workloads(t) {
		scores, err := measure(transports[i%len(transports)], call, 2, 1, time.Millisecond)
		require.NoError(t, err, call.Title)
		for _, s := range scores {
			assert.Len(t, s.rates, 1)
			assert.GreaterOrEqual(t, len(s.latencies), 2)
		}
	}
}

func TestAWrongAnswerStopsTheRun(t *testing.T) {
	answering := func(response string) *process {
		return &process{call: func(string, []byte) ([]byte, error) { return []byte(response), nil }}
	}
	call := workloads(t)[0]
	require.ErrorContains(t, agree([]*process{answering(`{"result":{"structuredContent":{}}}`)}, call), "answers invalid arguments")
	_, _, err := load(answering(`{"result":{"isError":true}}`).call, call, 2, time.Minute)
	require.ErrorContains(t, err, "a call failed")
}

// BenchmarkServe is for profiling: the server is in this process, behind a pipe.
func BenchmarkServe(b *testing.B) {
	for _, call := range workloads(b) {
		for _, c := range contenders {
			b.Run(call.Name+"/"+c.name, func(b *testing.B) {
				s, err := c.build()
				require.NoError(b, err)
				serverIn, clientOut := io.Pipe()
				clientIn, serverOut := io.Pipe()
				defer clientOut.Close()
				go func() { serverOut.CloseWithError(s.stdio(serverIn, serverOut)) }()
				do := overPipes(clientOut, clientIn)
				b.ReportAllocs()
				for n := 0; b.Loop(); n++ {
					if response, err := do(call.Name, call.Arguments[n%len(call.Arguments)]); err != nil || !succeeded(response) {
						b.Fatal(string(response), err)
					}
				}
			})
		}
	}
}
