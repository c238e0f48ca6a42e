package mcptool_test

import (
	"context"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/mcptool"
	"github.com/toolgen/toolgen/runtime/tool"
)

var key = []byte(strings.Repeat("k", 32))

// bank has two tools that need approval.
func bank(t *testing.T, opts ...mcptool.Option) (*mcp.Server, *journal) {
	set := dynamic(t, echo,
		tool.Definition{Name: "pay", Title: "Pay a bill", Aliases: []string{"charge"}, NeedsApproval: true, OutputSchema: `{"type":"object"}`},
		tool.Definition{Name: "refund", NeedsApproval: true})
	log := new(journal)
	return serve(t, tool.NewDispatcher(set, tool.Use(log.note)), opts...), log
}

// answering is a client whose user always gives one answer.
func answering(action string, questions chan<- string) *mcp.ClientOptions {
	return &mcp.ClientOptions{ElicitationHandler: func(_ context.Context, req *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
		if questions != nil {
			questions <- req.Params.Message
		}
		return &mcp.ElicitResult{Action: action}, nil
	}}
}

// byHand is a client that leaves repeating the call to the test.
var byHand = &mcp.ClientOptions{
	Capabilities:   &mcp.ClientCapabilities{Elicitation: &mcp.ElicitationCapabilities{}},
	MultiRoundTrip: &mcp.MultiRoundTripOptions{Disabled: true},
}

// answer makes a call, and returns the repetition of it that answers the server's question.
func answer(t *testing.T, session *mcp.ClientSession, name, arguments, action string) *mcp.CallToolParams {
	t.Helper()
	asked := call(t, session, params(name, arguments))
	require.True(t, asked.NeedsInput())
	p := params(name, arguments)
	p.RequestState, p.InputResponses = asked.RequestState, mcp.InputResponseMap{}
	for id := range asked.InputRequests {
		p.InputResponses[id] = &mcp.ElicitResult{Action: action}
	}
	return p
}

func assertDenied(t *testing.T, result *mcp.CallToolResult, reason string) {
	t.Helper()
	assert.True(t, result.IsError)
	if reason != "already answered" { // The first answer may have run it.
		assert.Contains(t, text(t, result), "did not run")
	}
	assert.Contains(t, text(t, result), reason)
}

func TestApproved(t *testing.T) {
	each(t, twoWay, func(t *testing.T, l link) {
		server, log := bank(t)
		questions := make(chan string, 1)
		result := call(t, l.connect(t, server, answering("accept", questions)), params("charge", `"{\"euros\":5}"`))
		assert.Equal(t, "Allow Pay a bill to run?\n\npay {\"euros\":5}", receive(t, questions))
		assert.JSONEq(t, `{"euros":5}`, asJSON(t, result.StructuredContent))
		assert.Equal(t, "pay approval_required; pay ok", log.String())
	})
}

func TestNotApproved(t *testing.T) {
	each(t, twoWay, func(t *testing.T, l link) {
		for action, reason := range map[string]string{"decline": "declined", "cancel": "dismissed"} {
			server, log := bank(t)
			assertDenied(t, call(t, l.connect(t, server, answering(action, nil)), params("pay", `{}`)), reason)
			assert.Equal(t, "pay approval_required; pay denied", log.String())
		}
	})
}

func TestClientThatCannotBeAsked(t *testing.T) {
	urlOnly := &mcp.ClientCapabilities{Elicitation: &mcp.ElicitationCapabilities{URL: &mcp.URLElicitationCapabilities{}}}
	each(t, twoWay, func(t *testing.T, l link) {
		for _, client := range []*mcp.ClientOptions{nil, {Capabilities: urlOnly}} {
			server, log := bank(t)
			result, err := l.connect(t, server, client).CallTool(t.Context(), params("pay", `{}`))
			if l.revision == newest {
				rpc := protocolError(t, err, mcp.CodeMissingRequiredClientCapabilities)
				assert.JSONEq(t, `{"requiredCapabilities":{"elicitation":{"form":{}}}}`, string(rpc.Data))
			} else {
				require.NoError(t, err)
				assertDenied(t, result, "cannot be asked")
			}
			assert.Equal(t, "pay approval_required; pay denied", log.String())
		}
	})
}

