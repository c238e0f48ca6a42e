package tool

import (
	"slices"
	"time"
)

// Definition describes a tool. A model is shown its name, description and input schema.
type Definition struct {
	Name        string
	Title       string // a name for people; may be empty
	Description string

	InputSchema  string   // JSON Schema, draft 2020-12, with an object at the root
	OutputSchema string   // what every successful result satisfies; empty if there is no JSON result
	Examples     []string // valid arguments, as JSON

	Groups []string // the toolsets that it belongs to; see [Set.Filter]
	Meta   string   // a JSON object for the client, served as MCP's _meta; may be empty

	Aliases         []string      // former names, which are dispatched and never shown to a model
	Scopes          []string      // the caller must hold all of these; see [WithScopes]
	NeedsApproval   bool          // every call needs approval; [ApproveWhen] can ask it of others
	MayNeedApproval bool          // an approvalWhen directive decides for each call; [Set.Edit] cannot clear it
	Timeout         time.Duration // 0 for the dispatcher's; see [DefaultTimeout]

	ReadOnly    Hint // it changes nothing
	Idempotent  Hint // a second call with the same arguments has no further effect
	Destructive Hint // it may delete or overwrite
	OpenWorld   Hint // it reaches beyond a closed set of things, as a web search does

	// NullMayDiffer says that null for an optional property that admits it may mean something else than leaving it out,
	// such as "clear this". OpenAI's strict mode can send only null, so those formats refuse such a property.
	// Importing a tool sets it if the input schema mentions null. If the tool takes both alike, clear it with [Set.Edit].
	NullMayDiffer bool
}

// Hint is something that a tool's author says about it, or leaves unsaid.
type Hint uint8

// The values of a Hint.
const (
	Unstated Hint = iota
	Yes
	No
)

func (d Definition) clone() Definition {
	d.unshare()
	return d
}

// unshare gives d lists of its own.
func (d *Definition) unshare() {
	d.Examples, d.Aliases, d.Scopes = slices.Clone(d.Examples), slices.Clone(d.Aliases), slices.Clone(d.Scopes)
	d.Groups = slices.Clone(d.Groups)
}

func (d Definition) names() []string { return append([]string{d.Name}, d.Aliases...) }
