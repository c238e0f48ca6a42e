package adktool

import (
	"encoding/base64"
	"encoding/json"

	"google.golang.org/adk/v2/model"
	"google.golang.org/genai"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// mediaKey holds media in a response, which is all that ADK lets a tool return. Stored sessions hold it.
const mediaKey = "toolgen:media"

// response has only the types of decoded JSON, so that it reads the same from any session store.
func (s *toolset) response(result tool.Result) map[string]any {
	if s.format != provider.Gemini && result.Content() != nil {
		return map[string]any{"output": provider.Parts(provider.OpenAI, result)[0].Text}
	}
	parts := provider.Parts(provider.Gemini, result)
	var response map[string]any
	if err := json.Unmarshal([]byte(parts[0].Text), &response); err != nil {
		return map[string]any{"output": result.Text()}
	}
	var media []any
	for _, part := range parts[1:] {
		media = append(media, map[string]any{"mimeType": part.MIMEType, "data": base64.StdEncoding.EncodeToString(part.Data)})
	}
	if media != nil {
		response[mediaKey] = media
	}
	return response
}

// moveMedia moves the media of each response in the history to where Gemini reads it.
func moveMedia(req *model.LLMRequest) error {
	for _, content := range req.Contents {
		for _, part := range content.Parts {
			if r := part.FunctionResponse; r != nil && r.Response[mediaKey] != nil {
				if err := attachMedia(r); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func attachMedia(r *genai.FunctionResponse) error {
	data, err := json.Marshal(r.Response[mediaKey])
	if err != nil {
		return err
	}
	var blobs []*genai.FunctionResponseBlob
	if err := json.Unmarshal(data, &blobs); err != nil {
		return err
	}
	for _, blob := range blobs {
		r.Parts = append(r.Parts, &genai.FunctionResponsePart{InlineData: blob})
	}
	delete(r.Response, mediaKey) // A request has its own copy of the history.
	return nil
}
