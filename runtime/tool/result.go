package tool

import (
	"errors"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/mediatype"
	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
	"github.com/toolgen/toolgen/runtime/internal/message"
)

// Result is the outcome of a call. Whatever that was, [Result.Text] is what to tell the model.
// It is not a stored format: keep its text, its JSON or its Pending.
type Result struct {
	ID   string // the call's ID
	Name string // the tool's name, never an alias; for an unknown tool, the name asked for

	// CalledAs is the name in the call, which may be an alias or [OnDemand]'s call_tool.
	// Where a provider wants the tool's name with a result, send this one.
	CalledAs string

	Err     *Error   // nil on success; test it before you return it as an error, which would not be nil
	Repairs []Repair // the first 100, then one that says there were more

	// Pending is the call that waits, with [KindApprovalRequired]. Under [KeepApprovals], it is
	// also set when a Resume or Decline was refused, and has left the approval waiting.
	Pending *Pending

	json    []byte
	content Content
	limit   int
	text    *replacedText
}

// replacedText replaces the text of a result, for as long as the result keeps the same error.
type replacedText struct {
	text string
	err  *Error
}

// Repair is one lossless change that made a call's arguments fit the schema.
type Repair struct {
	Path    string // a JSON Pointer
	Message string
}

// TextResult returns a successful result that holds a string. It is for middleware and [Dynamic] tools.
func TextResult(text string) Result {
	var out wire.Output
	_ = codec.Encode(&out, nil, func(w *codec.Writer) error { w.String(text); return nil })
	return Result{json: out.JSON}
}

var errNotJSON = errors.New("it is not valid JSON")

// JSONResult returns a successful result that holds a copy of data, or a
// failed one if data is not JSON. It is for middleware and [Dynamic] tools.
func JSONResult(data []byte) Result {
	var out wire.Output
	_ = codec.Encode(&out, nil, func(w *codec.Writer) error { w.Raw(data); return nil })
	if out.Fault != nil {
		return Result{Err: &Error{Kind: KindFailed, Message: "The tool's result is not valid JSON.", cause: errNotJSON}}
	}
	return Result{json: out.JSON}
}

// ContentResult returns a successful result of rich content. It is for middleware and [Dynamic] tools.
func ContentResult(parts ...Part) Result { return Result{content: parts} }

// JSON returns the tool's result, which only [FitResults] cuts. It is nil after an error, for a tool
// with no result, and for one that returns [Content].
func (r Result) JSON() []byte {
	if r.Err != nil {
		return nil
	}
	return r.json
}

// ClientContent returns the parts that are marked with [ForClient], whole and still marked, or nil.
func (r Result) ClientContent() Content {
	if r.Err != nil {
		return nil
	}
	return r.content.only(true)
}

// WithClientContent returns r with more parts, each marked with [ForClient]. Its JSON and what a model is told stay
// as they are. It is for middleware and [Dynamic] tools.
func (r Result) WithClientContent(parts ...Part) Result {
	r.content = slices.Clip(r.content)
	for _, part := range parts {
		r.content = append(r.content, ForClient(part))
	}
	return r
}

// Content returns the model's parts of a tool that returned [Content], and otherwise nil.
// Its text, that of text files included, is cut as [MaxResultBytes] says.
func (r Result) Content() Content {
	if r.Err != nil || len(r.content) == 0 {
		return nil
	}
	parts := r.content.only(false)
	if r.limit == 0 {
		return parts
	}
	kept, room := parts[:0], r.limit
	for _, part := range parts {
		switch {
		case part.Kind == PartText && room < 0:
			continue
		case part.Kind == PartText:
			part.Text, room = message.CutEnd(part.Text, room), room-len(part.Text)
		case part.Kind == PartFile && mediatype.IsText(part.MIMEType, part.Data): // A model is sent it as text.
			part.Data, room = []byte(message.CutEnd(string(part.Data), max(room, 0))), room-len(part.Data)
		}
		kept = append(kept, part)
	}
	return kept
}

// noOutput replaces empty text, which some providers refuse.
const noOutput = "(no output)"

// Text returns what to tell the model: a string result as it is, another as JSON, or the error. It is never empty.
func (r Result) Text() string {
	var text string
	switch {
	case r.text != nil && r.text.err == r.Err:
		text = r.text.text
	case r.Err != nil:
		text = r.Err.Error()
	case r.json != nil:
		text = jsonText(r.json)
	default:
		var lines []string
		for _, part := range r.content.only(false) {
			lines = append(lines, part.String())
		}
		text = strings.Join(lines, "\n")
	}
	switch {
	case text == "":
		return noOutput
	case r.limit == 0:
		return text
	case r.Err != nil:
		return message.CutMiddle(text, r.limit)
	}
	return message.CutEnd(text, r.limit)
}

// WithText returns r with text as its [Result.Text], until Err is replaced. It hides nothing: the parts of [Content] still
// go to a provider, and the JSON to an MCP client. To redact a result, return a new [TextResult] or [ContentResult] instead.
func (r Result) WithText(text string) Result {
	r.text = &replacedText{text, r.Err}
	return r
}

func jsonText(json []byte) string {
	if len(json) > 0 && json[0] == '"' {
		return codec.Unquote(json)
	}
	return string(json)
}
