package einotool_test

import (
	"os"
	"testing"

	"github.com/cloudwego/eino/compose"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/einotool"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/internal/conformance/fixture"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// The sample was written by the adapter's first release, for a reply that bought item 1 and waits to refund item 2. Never regenerate it.
func TestAStoredCheckpointResumes(t *testing.T) {
	service, store, config := fixture.New(), new(checkpoints), new(compose.ToolsNodeConfig)
	require.NoError(t, store.Set(t.Context(), "chat", adaptertest.Must(os.ReadFile("testdata/checkpoint1"))))
	require.NoError(t, einotool.AddTools(t.Context(), config, tool.NewDispatcher(fixture.NewTools(service)), provider.OpenAI))
	interrupt := string(adaptertest.Must(os.ReadFile("testdata/checkpoint1_interrupt.txt")))

	ctx := compose.ResumeWithData(tool.WithPrincipal(t.Context(), "ann"), interrupt, tool.Approve)
	messages, err := compile(t, config, store).Invoke(ctx, nil, compose.WithCheckPointID("chat"), compose.WithCallbacks(einotool.Callback()))
	require.NoError(t, err)
	assert.Contains(t, messages[0].Content, "bought 1 of 1")
	assert.Equal(t, []string{"refunded 1 of 2 for ann"}, service.Log())
}
