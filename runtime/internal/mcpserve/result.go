package mcpserve

import (
	"encoding/json"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/fit"
	"github.com/toolgen/toolgen/internal/rt/structured"
	"github.com/toolgen/toolgen/runtime/internal/clientjson"
	"github.com/toolgen/toolgen/runtime/tool"
)

// What a model is told of a success that cannot be sent as one.
const (
	tooLarge      = "The tool ran, but its result is too large to send whole. Ask for less if you need the rest."
	notStructured = "This is not the structured result that the tool's output schema describes."
)

// output is what a tool's output schema says of its results. It is worked out once.
type output struct {
	schema string
	form   structured.Form
	types  structured.Types
	limit  int // tool.MaxResultBytes, which cuts only a result's text; 0 for none

	fits            bool // tool.FitResults is set
	admitsCutNotice bool
}

func outputOf(schema string, settings tool.Settings) output {
	return output{schema: schema, form: structured.FormOf(schema), types: structured.TypesOf(schema), limit: settings.MaxResultBytes, fits: settings.FitResults > 0}
}

// reply gives a tool that lists an output schema either structured content or an error, as the protocol requires.
func (o output) reply(result tool.Result) Reply {
	reply := Reply{Content: result.Content(), IsError: result.Err != nil}
	var (
		data   []byte
		notice string // of a cut
	)
	if reply.Content != nil {
		data = jsonPart(reply.Content)
	} else {
		reply.Content = tool.Content{tool.Text(result.Text())}
	}
	if reply.Structured, reply.ForUser = clientjson.Structured(result, o.form, o.types); reply.Structured != nil {
		reply.Meta = map[string]any{clientjson.MetaKey: true}
		return reply
	}
	if reply.IsError || o.form == structured.None {
		reply.Structured = structured.Object(data)
		return reply
	}
	if whole := result.JSON(); whole != nil {
		text := reply.Content[0].Text
		if o.fits && len(text) != len(whole) {
			notice = fit.NoticeIn(strings.TrimPrefix(text, tool.JSONResult(whole).Text()))
		}
		if o.limit > 0 && len(whole) > o.limit && len(tool.JSONResult(whole).Text()) > o.limit { // A string counts without its quotes.
			fitted, err := fit.JSON(whole, o.schema, o.limit-cutKeyBytes)
			if err != nil {
				return reply.failed(tooLarge)
			}
			whole, notice = fitted.JSON, fitted.Notice
			reply.Content = append(reply.Content, tool.Text(strings.TrimSpace(notice)))
		}
		if data = whole; !o.types.Admit(whole) {
			data = validJSON(text) // Middleware that edits a result's text gives it back as text.
		}
	}
	switch {
	case !o.types.Admit(data):
		return reply.failed(notStructured)
	case notice != "" && !o.admitsCutNotice:
		return reply.failed(tooLarge)
	case notice != "":
		reply.Structured = withCutNotice(o.form.Content(data), notice)
	case o.form == structured.AsIs:
		reply.Structured = data
	default:
		reply.Structured = o.form.Content(data)
	}
	return reply
}

func (r Reply) failed(why string) Reply {
	return Reply{Content: append(r.Content, tool.Text(why)), IsError: true}
}

// jsonPart returns the first part that [tool.JSON] made, unless a limit has cut it.
func jsonPart(parts tool.Content) []byte {
	for _, part := range parts {
		if part.Kind == tool.PartText && part.MIMEType == "application/json" {
			return validJSON(part.Text)
		}
	}
	return nil
}

func validJSON(text string) []byte {
	if data := []byte(strings.TrimSpace(text)); json.Valid(data) {
		return data
	}
	return nil
}
