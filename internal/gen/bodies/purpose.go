package bodies

import (
	"go/types"
	"slices"
	"strings"
	"unicode"

	"github.com/toolgen/toolgen/internal/gen/naming"
)

// purpose is a set of the reasons why changing a file or a table is not a write. It goes by names, and errs towards silence.
type purpose uint8

const (
	temporary purpose = 1 << iota
	logging           // removing a log is still a write
)

var purposes = map[string]purpose{
	"tmp": temporary, "temp": temporary, "temporary": temporary, "scratch": temporary,
	"tmpdir": temporary, "tempdir": temporary, "tmpfile": temporary, "tempfile": temporary,
	"log": logging, "logs": logging, "logf": logging, "logfile": logging, "logdir": logging, "logger": logging, "logging": logging, "audit": logging,
}

func words(text string) (all []string) {
	for _, name := range strings.FieldsFunc(text, func(c rune) bool { return !unicode.IsLetter(c) }) {
		all = append(all, strings.Split(naming.Snake(name), "_")...)
	}
	return all
}

// purposeOf reads a Go name, a path or a table's name.
func purposeOf(text string) (found purpose) {
	const longestPath = 200
	if len(text) > longestPath {
		return 0
	}
	if strings.HasPrefix(text, "/dev/") || strings.Contains(text, "os.DevNull") {
		return temporary
	}
	for _, word := range words(text) {
		found |= purposes[word]
	}
	return found
}

// isLogging reports whether all that a function writes is taken to be a log, as when it rotates one.
func isLogging(fn *types.Func) bool {
	name := words(fn.Name())
	if len(name) > 0 && slices.Contains([]string{"log", "logf", "audit"}, name[0]) {
		return len(name) == 1 || name[1] != "in" && name[1] != "out"
	}
	return slices.Contains(words(receiverName(fn)), "logger") || slices.Contains([]string{"log", "logger", "logging"}, fn.Pkg().Name())
}
