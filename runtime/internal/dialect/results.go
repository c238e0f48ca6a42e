package dialect

import (
	"cmp"
	"encoding/base64"
	"strings"

	"github.com/toolgen/toolgen/runtime/tool"
)

// Result is what a model is sent of a call's result.
type Result struct {
	ID, Name string // as in the turn
	Failed   bool
	Parts    []tool.Part // at least one: text that is not blank, images and PDF files

	// Only a [Toolbox] sets these.
	Found            []Declaration // the deferred tools that a search loads; they are sent in place of Parts
	IsSearch         bool          // the call was the API's own tool search, whose result is Found alone
	Caller, CallerID string        // the program that waits for it, if any
}

// Results returns the results of one turn's calls, within the API's limits on media.
func (d *Dialect) Results(results []tool.Result) []Result {
	sent := make([]Result, len(results))
	budget := mediaBudget{limits: d.media}
	for i, r := range results {
		sent[i] = Result{ID: r.ID, Name: d.acceptableName(cmp.Or(r.CalledAs, r.Name)), Failed: r.Err != nil, Parts: budget.parts(r)}
		if d.parts != nil {
			sent[i].Parts = d.parts(r, sent[i].Parts)
		}
	}
	return sent
}

// ErrorText is how an error is told where there is no flag for it.
func ErrorText(text string) string { return "Error: " + text }

// IsText reports whether the result is one text part.
func (r Result) IsText() bool { return len(r.Parts) == 1 && isText(r.Parts[0]) }

// textParts makes one text part, for an API that has no flag for an error.
func textParts(r tool.Result, parts []tool.Part) []tool.Part {
	if r.Err != nil {
		return []tool.Part{tool.Text(ErrorText(joinText(parts)))}
	}
	return []tool.Part{tool.Text(joinText(parts))}
}

func isText(part tool.Part) bool { return part.Kind == tool.PartText }

func joinText(parts []tool.Part) string {
	var lines []string
	for _, part := range parts {
		if isText(part) {
			lines = append(lines, part.Text)
		}
	}
	return strings.Join(lines, "\n")
}

// Base64 returns the data of a part as JSON holds it.
func Base64(part tool.Part) string { return base64.StdEncoding.EncodeToString(part.Data) }

// DataURL returns a part as Responses takes it.
func DataURL(part tool.Part) string { return "data:" + part.MIMEType + ";base64," + Base64(part) }
