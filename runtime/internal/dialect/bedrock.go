package dialect

import (
	"crypto/sha256"
	"fmt"
	"path"

	"github.com/toolgen/toolgen/runtime/tool"
)

// Bedrock is the dialect of Amazon Bedrock's Converse API.
var Bedrock = &Dialect{
	Name:          "bedrock",
	responseRules: AnthropicStrict, // Unconfirmed for the other models that it serves.
	toolName:      shortToolName,
	notAtRoot:     unionKeywords,
	media:         mediaLimits{types: commonMedia, imageBytes: 3_750_000, imageSide: 8000, fileBytes: 4_500_000, images: 20, files: 5},
	parts:         bedrockParts,
	stays:         func(r Reply, i int) bool { return !r.Blocks[i].isBlank() },
	calls:         bedrockCalls,
}

func bedrockCalls(r Reply) []tool.Call {
	return r.callsWhere(func(b Block) bool { return b.Type == "toolUse" && b.Execution != "server_tool_use" })
}

// bedrockParts gives a document text beside it, and a name of plain words that no other in the conversation has.
func bedrockParts(r tool.Result, parts []tool.Part) (labeled []tool.Part) {
	for i, part := range parts {
		if part.Kind == tool.PartFile {
			labeled = append(labeled, tool.Text(fileLabel(part.Name, part.MIMEType)))
			part.Name = fmt.Sprintf("document %.4x-%d", sha256.Sum256([]byte(r.ID)), i+1)
		}
		labeled = append(labeled, part)
	}
	return labeled
}

// BedrockFormat returns Bedrock's word for the media type of a part, such as "png".
func BedrockFormat(part tool.Part) string { return path.Base(part.MIMEType) }
