package faultymodel

func bedrockStopReason(r reply) any {
	return r.stopReason("tool_use", "max_tokens", "guardrail_intervened")
}

func bedrockWhole(r reply) object {
	content := []object{}
	for _, b := range r.blocks {
		switch b.kind {
		case reasoning:
			content = append(content, object{"reasoningContent": object{"reasoningText": object{"text": b.text, "signature": b.signature}}})
		case call:
			content = append(content, object{"toolUse": object{"toolUseId": b.id, "name": b.name, "input": b.input()}})
		default:
			content = append(content, object{"text": b.text})
		}
	}
	return object{"output": object{"message": object{"role": "assistant", "content": content}}, "stopReason": bedrockStopReason(r)}
}

func bedrockStream(r reply, d dice) []object {
	events := []object{{"messageStart": object{"role": "assistant"}}}
	first, step := d.IntN(2), d.IntN(2)
	for i, b := range r.blocks {
		send := func(name, key string, value object) {
			events = append(events, object{name: object{"contentBlockIndex": first + i*step, key: value}})
		}
		if b.kind == call {
			send("contentBlockStart", "start", object{"toolUse": object{"toolUseId": b.id, "name": b.name}})
		}
		for _, piece := range d.split(b.text + b.arguments) {
			send("contentBlockDelta", "delta", map[kind]object{
				text: {"text": piece}, reasoning: {"reasoningContent": object{"text": piece}}, call: {"toolUse": object{"input": piece}},
			}[b.kind])
		}
		if b.signature != "" {
			send("contentBlockDelta", "delta", object{"reasoningContent": object{"signature": b.signature}})
		}
		events = append(events, object{"contentBlockStop": object{"contentBlockIndex": first + i*step}})
	}
	return append(events, object{"messageStop": object{"stopReason": bedrockStopReason(r)}})
}
