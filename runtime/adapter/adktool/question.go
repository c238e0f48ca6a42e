package adktool

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"google.golang.org/adk/v2/agent"
	"google.golang.org/adk/v2/model"
	"google.golang.org/adk/v2/session"
	"google.golang.org/adk/v2/tool/toolconfirmation"
	"google.golang.org/adk/v2/tool/toolutils"
	"google.golang.org/genai"

	"github.com/toolgen/toolgen/runtime/tool"
)

// ask pauses the run. The confirmation's payload comes back from the client, so the Pending is kept in the session's state.
func (a *attempt) ask(p tool.Pending) error {
	pending, err := json.Marshal(p)
	if err == nil {
		err = a.run.State().Set(a.pendingKey(), string(pending))
	}
	if err == nil {
		err = a.run.RequestConfirmation(hint(p), nil)
	}
	return err
}

// hint has the call before its preview, which may be long enough to push what follows out of sight.
func hint(p tool.Pending) string {
	if p.Preview == "" {
		return p.Display()
	}
	return p.Display() + "\n\n" + p.Preview
}

// question is a request for confirmation that sendQuestions is to make. Its fields stay out of the JSON of the events that carry the state.
type question struct {
	call *genai.FunctionCall
	hint string
	sent atomic.Bool
}

func questionPrefix(ctx agent.ReadonlyContext) string {
	return fmt.Sprintf("%stoolgen:question:%q:%q:", session.KeyPrefixTemp, ctx.Branch(), ctx.AgentName())
}

// askAgain leaves p waiting after a refused answer. The model reads the result only if the user moves on without answering.
func (a *attempt) askAgain(p tool.Pending, refusal tool.Result) (tool.Result, error) {
	q := &question{call: a.given, hint: fmt.Sprintf("%s\n\nThe last answer was refused: %q", hint(p), refusal.Text())} // It may quote the model.
	text := refusal.Text() + "\nThe call still waits for a person's approval. Do not call it again; say that it is waiting."
	return refusal.WithText(text), a.run.State().Set(questionPrefix(a.run)+a.call.ID, q)
}

// sendQuestions makes the requests for confirmation that askAgain has left, in place of the model's
// next reply. ADK itself makes none after an answer, and would go on to the model.
func sendQuestions(ctx agent.Context, request *model.LLMRequest) (*model.LLMResponse, error) {
	questions, prefix := map[string]*question{}, questionPrefix(ctx)
	for key, value := range ctx.State().All() {
		if q, ok := value.(*question); ok && strings.HasPrefix(key, prefix) && !q.sent.Swap(true) {
			questions[key] = q
		}
	}
	if len(questions) == 0 {
		return nil, nil
	}
	content := &genai.Content{Role: genai.RoleModel}
	for _, key := range slices.Sorted(maps.Keys(questions)) {
		content.Parts = append(content.Parts, genai.NewPartFromFunctionCall(toolconfirmation.FunctionCallName, map[string]any{
			"originalFunctionCall": questions[key].call,
			"toolConfirmation":     toolconfirmation.ToolConfirmation{Hint: questions[key].hint},
		}))
	}
	return &model.LLMResponse{Content: content}, toolutils.PackTool(request, confirmation{&function{name: toolconfirmation.FunctionCallName}})
}

// confirmation is the tool that such a request calls. ADK pauses the run at a long-running tool that gives no response.
type confirmation struct{ *function }

func (confirmation) IsLongRunning() bool                            { return true }
func (confirmation) Run(agent.Context, any) (map[string]any, error) { return nil, nil }
