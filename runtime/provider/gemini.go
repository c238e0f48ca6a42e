package provider

import (
	"cmp"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Gemini is the format of the Gemini API.
const Gemini Format = "gemini"

var gemini = &spelling{declare: geminiTool, responseFormat: geminiFormat, read: readGemini, result: geminiResult, resultsKey: "parts"}

func geminiTool(t dialect.Declaration) *value {
	return object(text("name", t.Name), optional("description", t.Description), field("parametersJsonSchema", t.Schema))
}

func geminiFormat(t dialect.Declaration) *value {
	return object(text("responseMimeType", "application/json"), field("responseJsonSchema", t.Schema))
}

func geminiResult(r dialect.Result, _ Toolbox) *value {
	media := dialect.Map(r.Parts[1:], func(part tool.Part) *value {
		return object(nested("inlineData", text("mimeType", part.MIMEType), text("data", dialect.Base64(part))))
	})
	return object(nested("functionResponse", optional("id", r.ID), text("name", r.Name), field("response", parse(r.Parts[0].Text)), list("parts", media)))
}

func readGemini(response *value) (r parsedReply, ok bool) {
	candidate := first(response.Get("candidates"))
	r.StopReason = cmp.Or(candidate.GetText("finishReason"), response.Get("promptFeedback").GetText("blockReason"))
	parts := items(candidate.Get("content").Get("parts"))
	for _, part := range parts {
		if part.GetText("thought") != "true" {
			r.text += part.GetText("text")
		}
		var b dialect.Block
		if call := part.Get("functionCall"); is(call, jsontree.Object) {
			b.Type, b.Call = "functionCall", callOf(call, "id", "args")
			b.Incomplete = len(items(call.Get("partialArgs"))) > 0 || call.GetText("willContinue") == "true"
		}
		r.Blocks = append(r.Blocks, b)
	}
	r.turn = turnOf("model", "parts", parts, dialect.Gemini.Turn(r.Reply), func(part *value, b dialect.Block) {
		if call := part.Get("functionCall"); b.Type == "functionCall" {
			// These two mark one piece of a streamed call, and a request may not have them.
			call.Delete("partialArgs")
			call.Delete("willContinue")
			if call.Get("args") != nil {
				call.Set("args", parse(string(b.Arguments)))
			}
		}
	})
	return r, response.Get("candidates") != nil || response.Get("promptFeedback") != nil
}
