// Package einotool gives the tools of a [tool.Dispatcher] to eino: to an adk
// agent, a ReAct agent, or a tools node in a graph of your own.
//
// An error is text for the model, and does not end the run. A call that needs
// approval interrupts the run with an [Approval].
package einotool

import (
	"context"
	"encoding/base64"
	"fmt"
	"maps"
	"slices"

	eino "github.com/cloudwego/eino/components/tool"
	"github.com/cloudwego/eino/compose"
	"github.com/cloudwego/eino/schema"

	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

// formats leaves out the strict ones, since eino has no place for that flag. The other APIs take the same schemas as one of these.
var formats = []provider.Format{provider.Anthropic, provider.OpenAI, provider.Gemini, provider.Local}

// AddTools adds to config the tools of d that the caller of ctx may use. Each call
// is checked again, under the context of its run. Pass [Callback] to every run.
//
// format is the API behind the chat model, whose rules for schemas and media
// apply: [provider.Anthropic], [provider.Gemini], [provider.OpenAI] or [provider.Local].
//
// It sets ExecuteSequentially, so that writes run in order, and UnknownToolsHandler,
// which passes the names that d does not know to the handler that was there. It
// fails if config has a tool of the same name, and then leaves config unchanged.
func AddTools(ctx context.Context, config *compose.ToolsNodeConfig, d *tool.Dispatcher, format provider.Format) error {
	if !slices.Contains(formats, format) {
		return fmt.Errorf("einotool: the format must be one of %v, not %q", formats, format)
	}
	defs := d.Definitions(ctx)
	declarations, err := provider.Declarations(format, defs)
	if err != nil {
		return fmt.Errorf("einotool: %w", err)
	}
	if err := checkNames(ctx, config.Tools, defs); err != nil {
		return fmt.Errorf("einotool: %w", err)
	}
	a := &adapter{d, format}
	tools, aliases := slices.Clone(config.Tools), map[string]compose.ToolAliasConfig{}
	maps.Copy(aliases, config.ToolAliases)
	for i, def := range defs {
		parameters, err := convertSchema(declarations[i].InputSchema)
		if err != nil {
			return fmt.Errorf("einotool: the schema of %s: %w", def.Name, err)
		}
		t := textTool{a, &schema.ToolInfo{Name: def.Name, Desc: declarations[i].Description, ParamsOneOf: schema.NewParamsOneOfByJSONSchema(parameters)}}
		if def.OutputSchema == "" && (format == provider.Anthropic || format == provider.Gemini) {
			tools = append(tools, mediaTool{t})
		} else {
			tools = append(tools, t)
		}
		if alias := aliases[def.Name]; len(def.Aliases) > 0 {
			alias.NameAliases = slices.Concat(alias.NameAliases, def.Aliases)
			aliases[def.Name] = alias
		}
	}
	config.Tools, config.ToolAliases, config.ExecuteSequentially = tools, aliases, true
	config.UnknownToolsHandler = a.handleUnlisted(config.UnknownToolsHandler)
	return nil
}

// checkNames refuses two tools of one name, of which eino would keep the later in silence.
func checkNames(ctx context.Context, others []eino.BaseTool, defs []tool.Definition) error {
	for _, other := range others {
		info, err := other.Info(ctx)
		if err != nil {
			return err
		}
		if slices.ContainsFunc(defs, func(def tool.Definition) bool { return def.Name == info.Name }) {
			return fmt.Errorf("there is already a tool named %q", info.Name)
		}
	}
	return nil
}

// adapter is one dispatcher for one API.
type adapter struct {
	dispatcher *tool.Dispatcher
	format     provider.Format
}

type unknownHandler = func(ctx context.Context, name, arguments string) (string, error)

// handleUnlisted dispatches a call of a tool that is forbidden, hidden or made up, on which eino would end the run.
func (a *adapter) handleUnlisted(next unknownHandler) unknownHandler {
	return func(ctx context.Context, name, arguments string) (string, error) {
		result, err := a.dispatchOrResume(ctx, name, arguments)
		if next != nil && isUnknown(result) {
			return next(ctx, name, arguments)
		}
		return a.text(result), err
	}
}

func isUnknown(result tool.Result) bool {
	return result.Err != nil && result.Err.Kind == tool.KindUnknownTool
}

// text returns a result as one text, with a line in place of each piece of media.
func (a *adapter) text(result tool.Result) string {
	format := a.format
	if result.Content() != nil {
		format = provider.OpenAI // That API takes only text, so it gives one part.
	}
	return provider.Parts(format, result)[0].Text
}

// textTool puts its result in a message's Content, which is what most of eino's middleware reads.
type textTool struct {
	*adapter
	info *schema.ToolInfo
}

func (t textTool) Info(context.Context) (*schema.ToolInfo, error) { return t.info, nil }

func (t textTool) InvokableRun(ctx context.Context, arguments string, _ ...eino.Option) (string, error) {
	result, err := t.dispatchOrResume(ctx, t.info.Name, arguments)
	if err != nil {
		return "", err
	}
	return t.text(result), nil
}

// mediaTool is a tool that may return [tool.Content].
type mediaTool struct{ textTool }

func (t mediaTool) InvokableRun(ctx context.Context, arguments *schema.ToolArgument, _ ...eino.Option) (*schema.ToolResult, error) {
	result, err := t.dispatchOrResume(ctx, t.info.Name, arguments.Text)
	if err != nil {
		return nil, err
	}
	var parts []schema.ToolOutputPart
	for _, part := range provider.Parts(t.format, result) {
		if part.Kind == tool.PartFile && t.format == provider.Anthropic {
			part = tool.Text(part.String()) // eino's Claude model ends the run on a document in a tool's result.
		}
		data := schema.MessagePartCommon{MIMEType: part.MIMEType, Base64Data: new(base64.StdEncoding.EncodeToString(part.Data))}
		switch part.Kind {
		case tool.PartImage:
			parts = append(parts, schema.ToolOutputPart{Type: schema.ToolPartTypeImage, Image: &schema.ToolOutputImage{MessagePartCommon: data}})
		case tool.PartFile:
			parts = append(parts, schema.ToolOutputPart{Type: schema.ToolPartTypeFile, File: &schema.ToolOutputFile{MessagePartCommon: data}})
		default:
			parts = append(parts, schema.ToolOutputPart{Type: schema.ToolPartTypeText, Text: part.Text})
		}
	}
	return &schema.ToolResult{Parts: parts}, nil
}
