package toolcli

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestCheck(t *testing.T) {
	d := tool.NewDispatcher(testtools.NewTools(&testtools.Service{OnRun: func(context.Context, any) error { panic("a tool ran") }}))
	check := func(calls string, args ...string) ran {
		return run(tool.WithPrincipal(t.Context(), "ada"), command{d: d, stdin: strings.NewReader(calls)}, append([]string{"check", "-"}, args...)...)
	}
	const passing = "\ufeff" + `{"name":"write","arguments":"{\"label\":\"a\"}"}` + "\r\n\r\n" +
		`{"name":"write","arguments":{"Label":"a"}}` + "\n" + `{"name":"refund","arguments":{"cents":5}}` + "\n"
	assert.Equal(t, ran{
		stdout: "line 3: write: repaired /label: read the key \"Label\" as \"label\"\nline 4: refund would need a person's approval.\n",
		stderr: "3 checked: 0 refused, 1 held for approval, 1 repaired\n",
	}, check(passing))

	failed := check(passing + `{"name":"refund"}` + "\nnot JSON")
	assert.Equal(t, statusFailed, failed.status)
	assert.Contains(t, failed.stdout, "line 5: Invalid arguments for refund")
	assert.Contains(t, failed.stdout, "line 6: The line is not a call")

	assert.Equal(t, `{"line":1,"tool":"write"}`+"\n", check(`{"name":"write"}`, "--json").stdout)
	assert.Equal(t, ran{statusFailed, "", "shop: there is no call to check\n"}, check("\n"))
	assert.Equal(t, statusMisuse, check("", "more").status)
}
