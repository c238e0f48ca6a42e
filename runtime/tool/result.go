package tool

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/codec"
)

// Call is what a model asked for.
type Call struct {
	ID        string // the provider's ID for the call; may be empty
	Name      string
	Arguments []byte // JSON; the dispatcher keeps no reference to it

	// Caller is the provider's name for what made the call on the model's behalf, such as code that
	// the model wrote and ran. It is empty for a direct call. It grants nothing: see [WithPrincipal].
	Caller string

	// Incomplete says that the reply broke off, so the arguments may not be all that
	// the model meant. The call does not run, and the model is told to send it again.
	Incomplete bool

	// Refusal, if set, keeps the call from running, and lets middleware see it all the same. It is the
	// result's error, unless the tool is unknown or a scope is missing. With no Kind, it is [KindDenied].
	Refusal *Error
}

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
	Pending *Pending // the call that waits, when a dispatcher gives [KindApprovalRequired]

	json    []byte
	content Content
	limit   int
	own     *ownText
}

// ownText replaces the text of a result, for as long as the result keeps the same error.
type ownText struct {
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

// Content returns the parts of a tool that returned [Content], and otherwise nil.
// Its text is cut as [MaxResultBytes] says.
func (r Result) Content() Content {
	if r.Err != nil || len(r.content) == 0 {
		return nil
	}
	parts := slices.Clone(r.content)
	if r.limit == 0 {
		return parts
	}
	kept, room := parts[:0], r.limit
	for _, part := range parts {
		if part.Kind == PartText {
			if room < 0 {
				continue
			}
			part.Text, room = cut(part.Text, room), room-len(part.Text)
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
	case r.own != nil && r.own.err == r.Err:
		text = r.own.text
	case r.Err != nil:
		text = r.Err.Error()
	case r.json != nil:
		text = jsonText(r.json)
	default:
		lines := make([]string, len(r.content))
		for i, part := range r.content {
			lines[i] = part.String()
		}
		text = strings.Join(lines, "\n")
	}
	switch {
	case text == "":
		return noOutput
	case r.limit > 0:
		return cut(text, r.limit)
	}
	return text
}

func jsonText(json []byte) string {
	if len(json) > 0 && json[0] == '"' {
		return codec.Unquote(json)
	}
	return string(json)
}

// cut shortens text to limit bytes, the notice included if there is room for it.
func cut(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	notice := "\n[truncated: cut from " + strconv.Itoa(len(text)) + " bytes]"
	if limit > len(notice) {
		limit -= len(notice)
	}
	return wire.Cut(text, limit) + notice
}
