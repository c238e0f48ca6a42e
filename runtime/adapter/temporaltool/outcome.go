package temporaltool

import (
	"fmt"
	"time"

	"github.com/toolgen/toolgen/runtime/internal/message"
	"github.com/toolgen/toolgen/runtime/tool"
)

// messageBytes bounds a text that must fit in any payload, even if every byte of it is escaped.
const messageBytes = minPayloadBytes / 8

func outcomeOf(result tool.Result, req request) outcome {
	o := outcome{
		Name: result.Name, JSON: exactText(result.JSON()), Content: result.Content(),
		ClientContent: result.ClientContent(), Err: forModel(result.Err), Repairs: result.Repairs,
	}
	if text := result.Text(); text != o.result().Text() {
		o.Text = text
	}
	switch p := result.Pending; {
	case p == nil:
	case req.Pending != nil && p.ID == req.Pending.ID && p.Via == "": // The answer was refused, as its record will show.
	case p.ID == req.Step.Key && p.Via == "" && result.Err != nil && result.Err.Kind == tool.KindApprovalRequired:
		o.Pending, o.ApprovalTTL = p, time.Until(p.Expires)
	default: // It is another dispatcher's, or middleware has overruled it.
		o.Forwarded = p
	}
	return o
}

// forModel leaves out the cause and the stack, which may hold injected values.
func forModel(err *tool.Error) *tool.Error {
	if err == nil {
		return nil
	}
	return &tool.Error{Kind: err.Kind, Message: err.Message, Problems: err.Problems, MayHaveTakenEffect: err.MayHaveTakenEffect}
}

func (o outcome) result() tool.Result {
	var result tool.Result
	switch {
	case o.Err != nil:
		result.Err = o.Err
	case o.JSON != "":
		result = tool.JSONResult([]byte(o.JSON))
	default:
		result = tool.ContentResult(o.Content...)
	}
	if o.Text != "" {
		result = result.WithText(o.Text)
	}
	result.Name, result.Repairs, result.Pending = o.Name, o.Repairs, o.Forwarded
	return result.WithClientContent(o.ClientContent...)
}

// fitted returns o, or what stands for it if it takes more than limit bytes.
func (o outcome) fitted(limit int, s step) outcome {
	size := encodedSize(o)
	if size <= limit {
		return o
	}
	o.Repairs, o.Forwarded = nil, nil
	if o.Err != nil {
		o.Err, o.Text = shortened(o.Err), ""
		return o
	}
	if o.Text != "" {
		o.JSON = "" // The dispatcher has cut the text for the model, and that may fit alone.
	}
	if o.ClientContent != nil && encodedSize(o) > limit {
		o.ClientContent = tool.Content{tool.Text(fmt.Sprintf("[left out: the result takes %d bytes, past the limit of %d]", size, limit))}
	}
	if encodedSize(o) <= limit {
		return o
	}
	err := unsendable(o.Name, s, fmt.Sprintf("it takes %d bytes, past the limit of %d", size, limit))
	return outcome{Name: o.Name, Err: err, Abandoned: o.Abandoned, State: o.State, Run: o.Run}
}

func shortened(err *tool.Error) *tool.Error {
	text := (&tool.Error{Kind: err.Kind, Message: err.Message, Problems: err.Problems}).Error()
	return &tool.Error{Kind: err.Kind, Message: message.CutEnd(text, messageBytes), MayHaveTakenEffect: err.MayHaveTakenEffect}
}

func tooLarge(name, what string, size, limit int) *tool.Error {
	return &tool.Error{Kind: tool.KindInvalidArguments, Message: fmt.Sprintf(
		"%s did not run: %s takes %d bytes, past the limit of %d. Call it again with shorter arguments.", name, what, size, limit)}
}

func unsendable(name string, s step, reason string) *tool.Error {
	text := message.Unsent(name, reason)
	if !s.Writes {
		text += " Ask for less at a time."
	}
	return &tool.Error{Kind: tool.KindFailed, Message: text, MayHaveTakenEffect: s.changes()}
}
