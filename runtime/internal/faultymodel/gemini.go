package faultymodel

import (
	"encoding/json"

	"github.com/toolgen/toolgen/internal/rt/lists"
)

func geminiPart(b block) object {
	part := object{"text": b.text, "thought": b.kind == reasoning}
	if b.kind == call {
		function := object{"name": b.name, "args": json.RawMessage(b.arguments)}
		if b.arguments != b.soundArguments() { // Gemini parses them itself, so what is left to go wrong is their type.
			function["args"] = object{"n": b.arguments}
		}
		if b.id != "" {
			function["id"] = b.id
		}
		part = object{"functionCall": function}
	}
	if b.signature != "" {
		part["thoughtSignature"] = b.signature
	}
	return part
}

func geminiChunk(finishReason any, parts ...object) object {
	return object{"candidates": []object{{"finishReason": finishReason, "content": object{"role": "model", "parts": parts}}}}
}

func geminiWhole(r reply) object {
	parts := lists.Map(signCalls(r), geminiPart)
	return geminiChunk(r.stopReason("STOP", "MAX_TOKENS", "SAFETY"), parts...)
}

func geminiStream(r reply, d dice) []object {
	events := []object{geminiChunk(nil)}
	send := func(part object) { events = append(events, geminiChunk(nil, part)) }
	for _, b := range signCalls(r) {
		part := geminiPart(b)
		switch function, _ := part["functionCall"].(object); {
		case b.kind != call && b.signature == "":
			for _, b.text = range d.split(b.text) {
				send(geminiPart(b))
			}
		case b.arguments == b.soundArguments() && d.oneIn(2): // Vertex AI can stream the arguments too.
			delete(function, "args")
			function["willContinue"] = true
			send(part)
			pieces := []object{{"jsonPath": "$.n", "numberValue": b.serial}}
			for _, piece := range d.split("a } b") {
				pieces = append(pieces, object{"jsonPath": "$.note", "stringValue": piece, "willContinue": true})
			}
			for _, piece := range append(pieces, object{"jsonPath": "$.note", "stringValue": ""}) {
				send(object{"functionCall": object{"partialArgs": []object{piece}, "willContinue": true}})
			}
			send(object{"functionCall": object{}})
		default:
			send(part)
		}
	}
	return append(events, geminiChunk(r.stopReason("STOP", "MAX_TOKENS", "SAFETY"), object{"text": ""}))
}
