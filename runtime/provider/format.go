package provider

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/runtime/internal/media"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Format is the shape that one API gives to tools. Its value is the name that "toolgen schema -format" takes.
// In a strict format, the provider holds the model to the schema, and takes fewer schemas.
type Format string

// Formats returns every format.
func Formats() []Format {
	formats := make([]Format, len(dialects))
	for i, d := range dialects {
		formats[i] = d.format
	}
	return formats
}

// dialect is all that the package knows of a format. Each is in a file
// dialect_*.go, which registers it, and no other file names a format.
type dialect struct {
	format Format
	rank   int // its place in Formats

	// Definitions.
	define func(parsed) *value
	subset *subset // nil if a schema goes as it is

	// Checks. Any may be nil.
	toolName, propertyName *regexp.Regexp
	notAtRoot              []string // keywords that the root of an input schema should not have
	checkSchema            func(*checker, place)
	checkTool              func(*checker, parsed)
	checkSet               func(*checker, []parsed)

	// Results.
	media  media.Limits
	answer func(tool.Result, []tool.Part) *value // nil if the API has no turns
	turn   func(answers *value) *value           // nil if each answer is a message of its own

	// Replies.
	read           reader
	responseFormat func(parsed) *value
	answersAs      Format // whose subset and checks a response format has, if not its own

	extras *extras // nil if a Toolbox adds nothing
}

var dialects []dialect

// register adds dialects, which keep their order among those of the same rank.
func register(more ...dialect) {
	dialects = append(dialects, more...)
	slices.SortStableFunc(dialects, func(a, b dialect) int { return a.rank - b.rank })
}

func lookUp(f Format) (dialect, error) {
	var names []string
	for _, d := range dialects {
		if d.format == f {
			return d, nil
		}
		names = append(names, string(d.format))
	}
	return dialect{}, fmt.Errorf("unknown format %q: the formats are %s", f, strings.Join(names, ", "))
}

// lookUpTurns is lookUp for what needs a conversation with a model.
func lookUpTurns(f Format) (dialect, error) {
	d, err := lookUp(f)
	if err == nil && d.answer == nil {
		err = fmt.Errorf("the format %s has no turns: answer each call by itself", f)
	}
	return d, err
}
