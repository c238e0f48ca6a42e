package mcptool_test

import (
	"context"
	"errors"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/adapter/mcptool"
	"github.com/toolgen/toolgen/runtime/tool"
)

func TestStateIsBoundToTheCall(t *testing.T) {
	const arguments = `{"euros":5,"to":"bob"}`
	server, log := bank(t)
	session := newestPipe.connect(t, server, byHand)
	other := answer(t, session, "pay", `{"euros":900}`, "accept")

	for name, change := range map[string]func(*mcp.CallToolParams){
		"tool":      func(p *mcp.CallToolParams) { p.Name = "refund" },
		"arguments": func(p *mcp.CallToolParams) { p.Arguments = other.Arguments },
		"state":     func(p *mcp.CallToolParams) { p.RequestState = other.RequestState },
		"unsigned":  func(p *mcp.CallToolParams) { p.RequestState, _, _ = strings.Cut(p.RequestState, ".") },
		"garbage":   func(p *mcp.CallToolParams) { p.RequestState = "." },
		"payload": func(p *mcp.CallToolParams) {
			payload, _, _ := strings.Cut(other.RequestState, ".")
			_, signature, _ := strings.Cut(p.RequestState, ".")
			p.RequestState = payload + "." + signature
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := answer(t, session, "pay", arguments, "accept")
			change(p)
			assertDenied(t, call(t, session, p), "does not belong")
		})
	}

	p := answer(t, session, "pay", arguments, "accept")
	p.RequestState = ""
	assert.True(t, call(t, session, p).NeedsInput(), "an answer with no state is asked again")
	p = answer(t, session, "pay", arguments, "accept")
	p.InputResponses = nil
	assert.True(t, call(t, session, p).NeedsInput(), "state with no answer is asked again")
	assert.NotContains(t, log.String(), " ok")

	p = answer(t, session, "pay", arguments, "accept")
	p.Arguments = params("", `{"to":"\u0062ob","euros":5}`).Arguments
	assert.Equal(t, arguments, text(t, call(t, session, p)), "the same arguments, spelt another way")
}

func TestStateIsBoundToTheCaller(t *testing.T) {
	set := dynamic(t, whoami, tool.Definition{Name: "pay", NeedsApproval: true, Scopes: []string{"pay"}})
	url := listen(t, withTokens(handler(serve(t, tool.NewDispatcher(set)), stateless)))
	as := func(token string) *mcp.ClientSession {
		return dial(t, bearing(url, func() string { return token }), newest, byHand)
	}
	ada := as("ada,pay")
	p := answer(t, ada, "pay", `{}`, "accept")
	assertDenied(t, call(t, as("eve,pay"), p), "does not belong")
	assert.Equal(t, "I am ada", text(t, call(t, ada, p)), "another caller does not use the approval up")

	p = answer(t, ada, "pay", `{}`, "accept")
	assert.Contains(t, text(t, call(t, as("ada"), p)), "permission", "scopes are checked again")
}

func TestStateExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server, _ := bank(t)
		session := newestPipe.connect(t, server, byHand)
		early, late := answer(t, session, "pay", `{}`, "accept"), answer(t, session, "pay", `{}`, "accept")
		time.Sleep(time.Hour - time.Second)
		assert.False(t, call(t, session, early).IsError)
		time.Sleep(time.Second)
		assertDenied(t, call(t, session, late), "expired")
	})
}

func TestAnAnswerCountsOnce(t *testing.T) {
	server, log := bank(t)
	session := newestPipe.connect(t, server, byHand)
	p := answer(t, session, "pay", `{}`, "accept")
	assert.False(t, call(t, session, p).IsError)
	assertDenied(t, call(t, session, p), "already answered")

	p = answer(t, session, "pay", `{}`, "decline")
	call(t, session, p)
	for id := range p.InputResponses {
		p.InputResponses[id] = &mcp.ElicitResult{Action: "accept"}
	}
	assertDenied(t, call(t, session, p), "already answered")
	assert.Equal(t, 1, strings.Count(log.String(), " ok"))
}

