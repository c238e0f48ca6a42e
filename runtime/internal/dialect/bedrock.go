package dialect

import (
	"crypto/sha256"
	"fmt"
	"path"
	"regexp"

	"github.com/toolgen/toolgen/runtime/tool"
)

// The dialects of Amazon Bedrock's Converse API. Its strict mode is taken
// to be Anthropic's, which is unconfirmed for the other models that it serves.
var (
	Bedrock       = bedrock(Dialect{Name: "bedrock", responseRules: AnthropicStrict})
	BedrockStrict = bedrock(Dialect{
		Name:          "bedrock-strict",
		responseRules: AnthropicStrict,
		subset:        AnthropicStrict.subset,
		checkSchema:   checkAnthropicStrict,
		checkSet:      func(c *checker, tools []Declaration) { checkClaudeBudgets(c.warn, tools) },
	})
)

// bedrock adds to d the rules that hold in and out of strict mode.
func bedrock(d Dialect) *Dialect {
	d.toolName, d.notAtRoot = shortToolName, unionKeywords
	d.media = mediaLimits{types: commonMedia, imageBytes: 3_750_000, imageSide: 8000, fileBytes: 4_500_000, images: 20, files: 5}
	d.parts = bedrockParts
	d.stays, d.reasoning = func(r Reply, i int) bool { return !r.Blocks[i].isBlank() }, []string{"reasoningContent"}
	d.isCall = func(b Block) bool { return b.Type == "toolUse" && b.Execution != "server_tool_use" }
	d.callID = regexp.MustCompile(`^[a-zA-Z0-9_.:-]{1,64}$`)
	return &d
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
