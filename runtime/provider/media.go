package provider

import (
	"encoding/json"
	"fmt"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/internal/dialect"
	"github.com/toolgen/toolgen/runtime/tool"
)

// TrimMedia keeps a conversation within the API's limits on the media of one request, such as Bedrock's five
// documents. It puts a line of text in place of the oldest images and files in tools' results, until the rest
// fit. The application's own media are counted, and stay. Call it before each request if a tool returns media.
//
// It replaces elements of history, and only those that must change. It fails as [Results] does, and on an element that is not JSON.
func TrimMedia(f Format, history []json.RawMessage) error {
	api, err := lookUpModelAPI(f)
	if err != nil || api.attachments == nil {
		return err
	}
	var attachments []dialect.Attachment
	changed := map[int]*value{}
	for i, data := range history {
		message, err := jsontree.Parse(string(data))
		if err != nil {
			return fmt.Errorf("element %d of the history is not JSON: %w", i, err)
		}
		for _, a := range api.attachments(message) {
			if replace := a.Replace; replace != nil {
				a.Replace = func(text string) { replace(text); changed[i] = message }
			}
			attachments = append(attachments, a)
		}
	}
	api.rules.TrimMedia(attachments)
	for i, message := range changed {
		history[i] = raw(message)
	}
	return nil
}

// attachmentsIn returns the media among blocks, and among the parts of those that are results.
func attachmentsIn(blocks []*value, partsOf func(block *value) []*value, write func(tool.Part) *value, read func(*value) (tool.Part, bool)) (found []dialect.Attachment) {
	for _, block := range blocks {
		if part, isMedia := read(block); isMedia {
			found = append(found, dialect.Attachment{Part: part})
		}
		for _, inner := range partsOf(block) {
			if part, isMedia := read(inner); isMedia {
				found = append(found, dialect.Attachment{Part: part, Replace: func(text string) { *inner = *write(tool.Text(text)) }})
			}
		}
	}
	return found
}
