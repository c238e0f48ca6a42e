package main

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/gen"
	"github.com/toolgen/toolgen/runtime/tool"
	"github.com/toolgen/toolgen/runtime/tooltest"
)

func call(t *testing.T, d *tool.Dispatcher, name, arguments string) tool.Result {
	return d.Dispatch(t.Context(), tool.Call{Name: name, Arguments: []byte(arguments)})
}

func TestToolsetsAndReadOnlyMode(t *testing.T) {
	d, err := newDispatcher([]string{"dashboards"}, false)
	require.NoError(t, err)
	assert.Contains(t, call(t, d, "search_tools", `{"query":"removing a dashboard"}`).Text(), `[{"name":"`+ToolDeleteDashboard)
	assert.ErrorContains(t, call(t, d, ToolReadLog, `{}`).Err, ToolReadLog)

	d, err = newDispatcher([]string{"dashboards"}, true)
	require.NoError(t, err)
	found := call(t, d, "search_tools", `{"query":"removing a dashboard"}`).Text()
	assert.Contains(t, found, `[{"name":"`+ToolListDashboards)
	assert.NotContains(t, found, ToolDeleteDashboard)
	assert.Equal(t, `["latency","sales"]`, call(t, d, "call_tool", `{"name":"list_dashboards"}`).Text())

	_, err = newDispatcher([]string{"log"}, false)
	assert.EqualError(t, err, `there is no toolset "log"`)
}

func TestPagingMissesNoLineOfACutPage(t *testing.T) {
	d, err := newDispatcher([]string{"logs"}, true)
	require.NoError(t, err)
	assert.Contains(t, call(t, d, ToolReadLog, `{"limit":200}`).Text(), "of 200 items]")
	for seen, total := 0, 1; seen < total; {
		var page Page
		require.NoError(t, json.Unmarshal(call(t, d, ToolReadLog, fmt.Sprintf(`{"after":%d,"limit":200}`, seen)).JSON(), &page))
		require.NotEmpty(t, page.Lines)
		for _, line := range page.Lines {
			seen++
			require.Equal(t, seen, line.Number)
		}
		total = page.Total
	}
}

func TestEdges(t *testing.T) {
	d, err := newDispatcher([]string{"logs", "dashboards"}, false)
	require.NoError(t, err)
	tooltest.Smoke(t, t.Context(), d, ToolDeleteDashboard)
}

func TestGeneratedFileIsFresh(t *testing.T) {
	findings, err := gen.Check(t.Context(), gen.Config{StrictAll: true}, ".")
	require.NoError(t, err)
	require.NoError(t, findings.Err())
}
