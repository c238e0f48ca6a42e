package mcptool

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"
	"unicode"
	"unicode/utf16"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/toolgen/toolgen/runtime/tool"
)

const (
	// approvalID names the question among a result's inputRequests.
	approvalID = "approval"

	// From this revision on, a server asks in its result, and the client repeats the call.
	roundTripRevision = "2026-07-28"
)

// ask puts a pending call to the client's user.
func (a *adapter) ask(ctx context.Context, req *mcp.CallToolRequest, def tool.Definition, p tool.Pending) (*mcp.CallToolResult, error) {
	if !canElicit(req.ClientCapabilities()) {
		return convert(def, a.dispatcher.Decline(ctx, p, "it needs a person's approval, and this client cannot be asked for it.")), nil
	}
	if req.ProtocolVersion() < roundTripRevision {
		return convert(def, a.askAndWait(ctx, req.Session, def, p)), nil
	}
	state, err := a.seal(ctx, req.Params, p)
	if err != nil {
		return nil, err
	}
	return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{approvalID: question(def, p)}, RequestState: state}, nil
}

// canElicit follows the protocol in reading a capability that names no mode as "form".
func canElicit(c *mcp.ClientCapabilities) bool {
	return c != nil && c.Elicitation != nil && (c.Elicitation.Form != nil || c.Elicitation.URL == nil)
}

// askAndWait is for older clients. The SDK could ask them too, but would wait for
// ever, and turn a failure into a protocol error that no middleware sees.
func (a *adapter) askAndWait(ctx context.Context, session *mcp.ServerSession, def tool.Definition, p tool.Pending) tool.Result {
	waiting, cancel := context.WithDeadline(ctx, p.Expires)
	defer cancel()
	answer, err := session.Elicit(waiting, question(def, p))
	if err != nil {
		return a.dispatcher.Decline(ctx, p, "the client gave no answer.")
	}
	return a.settle(ctx, p, answer)
}

// answered takes the repeated call that carries the user's answer.
func (a *adapter) answered(ctx context.Context, req *mcp.CallToolRequest, answer *mcp.ElicitResult) tool.Result {
	p, ok := a.open(ctx, req.Params)
	if !ok {
		call := tool.Pending{Tool: req.Params.Name, Arguments: string(req.Params.Arguments)}
		return a.dispatcher.Decline(ctx, call, "the answer does not belong to this call. Call it again to ask anew.")
	}
	if !time.Now().Before(p.Expires) {
		return a.dispatcher.Decline(ctx, p, "the question has expired. Call it again to ask anew.")
	}
	switch first, err := a.claim(ctx, p.ID, p.Expires); {
	case err != nil:
		return a.dispatcher.Decline(ctx, p, "the server could not record the answer.")
	case !first:
		return a.dispatcher.Decline(ctx, p, "this question was already answered, and the first answer stands.")
	}
	return a.settle(ctx, p, answer)
}

func (a *adapter) settle(ctx context.Context, p tool.Pending, answer *mcp.ElicitResult) tool.Result {
	switch answer.Action {
	case "accept":
		return a.dispatcher.Resume(ctx, p)
	case "decline":
		return a.dispatcher.Decline(ctx, p, "the user declined.")
	default:
		return a.dispatcher.Decline(ctx, p, "the user dismissed the question.")
	}
}

// question is a form with no fields: to accept it is to approve.
func question(def tool.Definition, p tool.Pending) *mcp.ElicitParams {
	name := def.Name
	if def.Title != "" {
		name = def.Title + " (" + def.Name + ")"
	}
	message := "Allow " + name + " to run?"
	if p.Arguments != "{}" {
		message += "\n\n" + legible(p.Arguments)
	}
	return &mcp.ElicitParams{Mode: "form", Message: message, RequestedSchema: json.RawMessage(`{"type":"object","properties":{}}`)}
}

// legible shows all of the arguments, and escapes the characters with which text could hide or reorder itself.
func legible(arguments string) string {
	const mostIndented = 4 << 10 // Indenting deep JSON takes quadratic space.
	var indented bytes.Buffer
	if len(arguments) <= mostIndented && json.Indent(&indented, []byte(arguments), "", "  ") == nil {
		arguments = indented.String()
	}
	var b strings.Builder
	for _, r := range arguments {
		// Persian, Indic scripts and emoji need the two joiners.
		if r == '\n' || unicode.IsGraphic(r) || unicode.Is(unicode.Join_Control, r) {
			b.WriteRune(r)
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			fmt.Fprintf(&b, `\u%04x`, unit)
		}
	}
	return b.String()
}
