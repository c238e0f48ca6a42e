package faultymodel

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/toolgen/toolgen/runtime/internal/adaptertest"
)

// api is how a reply is spelt.
type api struct {
	whole  func(reply) object
	stream func(reply, dice) []object // at least two events; only the last has the stop reason
	frame  func(events []object) (contentType, body string)

	hasFallbacks bool // and server tools
	needsIDs     bool // a missing ID cannot be mended
}

var apis = map[string]api{
	"anthropic": {whole: anthropicWhole, stream: anthropicStream, frame: serverSentEvents, hasFallbacks: true},
	"openai":    {whole: chatWhole, stream: chatStream, frame: serverSentEvents},
	"local":     {whole: chatWhole, stream: chatStream, frame: serverSentEvents},
	"responses": {whole: responsesWhole, stream: responsesStream, frame: serverSentEvents, needsIDs: true},
	"gemini":    {whole: geminiWhole, stream: geminiStream, frame: serverSentEvents},
	"bedrock":   {whole: bedrockWhole, stream: bedrockStream, frame: awsEvents},
}

type object = map[string]any

var encode = adaptertest.Encode

// stopReason picks the API's word for how r has ended. It is null if r broke off.
func (r reply) stopReason(forFinished, forCutOff, forFiltered string) any {
	return []any{finished: forFinished, cutOff: forCutOff, filtered: forFiltered, brokeOff: nil}[r.end]
}

// input returns the arguments for an API that has them as JSON, and so can give broken ones only as a string.
func (b block) input() any {
	if json.Valid([]byte(b.arguments)) {
		return json.RawMessage(b.arguments)
	}
	return b.arguments
}

func serverSentEvents(events []object) (contentType, body string) {
	var out strings.Builder
	for _, event := range events {
		if name, ok := event["type"]; ok {
			fmt.Fprintf(&out, "event: %s\n", name)
		}
		fmt.Fprintf(&out, "data: %s\n\n", encode(event))
	}
	return "text/event-stream", out.String()
}

// awsEvents writes AWS's binary event stream. Each event has one member, whose key is its type.
func awsEvents(events []object) (contentType, body string) {
	var out []byte
	for _, event := range events {
		for name, value := range event {
			var headers []byte
			for _, header := range [][2]string{{":message-type", "event"}, {":event-type", name}, {":content-type", "application/json"}} {
				const stringValue = 7
				headers = append(append(append(headers, byte(len(header[0]))), header[0]...), stringValue)
				headers = append(binary.BigEndian.AppendUint16(headers, uint16(len(header[1]))), header[1]...)
			}
			const lengthsAndChecksums = 16
			payload := encode(value)
			message := binary.BigEndian.AppendUint32(nil, uint32(lengthsAndChecksums+len(headers)+len(payload)))
			message = binary.BigEndian.AppendUint32(message, uint32(len(headers)))
			message = binary.BigEndian.AppendUint32(message, crc32.ChecksumIEEE(message))
			message = append(append(message, headers...), payload...)
			out = append(out, binary.BigEndian.AppendUint32(message, crc32.ChecksumIEEE(message))...)
		}
	}
	return "application/vnd.amazon.eventstream", string(out)
}
