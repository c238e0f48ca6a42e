package anthropictool

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"

	"github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/anthropics/anthropic-sdk-go/v2/packages/ssestream"
)

// Accumulate adds an event of a stream to reply. Use it in place of reply.Accumulate, which replaces
// arguments that are not valid JSON with {}, so that [Dispatch] would run the call with none. A model can
// send such arguments under eager_input_streaming. Here they are kept for the dispatcher to repair or refuse.
func Accumulate(reply *anthropic.Message, event anthropic.MessageStreamEventUnion) error {
	if event.Type == "content_block_stop" || event.Type == "message_stop" {
		for i, b := range reply.Content {
			if b.Type == "tool_use" && b.Input == nil && (event.Type == "message_stop" || event.Index == int64(i)) {
				b.Input = json.RawMessage("{}")
			}
			defer func() { reply.Content[i].Input = b.Input }()
		}
	}
	err := reply.Accumulate(event)
	if err == nil && event.Type == "content_block_start" {
		// A call starts as {}, which would look whole if the stream broke off here.
		if b := &reply.Content[event.Index]; b.Type == "tool_use" && string(b.Input) == "{}" {
			b.Input = nil
		}
	}
	return err
}

// recording is a copy of the last stream that a tool runner has read, since it accumulates the events itself.
type recording struct{ body *bytes.Buffer }

func (r *recording) record(req *http.Request, next option.MiddlewareNext) (*http.Response, error) {
	res, err := next(req)
	if err == nil {
		r.body = new(bytes.Buffer)
		res.Body = struct {
			io.Reader
			io.Closer
		}{io.TeeReader(res.Body, r.body), res.Body}
	}
	return res, err
}

// inputs returns the arguments of each call as they were streamed, by its ID.
func (r *recording) inputs() map[string][]byte {
	if r.body == nil {
		return nil
	}
	ids, inputs := map[int64]string{}, map[string][]byte{}
	decoder := ssestream.NewDecoder(&http.Response{Body: io.NopCloser(bytes.NewReader(r.body.Bytes()))})
	for events := ssestream.NewStream[anthropic.BetaRawMessageStreamEventUnion](decoder, nil); events.Next(); {
		switch event := events.Current(); event.Type {
		case "content_block_start":
			ids[event.Index] = event.ContentBlock.ID
		case "content_block_delta":
			id := ids[event.Index]
			inputs[id] = append(inputs[id], event.Delta.PartialJSON...)
		}
	}
	return inputs
}
