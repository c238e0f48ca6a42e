package adktool

import (
	"google.golang.org/adk/v2/agent"
	"google.golang.org/adk/v2/model"
	"google.golang.org/adk/v2/session"
	adk "google.golang.org/adk/v2/tool"
	"google.golang.org/adk/v2/tool/toolutils"

	"github.com/toolgen/toolgen/runtime/tool"
)

// A model may call a name that its request does not declare: an alias, a hidden tool or a forbidden one.

const requestKey = session.KeyPrefixTemp + "toolgen:request"

// notedRequest keeps a request out of the JSON of the events that carry the state.
type notedRequest struct{ request *model.LLMRequest }

// noteRequest keeps a request for admitCalledNames. The callbacks of one request see their own state before any other's.
func noteRequest(ctx agent.Context, request *model.LLMRequest) (*model.LLMResponse, error) {
	return nil, ctx.State().Set(requestKey, notedRequest{request})
}

// admitCalledNames lets ADK find the undeclared names that reply calls, or a plugin such as retryandreflect would
// take the call for a mistake. They are added no sooner, since ADK's errors show the model every name that it has.
func (s *toolset) admitCalledNames(ctx agent.Context, reply *model.LLMResponse, _ error) (*model.LLMResponse, error) {
	value, _ := ctx.State().Get(requestKey) // The error is that there is none.
	noted, found := value.(notedRequest)
	for _, call := range callsIn(reply) {
		if _, known := s.dispatcher.Lookup(tool.Call{Name: call.Name}); known && found {
			_ = toolutils.PackTool(noted.request, &function{set: s, name: call.Name}) // The error is that a tool has the name, and keeps it.
		}
	}
	return nil, nil
}

// unlisted dispatches such a call where a plugin has kept the reply from admitCalledNames. A name
// that the dispatcher does not know keeps ADK's own error, which lists the agent's other tools too.
func (s *toolset) unlisted(ctx agent.Context, t adk.Tool, args map[string]any, _ error) (map[string]any, error) {
	if t.Description() != "Tool not found" { // That is all that marks ADK's stand-in.
		return nil, nil
	}
	a := s.newAttempt(ctx, t.Name(), args)
	result, err := a.complete()
	if err != nil || isUnknown(result) && a.earlier == nil {
		return nil, err
	}
	return a.respond(result), nil
}