func TestWithSingleUse(t *testing.T) {
	for reason, err := range map[string]error{"already answered": nil, "could not record": errors.New("store is down")} {
		server, _ := bank(t, mcptool.WithSingleUse(func(_ context.Context, id string, expires time.Time) (bool, error) {
			assert.NotEmpty(t, id)
			assert.WithinDuration(t, time.Now().Add(time.Hour), expires, time.Minute)
			return err != nil, err
		}))
		session := newestPipe.connect(t, server, byHand)
		assertDenied(t, call(t, session, answer(t, session, "pay", `{}`, "accept")), reason)
	}
}

// store is a shared record of IDs.
type store struct{ ids sync.Map }

func (s *store) claim(_ context.Context, id string, _ time.Time) (bool, error) {
	_, taken := s.ids.LoadOrStore(id, true)
	return !taken, nil
}

func TestSingleUseOfTheDispatcher(t *testing.T) {
	var shared store
	set := dynamic(t, echo, tool.Definition{Name: "pay", NeedsApproval: true})
	replica := func(own *store) *mcp.ClientSession {
		d := tool.NewDispatcher(set, tool.SingleUse(shared.claim))
		return newestPipe.connect(t, serve(t, d, mcptool.WithSingleUse(own.claim)), byHand)
	}
	for name, own := range map[string][2]*store{"each has its own record": {{}, {}}, "all use the same store": {&shared, &shared}} {
		t.Run(name, func(t *testing.T) {
			first, second := replica(own[0]), replica(own[1])
			p := answer(t, first, "pay", `{}`, "accept")
			assert.Equal(t, "{}", text(t, call(t, second, p)))
			assertDenied(t, call(t, first, p), "already answered")
			assertDenied(t, call(t, second, p), "already answered")
		})
	}
}

func TestDuplicateAnswerDoesNotSpendTheFirst(t *testing.T) {
	var (
		record    store
		session   *mcp.ClientSession
		p         *mcp.CallToolParams
		duplicate *mcp.CallToolResult
	)
	overtaken := mcptool.WithSingleUse(func(ctx context.Context, id string, expires time.Time) (bool, error) {
		first, err := record.claim(ctx, id, expires)
		if first {
			duplicate, err = session.CallTool(t.Context(), p)
		}
		return first, err
	})
	d := tool.NewDispatcher(dynamic(t, echo, tool.Definition{Name: "pay", NeedsApproval: true}), tool.SingleUse(nil))
	session = newestPipe.connect(t, serve(t, d, overtaken), byHand)
	p = answer(t, session, "pay", `{}`, "accept")
	assert.Equal(t, "{}", text(t, call(t, session, p)))
	assertDenied(t, duplicate, "already answered")
}

// Replicas are upgraded one at a time, so one may get the answer to a question that an earlier release asked.
// That state was made at the start of synctest's clock. Never make it again.
func TestStateOfTheFirstRelease(t *testing.T) {
	state, err := os.ReadFile("testdata/state1.txt")
	require.NoError(t, err)
	synctest.Test(t, func(t *testing.T) {
		var record store
		server, _ := bank(t, mcptool.WithApprovalKey(key), mcptool.WithSingleUse(record.claim))
		p := params("pay", `{"euros":5}`)
		p.RequestState = strings.TrimSpace(string(state))
		p.InputResponses = mcp.InputResponseMap{"approval": &mcp.ElicitResult{Action: "accept"}}
		assert.Equal(t, `{"euros":5}`, text(t, call(t, newestPipe.connect(t, server, byHand), p)))
		_, recorded := record.ids.Load("1ttcic648ew67-i50oewl03pep")
		assert.True(t, recorded, "under the ID that the earlier release would look for")
	})
}
