package faultymodel

func anthropicBlock(b block) object {
	switch b.kind {
	case reasoning:
		return object{"type": "thinking", "thinking": b.text, "signature": b.signature}
	case call:
		return object{"type": "tool_use", "id": b.id, "name": b.name, "input": b.input()}
	case fallback:
		return object{"type": "fallback", "from": object{"model": "a"}, "to": object{"model": "b"}}
	case serverCall:
		return object{"type": "server_tool_use", "id": b.id, "name": "web_search", "input": object{}}
	}
	return object{"type": "text", "text": b.text}
}

func anthropicWhole(r reply) object {
	content := []object{}
	for _, b := range r.blocks {
		content = append(content, anthropicBlock(b))
	}
	discarded := []string{"refusal", "schema_enforcement_failed"}[len(content)%2]
	return object{"id": "msg", "type": "message", "role": "assistant", "content": content, "stop_reason": r.stopReason("tool_use", "max_tokens", discarded)}
}

func anthropicStream(r reply, d dice) []object {
	events := []object{{"type": "message_start", "message": anthropicWhole(reply{end: brokeOff})}}
	for i, b := range r.blocks {
		events = append(events, object{
			"type": "content_block_start", "index": i, "content_block": anthropicBlock(block{kind: b.kind, id: b.id, name: b.name, arguments: "{}"}),
		})
		deltas := func(kind, key string, pieces ...string) {
			for _, piece := range pieces {
				events = append(events, object{"type": "content_block_delta", "index": i, "delta": object{"type": kind, key: piece}})
			}
		}
		switch b.kind {
		case text:
			deltas("text_delta", "text", d.split(b.text)...)
		case reasoning:
			deltas("thinking_delta", "thinking", d.split(b.text)...)
			deltas("signature_delta", "signature", b.signature)
		case call:
			deltas("input_json_delta", "partial_json", d.split(b.arguments)...)
		}
		events = append(events, object{"type": "content_block_stop", "index": i})
	}
	return append(events, object{"type": "message_delta", "delta": object{"stop_reason": anthropicWhole(r)["stop_reason"]}})
}
