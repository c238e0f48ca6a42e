package faultymodel

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"
)

// reply is what the model means, in the words of no API.
type reply struct {
	blocks []block
	end    ending
}

type ending int

const (
	finished ending = iota
	cutOff          // by the limit on tokens
	filtered
	brokeOff // it has no stop reason, and a stream lacks its last events
)

type kind int

const (
	text kind = iota
	reasoning
	call
	fallback   // Anthropic's: another model takes over
	serverCall // Anthropic's, with no result
)

type block struct {
	kind                kind
	serial              int // unique in the conversation, unless the block is an exact repeat
	text, signature     string
	id, name, arguments string
}

func (b block) soundArguments() string { return fmt.Sprintf(`{"n":%d,"note":"a } b"}`, b.serial) }

var madeUpNames = []string{"multi_tool_use.parallel", "write<|channel|>commentary", "wrïte it", "9lives", "", strings.Repeat("write", 30)}

func (m *model) block(k kind) block {
	m.serial++
	return block{kind: k, serial: m.serial}
}

func (m *model) compose(api api) reply {
	r := reply{end: pick(m.dice, finished, finished, finished, finished, finished, cutOff, filtered, brokeOff)}
	add := func(k kind, edit func(*block)) {
		b := m.block(k)
		edit(&b)
		r.blocks = append(r.blocks, b)
	}
	think := func(b *block) {
		b.text, b.signature = "Let me see.", base64.StdEncoding.EncodeToString(fmt.Appendf(nil, "signed%03d", b.serial))
	}
	for attempt := 0; attempt == 0 || api.hasFallbacks && m.oneIn(4); attempt++ {
		if attempt > 0 {
			add(fallback, func(*block) {})
		}
		if m.oneIn(2) {
			add(reasoning, think)
		}
		if m.oneIn(2) {
			add(text, func(b *block) { b.text = pick(m.dice, "One moment.", "", " \n") })
		}
		r.blocks = append(r.blocks, m.calls(api)...)
	}
	if r.end == cutOff {
		switch m.IntN(3) {
		case 0:
			add(reasoning, func(b *block) { b.text = "And" })
		case 1:
			if api.hasFallbacks {
				add(serverCall, func(b *block) { b.id = fmt.Sprint("srvtoolu_", b.serial) })
			}
		}
	}
	return r
}

func (m *model) calls(api api) (calls []block) {
	for range m.IntN(5) {
		b := m.block(call)
		b.id, b.name, b.arguments = fmt.Sprint("call_", b.serial), pick(m.dice, "write", "write", "read"), b.soundArguments()
		switch fault := m.IntN(10); {
		case fault == 0:
			b.name = pick(m.dice, madeUpNames...)
		case fault == 1 && !api.needsIDs:
			b.id = ""
		case fault == 2 && len(calls) > 0:
			b.id = pick(m.dice, calls...).id
		case fault == 3 && len(calls) > 0:
			if earlier := pick(m.dice, calls...); earlier.id != "" {
				b = earlier
			}
		case fault == 4:
			b.arguments = fmt.Sprintf(`[%d]`, b.serial)
		case fault == 5: // No stream could tell a later call from the rest of this one.
			b.arguments = b.arguments[:len(b.arguments)-4]
			return append(calls, b)
		}
		calls = append(calls, b)
	}
	return calls
}

// counted returns the blocks of a finished reply that come from the model that finished it.
func (r reply) counted() []block {
	if r.end != finished {
		return nil
	}
	start := 0
	for i, b := range r.blocks {
		if b.kind == fallback {
			start = i
		}
	}
	return r.blocks[start:]
}

// writes returns how often each write must run.
func (r reply) writes() map[int]int {
	writes := map[int]int{}
	for _, b := range r.counted() {
		if b.name == "write" && b.arguments == b.soundArguments() {
			writes[b.serial] = 1
		}
	}
	return writes
}

// signatures returns those of reasoning that has led to a call.
func (r reply) signatures() (signatures []string) {
	blocks := r.counted()
	for _, b := range blocks {
		if b.signature != "" && slices.ContainsFunc(blocks, func(b block) bool { return b.kind == call }) {
			signatures = append(signatures, b.signature)
		}
	}
	return signatures
}
