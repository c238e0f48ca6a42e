package tool

import (
	"cmp"
	"errors"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/internal/registry"
)

// Set is an immutable list of tools. A generated NewTools returns one, and so
// does [Dynamic]. The zero Set is empty.
type Set registry.Set[Definition]

type entry = registry.Entry[Definition]

func (s Set) entries() []entry { return registry.Set[Definition](s).Entries() }

// newSet checks the names of entries.
func newSet(entries []entry) (Set, error) {
	used := make(map[string]bool, len(entries))
	for _, e := range entries {
		for _, name := range e.Definition.names() {
			if !wire.ValidToolName(name) {
				return Set{}, errors.New("tool: the name " + strconv.Quote(name) + " does not match " + wire.ToolNamePattern)
			}
			if used[name] {
				return Set{}, errors.New("tool: the name " + strconv.Quote(name) + " is used twice; use Prefix or Filter on one set")
			}
			used[name] = true
		}
	}
	return Set(registry.New(entries)), nil
}

// Join returns the tools of all the sets, in order. It fails if a name or an alias is used twice.
func Join(sets ...Set) (Set, error) {
	var entries []entry
	for _, set := range sets {
		entries = append(entries, set.entries()...)
	}
	return newSet(entries)
}

// Definitions returns every tool of the set, whatever its scopes.
// To show a model what it may use, call [Dispatcher.Definitions].
func (s Set) Definitions() []Definition {
	definitions := make([]Definition, len(s.entries()))
	for i, e := range s.entries() {
		definitions[i] = e.Definition.clone()
	}
	return definitions
}

// Filter returns the tools for which keep reports true.
func (s Set) Filter(keep func(Definition) bool) Set {
	var entries []entry
	for _, e := range s.entries() {
		if keep(e.Definition.clone()) {
			entries = append(entries, e)
		}
	}
	return Set(registry.New(entries))
}

// Prefix returns the same tools with prefix before each name and alias. A description that opens
// with the name changes as in [Set.Edit]. It fails if that makes a name that some provider would refuse.
func (s Set) Prefix(prefix string) (Set, error) {
	entries := make([]entry, len(s.entries()))
	for i, e := range s.entries() {
		d := e.Definition.clone()
		d.Name = prefix + d.Name
		for j, alias := range d.Aliases {
			d.Aliases[j] = prefix + alias
		}
		entries[i] = redefined(e, d)
	}
	return newSet(entries)
}

// redefined returns the tool of e under the definition d, whose name may be another.
func redefined(e entry, d Definition) entry {
	old := e.Definition
	// A description may open with the tool's name. A name of one word may be just a word.
	if d.Description == old.Description && strings.HasPrefix(d.Description, old.Name+" ") && strings.ContainsAny(old.Name, "_-") {
		d.Description = d.Name + d.Description[len(old.Name):]
	}
	e.Case, e.Definition = cmp.Or(e.Case, old.Name), d
	return e
}
