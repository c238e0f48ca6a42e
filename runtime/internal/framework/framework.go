// Package framework is for adapters whose framework writes the request itself. It takes
// what package provider makes for an API back apart, so that the API's rules still apply.
package framework

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/mediatype"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// A framework has no place for a strict flag, and the other APIs take the same schemas as one of these.
var formats = []provider.Format{provider.Anthropic, provider.OpenAI, provider.Gemini, provider.Local}

// CheckFormat fails for a format that the rest of this package does not take.
func CheckFormat(f provider.Format) error {
	if !slices.Contains(formats, f) {
		return fmt.Errorf("the format must be one of %v, not %q", formats, f)
	}
	return nil
}

// SharedID is why a call that needs approval is declined when the framework could not tell it from another of its reply.
const SharedID = "it needs a person's approval, so call it again as the only call of a reply."

// Declaration is what a model is shown of a tool.
type Declaration struct {
	Name, Description string
	Schema            *jsontree.Value
}

// Declarations returns one for each of defs. It fails as [provider.Definitions] does.
func Declarations(f provider.Format, defs []tool.Definition) ([]Declaration, error) {
	shaped, err := provider.Definitions(f, defs)
	if err != nil {
		return nil, err
	}
	declarations := make([]Declaration, len(shaped))
	for i, data := range shaped {
		def, err := jsontree.Parse(string(data))
		if err != nil {
			return nil, err
		}
		def = cmp.Or(def.Get("function"), def)
		schema := cmp.Or(def.Get("input_schema"), def.Get("parameters"), def.Get("parametersJsonSchema"))
		declarations[i] = Declaration{def.GetText("name"), def.GetText("description"), schema}
	}
	return declarations, nil
}

// Parts returns a result as the text and media that the API takes.
//
// For Gemini, the one text part comes first and is the JSON of a function's response.
// Otherwise an error starts with "Error: ", since the frameworks have no flag for one.
func Parts(f provider.Format, r tool.Result) tool.Content {
	switch {
	case f == provider.Gemini:
		return geminiParts(r)
	case f == provider.Anthropic && r.Content() != nil:
		return anthropicParts(r.Content())
	}
	return tool.Content{tool.Text(answer(provider.OpenAI, r).GetText("content"))}
}

func answer(f provider.Format, r tool.Result) *jsontree.Value {
	shaped, _ := provider.Results(f, []tool.Result{r}) // Only a wrong format fails.
	message, _ := jsontree.Parse(string(shaped[0]))
	return message
}

func geminiParts(r tool.Result) tool.Content {
	response := answer(provider.Gemini, r).Get("parts").Items[0].Get("functionResponse")
	parts := tool.Content{tool.Text(response.Get("response").String())}
	for _, part := range cmp.Or(response.Get("parts"), jsontree.NewArray()).Items {
		parts = append(parts, media(part.Get("inlineData"), "mimeType"))
	}
	return parts
}

// anthropicParts leaves documents out: eino's Claude model ends the run on one in a tool's result.
func anthropicParts(content tool.Content) (parts tool.Content) {
	for i, part := range content {
		if mediatype.Base(part.MIMEType) == "application/pdf" {
			content[i] = tool.Text(part.String())
		}
	}
	for _, block := range answer(provider.Anthropic, tool.ContentResult(content...)).Get("content").Items[0].Get("content").Items {
		if source := block.Get("source"); source != nil {
			parts = append(parts, media(source, "media_type"))
		} else {
			parts = append(parts, tool.Text(block.GetText("text")))
		}
	}
	return parts
}

func media(source *jsontree.Value, typeKey string) tool.Part {
	mimeType := source.GetText(typeKey)
	data, _ := base64.StdEncoding.DecodeString(source.GetText("data"))
	if strings.HasPrefix(mimeType, "image/") {
		return tool.Image(mimeType, data)
	}
	return tool.File("", mimeType, data)
}
