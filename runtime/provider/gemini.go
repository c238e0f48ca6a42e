package provider

import (
	"cmp"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Gemini is the format of the Gemini API.
const Gemini Format = "gemini"

var gemini = &jsonShapes{
	declare: geminiTool, responseFormat: geminiFormat, read: readGemini, result: geminiResult, attachments: geminiAttachments, resultsKey: "parts",
}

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

func geminiAttachments(content *value) (found []dialect.Attachment) {
	media := func(part *value) tool.Part {
		return dialect.Media(part.Get("inlineData").GetText("mimeType"), dialect.FromBase64(part.Get("inlineData").GetText("data")))
	}
	for _, part := range content.GetItems("parts") {
		if part.Get("inlineData") != nil {
			found = append(found, dialect.Attachment{Part: media(part)})
		}
		response, parts := part.Get("functionResponse").Get("response"), part.Get("functionResponse").Get("parts")
		for _, inner := range part.Get("functionResponse").GetItems("parts") {
			if inner.Get("inlineData") == nil || !response.Is(jsontree.Object) {
				continue
			}
			found = append(found, dialect.Attachment{Part: media(inner), Replace: func(text string) {
				parts.Items = slices.DeleteFunc(parts.Items, func(v *value) bool { return v == inner })
				response.Set(dialect.GeminiRemoved, jsontree.NewString(strings.TrimSpace(text+"\n"+response.GetText(dialect.GeminiRemoved))))
			}})
		}
	}
	return found
}

func readGemini(response *value) (r parsedReply, ok bool) {
	candidate := first(response.GetItems("candidates"))
	r.StopReason = cmp.Or(candidate.GetText("finishReason"), response.Get("promptFeedback").GetText("blockReason"))
	parts := candidate.Get("content").GetItems("parts")
	for _, part := range parts {
		if part.GetText("thought") != "true" {
			r.text += part.GetText("text")
		}
		b := dialect.Block{Text: part.GetText("text"), Signature: part.GetText("thoughtSignature")}
		if !slices.ContainsFunc(part.Members, func(m jsontree.Member) bool {
			return m.Key != "text" && m.Key != "thought" && m.Key != "thoughtSignature"
		}) {
			b.Type = "text"
		}
		if call := part.Get("functionCall"); call.Is(jsontree.Object) {
			b.Type, b.Call = "functionCall", callOf(call, "id", "args")
			b.Incomplete = len(call.GetItems("partialArgs")) > 0 || call.GetText("willContinue") == "true"
		}
		r.Blocks = append(r.Blocks, b)
	}
	r.turn = turnOf("model", "parts", parts, dialect.Gemini.Turn(r.Reply), func(part *value, b dialect.Block) {
		if call := part.Get("functionCall"); b.Type == "functionCall" {
			// These two mark one piece of a streamed call, and a request may not have them.
			setCall(call, "id", b).Delete("partialArgs")
			call.Delete("willContinue")
			if call.Get("args") != nil {
				call.Set("args", parse(string(b.Arguments)))
			}
		}
	})
	return r, response.Get("candidates") != nil || response.Get("promptFeedback") != nil
}
