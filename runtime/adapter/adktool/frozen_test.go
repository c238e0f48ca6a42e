package adktool_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/adk/v2/session"
	"google.golang.org/genai"

	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/internal/conformance/fixture"
	"github.com/toolgen/toolgen/runtime/provider"
)

// The sample was written by the adapter's first release: a report with media, and then
// a call of an alias that waits to refund item 2. Never regenerate it.
func TestAStoredSessionResumes(t *testing.T) {
	sample := adaptertest.Decode[struct {
		Events []*session.Event
		Answer *genai.Content
	}](string(adaptertest.Must(os.ReadFile("testdata/session1.json"))))
	c := newChat(t, provider.Gemini)
	created := adaptertest.Must(c.sessions.Create(t.Context(), &session.CreateRequest{AppName: "shop", UserID: "ann", SessionID: "chat"}))
	for _, event := range sample.Events {
		require.NoError(t, c.sessions.AppendEvent(t.Context(), created.Session, event))
	}
	c.send(sample.Answer)
	assert.Equal(t, []string{"refunded 1 of 2 for "}, c.service.Log())
	assert.Equal(t, []byte(fixture.Image), c.responses()[0].Parts[0].InlineData.Data)
}