// Held twice, these arguments would pass the SDK's limit on a request.
func TestLargeCallCanBeApproved(t *testing.T) {
	const limit = 128 << 10
	file := strings.Repeat("x", limit/2)
	set := dynamic(t, func(_ context.Context, arguments []byte) (tool.Result, error) {
		assert.True(t, string(arguments) == `{"file":"`+file+`"}`, "the arguments that run")
		return tool.TextResult("Saved."), nil
	}, tool.Definition{Name: "save", NeedsApproval: true})
	options := &mcp.StreamableHTTPOptions{Stateless: true, MaxRequestBodyBytes: limit}
	session := link{revision: newest, http: options}.connect(t, serve(t, tool.NewDispatcher(set)), byHand)

	p := answer(t, session, "save", `"{\"file\": \"`+file+`\"}"`, "accept") // It needs a repair.
	assert.Less(t, len(p.RequestState), 1000)
	assert.Equal(t, "Saved.", text(t, call(t, session, p)))
}

func TestLargeCallIsBoundToItsArguments(t *testing.T) {
	server, log := bank(t)
	session := newestPipe.connect(t, server, byHand)
	note := `"note":"` + strings.Repeat("x", 20<<10) + `"`
	p := answer(t, session, "pay", `{"euros":5,`+note+`}`, "accept")
	p.Arguments = params("", `{"euros":900,`+note+`}`).Arguments
	assertDenied(t, call(t, session, p), "does not belong")
	assert.NotContains(t, log.String(), " ok")
}

func TestOlderClientOfAStatelessServerIsRefused(t *testing.T) {
	server, _ := bank(t)
	assertDenied(t, call(t, olderStateless.connect(t, server, answering("accept", nil)), params("pay", `{}`)), "cannot be asked")
}

func TestOlderClientThatNeverAnswers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, _ := bank(t)
		session := link{revision: older}.connect(t, server, &mcp.ClientOptions{
			ElicitationHandler: func(ctx context.Context, _ *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
				<-ctx.Done()
				return nil, ctx.Err()
			},
		})
		start := time.Now()
		assertDenied(t, call(t, session, params("pay", `{}`)), "no answer")
		assert.Equal(t, time.Hour, time.Since(start))
	})
}

func TestApproverDecidesFirst(t *testing.T) {
	approver := tool.ApproveWith(func(_ context.Context, call *tool.Invocation) (tool.Decision, error) {
		if string(call.JSON()) == `{"euros":1}` {
			return tool.Approve, nil
		}
		return tool.Defer, nil
	})
	always := tool.ApproveWhen(func(context.Context, string, any) bool { return true })
	session := newestPipe.connect(t, serve(t, tool.NewDispatcher(dynamic(t, echo, tool.Definition{Name: "pay"}), approver, always)), byHand)
	assert.Equal(t, `{"euros":1}`, text(t, call(t, session, params("pay", `{"euros":1}`))))
	assert.True(t, call(t, session, params("pay", `{"euros":900}`)).NeedsInput())
}

func TestQuestionShowsHiddenCharacters(t *testing.T) {
	server, _ := bank(t)
	questions := make(chan string, 1)
	call(t, newestPipe.connect(t, server, answering("decline", questions)), params("refund", "{\"to\":\"é\u202e\U000e0041\"}"))
	assert.Contains(t, receive(t, questions), `"é\u202e\udb40\udc41"`)
}

func TestNewestClientOfAServerWithSessionsFallsBack(t *testing.T) {
	server, _ := bank(t)
	transport := &mcp.StreamableClientTransport{Endpoint: listen(t, handler(server, nil))}
	session, err := mcp.NewClient(implementation, answering("accept", nil)).Connect(t.Context(), transport, nil)
	require.NoError(t, err)
	defer session.Close()
	assert.Equal(t, older, session.InitializeResult().ProtocolVersion)
	assert.False(t, call(t, session, params("pay", `{}`)).IsError)
}
