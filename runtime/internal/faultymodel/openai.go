package faultymodel

import (
	"fmt"
	"maps"
	"slices"
)

// signCalls moves a signature to the first call, where Gemini has it in both of its APIs.
func signCalls(r reply) []block {
	blocks := slices.Clone(r.blocks)
	if first := slices.IndexFunc(blocks, func(b block) bool { return b.kind == call }); first > 0 && blocks[0].kind == reasoning {
		blocks[first].signature, blocks[0].signature = blocks[0].signature, ""
	}
	return blocks
}

func chatCall(b block) object {
	spelt := object{"function": object{"name": b.name, "arguments": b.arguments}}
	if b.id != "" {
		spelt["id"], spelt["type"] = b.id, "function"
	}
	if b.signature != "" {
		spelt["extra_content"] = object{"google": object{"thought_signature": b.signature}}
	}
	return spelt
}

var chatTextKeys = map[kind]string{text: "content", reasoning: "reasoning_content"}

func chatWhole(r reply) object {
	message, calls := object{"role": "assistant", "content": nil}, []object{}
	for _, b := range signCalls(r) {
		if b.kind == call {
			calls = append(calls, chatCall(b))
		} else {
			message[chatTextKeys[b.kind]] = b.text
		}
	}
	message["tool_calls"] = calls
	return object{"choices": []object{{"message": message, "finish_reason": r.stopReason("tool_calls", "length", "content_filter")}}}
}

func chatStream(r reply, d dice) (events []object) {
	send := func(delta object, finishReason any) {
		events = append(events, object{"choices": []object{{"delta": delta, "finish_reason": finishReason}}})
	}
	indexes := []func(int) any{func(i int) any { return i }, func(i int) any { return i + 1 }, func(int) any { return 0 }, func(int) any { return nil }}
	if slices.ContainsFunc(r.blocks, func(b block) bool { return b.kind == call && b.name == "" }) {
		indexes = indexes[:2] // Nothing else would tell it from the call before.
	}
	index, repeatsName, repeatsID := pick(d, indexes...), d.oneIn(3), d.oneIn(3)
	send(object{"role": "assistant"}, nil)
	n := 0
	for _, b := range signCalls(r) {
		if b.kind != call {
			for _, piece := range d.split(b.text) {
				send(object{chatTextKeys[b.kind]: piece}, nil)
			}
			continue
		}
		pieces := d.split(b.arguments)
		for i, arguments := range pick(d, pieces, slices.Concat([]string{""}, pieces), slices.Concat(pieces, []string{""})) {
			piece := block{arguments: arguments}
			if i == 0 {
				piece.signature = b.signature
			}
			if i == 0 || repeatsName {
				piece.name = b.name
			}
			if i == 0 || repeatsID {
				piece.id = b.id
			}
			spelt := chatCall(piece)
			if index(n) != nil {
				spelt["index"] = index(n)
			}
			send(object{"tool_calls": []object{spelt}}, nil)
		}
		n++
	}
	send(object{}, r.stopReason("tool_calls", "length", "content_filter"))
	return events
}

func responsesItem(b block) object {
	id := fmt.Sprint("item_", b.serial)
	switch b.kind {
	case reasoning:
		return object{"type": "reasoning", "id": id, "summary": []object{}, "encrypted_content": b.signature}
	case call:
		return object{"type": "function_call", "id": id, "status": "completed", "call_id": b.id, "name": b.name, "arguments": b.arguments}
	}
	return object{"type": "message", "id": id, "status": "completed", "role": "assistant", "content": []object{{"type": "output_text", "text": b.text}}}
}

func responsesWhole(r reply) object {
	output := []object{}
	for _, b := range r.blocks {
		output = append(output, responsesItem(b))
	}
	return object{"id": "resp", "output": output, "status": []string{"completed", "incomplete", "failed", "in_progress"}[r.end]}
}

func responsesStream(r reply, d dice) []object {
	events := []object{{"type": "response.created", "response": object{"id": "resp", "output": []object{}}}}
	first, step := d.IntN(2), d.IntN(2)
	for i, b := range r.blocks {
		item := responsesItem(b)
		send := func(kind string, members object) {
			maps.Copy(members, object{"type": "response." + kind, "output_index": first + i*step, "item_id": item["id"]})
			events = append(events, members)
		}
		started := responsesItem(block{kind: b.kind, serial: b.serial, id: b.id, name: b.name})
		if b.kind == text {
			started["content"] = []object{}
		}
		send("output_item.added", object{"item": started})
		for _, piece := range d.split(b.arguments) {
			send("function_call_arguments.delta", object{"delta": piece})
		}
		for _, piece := range d.split(b.text) {
			send(map[kind]string{text: "output_text.delta", reasoning: "reasoning_text.delta"}[b.kind], object{"delta": piece})
		}
		send("output_item.done", object{"item": item})
	}
	last := responsesWhole(r)
	if d.oneIn(2) {
		last["output"] = []object{}
	}
	return append(events, object{"type": fmt.Sprint("response.", last["status"]), "response": last})
}
