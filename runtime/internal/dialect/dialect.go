// Package dialect holds the rules of each model API, once: how tools are declared, which blocks of a
// reply stay in the model's turn, which of its calls run, and which parts a result is sent as.
//
// Package provider writes what it returns as JSON, and the SDK adapters as their SDK's types. Neither adds a rule.
// Released adapter modules compile against this package, so what it exports may only grow.
package dialect

import (
	"regexp"

	"github.com/toolgen/toolgen/runtime/tool"
)

// Dialect is the rules of one API, in or out of strict mode. Each API has a file of its own.
type Dialect struct {
	Name string // of its provider.Format

	// Declarations.
	takesAnySchema       bool     // a schema is not even normalized
	subset               *subset  // nil if a schema goes as it is
	examplesApart        bool     // examples stay out of the description
	responseRules        *Dialect // whose subset and checks a response format has, if not its own
	responseIsBareSchema bool     // a response format has no description beside its schema

	// Checks of declarations. Any may be nil.
	toolName, propertyName *regexp.Regexp
	notAtRoot              []string // keywords that the root of an input schema should not have
	checkSchema            func(*checker, place)
	checkTool              func(*checker, Declaration)
	checkSet               func(*checker, []Declaration)

	// Replies.
	stays         func(r Reply, i int) bool // whether block i stays in the turn; nil if all do
	reasoning     []string                  // the types of block that a turn must not end with
	isCall        func(Block) bool          // whether it calls a function of the application
	calls         func(Reply) []tool.Call   // which of those are the dispatcher's to run; nil if all are
	callID        *regexp.Regexp            // the IDs that the API takes; nil if an ID must never change
	countsResults bool                      // it wants as many results as calls, whatever their IDs
	roundsNumbers bool                      // arguments have been through a float64

	// Results.
	media mediaLimits
	parts func(tool.Result, []tool.Part) []tool.Part // rearranges those within the limits; may be nil

	// What a [Toolbox] adds: the fields that it may have, and which tools a request then holds. Both may be nil.
	toolboxFields []string
	offer         func(b Toolbox, listed, deferred []Declaration) ([]Declaration, error)
}

// Several APIs have one of these rules for a tool's name.
var (
	shortToolName = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)
	longToolName  = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,128}$`)
)
