package adktool_test

import (
	"context"
	"errors"
	"path/filepath"
	"testing"

	"github.com/glebarez/sqlite"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/adk/v2/agent"
	"google.golang.org/adk/v2/agent/llmagent"
	"google.golang.org/adk/v2/model"
	"google.golang.org/adk/v2/session"
	"google.golang.org/adk/v2/session/database"
	"google.golang.org/genai"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"

	"github.com/toolgen/toolgen/runtime/adapter/adktool"
	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
	"github.com/toolgen/toolgen/runtime/internal/conformance/fixture"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// storedChat keeps its session in SQLite, and has a new agent and dispatcher for each message, as a new process would.
type storedChat struct {
	*chat
	path    string
	options []tool.Option
	hints   []string // of the last message's requests
}

// eachWay runs test with a store of approvals, and with none.
func eachWay(t *testing.T, test func(t *testing.T, c *storedChat)) {
	t.Run("no store", func(t *testing.T) { test(t, newStoredChat(t)) })
	t.Run("a store", func(t *testing.T) { test(t, newStoredChat(t, tool.KeepApprovals(tool.MemoryStore()))) })
}

func newStoredChat(t *testing.T, options ...tool.Option) *storedChat {
	c := &storedChat{chat: newChat(t, provider.Gemini), path: filepath.Join(t.TempDir(), "sessions.db"), options: options}
	sessions, done := c.open()
	defer done()
	require.NoError(t, database.AutoMigrate(sessions))
	return c
}

func (c *storedChat) open() (_ session.Service, done func()) {
	config := &gorm.Config{Logger: logger.Discard}
	db := adaptertest.Must(adaptertest.Must(gorm.Open(sqlite.Open(c.path+"?_pragma=synchronous(off)"), config)).DB())
	return adaptertest.Must(database.NewSessionService(sqlite.Dialector{Conn: db}, &gorm.Config{Logger: logger.Discard})), func() { db.Close() }
}

// sendAs returns an approval of each request that the message leads to, made from the events as the database has them.
func (c *storedChat) sendAs(principal string, message *genai.Content, reply ...*model.LLMResponse) *genai.Content {
	config := llmagent.Config{Name: "shop", Model: c.chat}
	require.NoError(c, adktool.AddTools(&config, tool.NewDispatcher(fixture.NewTools(c.service), c.options...), provider.Gemini,
		adktool.WithContext(func(ctx agent.ReadonlyContext) (context.Context, error) {
			if call, ok := ctx.(agent.Context); ok && principal == "" && call.ToolConfirmation() != nil {
				return nil, errors.New("the directory is down")
			}
			return tool.WithPrincipal(ctx, principal), nil
		})))
	sessions, done := c.open()
	defer done()
	c.next, c.request, c.hints = reply, nil, nil
	live, err := send(inOrder(c.Context()), adaptertest.Must(llmagent.New(config)), sessions, message, func(string) bool { return true })
	require.NoError(c, err)
	if len(live.Parts) == 0 {
		return live
	}
	events := adaptertest.Must(sessions.Get(c.Context(), &session.GetRequest{AppName: "shop", UserID: "ann", SessionID: "chat"})).Session.Events()
	answers := confirm(events.At(events.Len()-1), func(hint string) bool {
		c.hints = append(c.hints, hint)
		return true
	})
	require.Equal(c, live.Parts, answers)
	return live
}

func (c *storedChat) told() map[string]any {
	responses := c.responses()
	return responses[len(responses)-1].Response
}

func TestAStoredCallWithNoArguments(t *testing.T) {
	for _, args := range []string{`{}`, `null`} {
		eachWay(t, func(t *testing.T, c *storedChat) {
			answers := c.sendAs("ann", hello(), calling("close_account", args))
			require.Len(t, c.hints, 1)
			assert.Contains(t, c.hints[0], "close_account {}")
			c.sendAs("ann", answers)
			assert.Equal(t, []string{"closed "}, c.service.Log())
		})
	}
}

func TestAnAnswerByAnotherPrincipalAsksAgain(t *testing.T) {
	for principal, reason := range map[string]string{"bob": "someone else", "": "could not be identified"} {
		for _, answersNewRequest := range []bool{true, false} {
			eachWay(t, func(t *testing.T, c *storedChat) {
				answers := c.sendAs("ann", hello(), calling("refund", `{"item_id":1}`))
				again := c.sendAs(principal, answers)
				require.Len(t, c.hints, 1)
				assert.Regexp(t, `^refund {"item_id":1,"count":1}\n\nThe last answer was refused: ".*`+reason, c.hints[0])
				assert.Nil(t, c.request, "the model is not asked")
				assert.Empty(t, c.service.Log())

				if answersNewRequest {
					answers = again
				}
				assert.Empty(t, c.sendAs("ann", answers).Parts)
				assert.Equal(t, []string{"refunded 1 of 1 for ann"}, c.service.Log())
				require.Len(t, c.responses(), 1)
				assert.Equal(t, map[string]any{"output": "refunded 1 of 1 for ann"}, c.told())
			})
		}
	}
}

func TestTheModelLearnsThatARefusedCallWaits(t *testing.T) {
	c := newStoredChat(t)
	c.sendAs("bob", c.sendAs("ann", hello(), calling("refund", `{"item_id":1}`)))
	assert.Empty(t, c.sendAs("ann", hello()).Parts)
	assert.Contains(t, c.told()["error"], "still waits")
}

func TestARepeatedAnswerKeepsTheFirstResult(t *testing.T) {
	for first, want := range map[bool]string{true: "refunded 1 of 1 for ann", false: "the user declined"} {
		eachWay(t, func(t *testing.T, c *storedChat) {
			answers := c.sendAs("ann", hello(), calling("refund", `{"item_id":1}`))
			answers.Parts[0].FunctionResponse.Response["confirmed"] = first
			c.sendAs("ann", answers)
			told := c.told()
			assert.Contains(t, adaptertest.Encode(told), want)
			for _, principal := range []string{"ann", "bob", ""} {
				for _, confirmed := range []bool{true, false} {
					answers.Parts[0].FunctionResponse.Response["confirmed"] = confirmed
					assert.Empty(t, c.sendAs(principal, answers).Parts)
					assert.Equal(t, told, c.told())
				}
			}
			assert.Equal(t, first, len(c.service.Log()) == 1)
			assert.LessOrEqual(t, len(c.service.Log()), 1)
		})
	}
}

func TestAnOldAnswerDoesNotApproveTheSameCallAgain(t *testing.T) {
	eachWay(t, func(t *testing.T, c *storedChat) {
		first := c.sendAs("ann", hello(), calling("refund", `{"item_id":1}`))
		c.sendAs("ann", first, calling("refund", `{"item_id":1}`))
		again := c.sendAs("ann", first)
		assert.Len(t, c.service.Log(), 1)
		require.Len(t, c.hints, 1)
		assert.Contains(t, c.hints[0], "an earlier call")
		c.sendAs("ann", again)
		assert.Len(t, c.service.Log(), 2)
	})
}

func TestOnlyTheRefusedAnswersAreAskedForAgain(t *testing.T) {
	allowed := 1
	rateLimit := tool.Use(func(ctx context.Context, call *tool.Invocation, next func(context.Context) tool.Result) tool.Result {
		if call.PendingID != "" {
			if allowed--; allowed < 0 {
				return tool.Result{Err: &tool.Error{Kind: tool.KindDenied, Message: "Slow down."}}
			}
		}
		return next(ctx)
	})
	c, reply := newStoredChat(t, tool.KeepApprovals(tool.MemoryStore()), rateLimit), calling("refund", `{"item_id":0}`)
	for _, n := range []string{"1", "2"} {
		part := calling("pay_back", `{"item_id":`+n+`}`).Content.Parts[0]
		part.FunctionCall.ID = "call_" + n
		reply.Content.Parts = append(reply.Content.Parts, part)
	}
	again := c.sendAs("ann", c.sendAs("ann", hello(), reply))
	require.Len(t, again.Parts, 2)

	allowed = 1
	again = c.sendAs("ann", again)
	require.Len(t, again.Parts, 1)
	allowed = 1
	assert.Empty(t, c.sendAs("ann", again).Parts)
	assert.Equal(t, []string{"refunded 1 of 0 for ann", "refunded 1 of 1 for ann", "refunded 1 of 2 for ann"}, c.service.Log())
	assert.NotContains(t, adaptertest.Encode(c.request.Contents), "Slow down.")
}
