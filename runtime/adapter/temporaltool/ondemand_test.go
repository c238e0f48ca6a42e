package temporaltool

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/tool"
)

func throughCallTool(name, arguments string) tool.Call {
	return callOf("call_tool", `{"name":"`+name+`","arguments":`+arguments+`}`)
}

func TestCallToolTakesTheRealToolsHints(t *testing.T) {
	var runs journal
	r := newRig(t, runs.tools(returning(tool.Result{}, errors.New("busy")), read, write, refund), tool.OnDemand(nil))
	r.RegisterDelayedCallback(func() {
		waiting := r.waiting()
		require.Len(t, waiting, 1)
		assert.Equal(t, `refund {"cents":1}`, waiting[0].Display)
		r.update(ApproveUpdate, waiting[0].ID)
	}, 30*time.Minute)
	results := r.turn(callOf("search_tools", `{"query":"refund"}`),
		throughCallTool("read", `{}`), throughCallTool("write", `{}`), throughCallTool("refund", `{"cents":1}`), throughCallTool("nothing", `{}`))

	assert.Equal(t, []string{"refund"}, results[0].Found())
	assert.Equal(t, []string{"read", "read", "read", "write", "refund"}, runs.all())
	for i, name := range []string{"read", "write", "refund", "nothing"} {
		assert.Equal(t, name, results[i+1].Name)
		assert.Equal(t, "call_tool", results[i+1].CalledAs)
	}
}

func TestLargeCallsThroughCallTool(t *testing.T) {
	r := newRig(t, new(journal).tools(returning(tool.Result{}, nil), read), tool.OnDemand(nil))
	r.MaxPayloadBytes = 20_000
	payloads := r.payloads()
	sized := func(n int) tool.Call { return throughCallTool("read", `{"a":"`+strings.Repeat("x", n)+`"}`) }
	results := r.turn(append(slices.Repeat([]tool.Call{sized(15_000)}, 3), sized(25_000))...)
	assert.Equal(t, []tool.Kind{"", "", "", tool.KindInvalidArguments}, kinds(results))
	assert.Contains(t, results[3].Text(), "shorter arguments")
	for _, payload := range payloads.all() {
		assert.LessOrEqual(t, len(payload), 20_000)
	}
}
