package toolcli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/internal/rt/schemas"
	"github.com/toolgen/toolgen/internal/wire"
	"github.com/toolgen/toolgen/runtime/tool"
)

// assumptions lists what the dispatcher reads into a valid call, where that is no repair. Another server may read it otherwise:
// many state a default that they never fill in. Since the arguments may hold secrets, it quotes no value and no key of a map.
func (c *command) assumptions(ctx context.Context, call tool.Call, repairs []tool.Repair) []note {
	canonical, valid := c.d.CanonicalArguments(ctx, call)
	read, err := jsontree.Parse(canonical)
	if !valid || err != nil || slices.ContainsFunc(repairs, func(r tool.Repair) bool { return r.Path == "" }) {
		return nil // A repair of the whole leaves nothing to compare with, and is listed itself.
	}
	def, _ := c.d.Lookup(call)
	schema, _ := jsontree.Parse(def.InputSchema)
	a := assumed{declared: schemas.PropertyNames(schema)}
	sent, _ := jsontree.Parse(string(call.Arguments))
	if call.Name == tool.CallToolName && def.Name != call.Name {
		sent = sent.Get("arguments")
	}
	if sent == nil || sent.Is(jsontree.Null) {
		a.add("", "empty arguments are read as {}")
		sent = jsontree.NewObject()
	}
	a.compare("", sent, read)
	return a.notes
}

type assumed struct {
	declared map[string]bool // the names of properties, at any depth
	notes    []note
}

func (a *assumed) add(path, message string) { a.notes = lists.AppendNew(a.notes, note{path, message}) }

func (a *assumed) compare(path string, sent, read *jsontree.Value) {
	switch {
	case sent.Kind != read.Kind: // It was repaired.
	case sent.Kind == jsontree.Number && strings.ContainsAny(sent.Text, ".eE") && !strings.ContainsAny(read.Text, ".eE"):
		a.add(path, "a number such as 5.0 is read as 5")
	case sent.Kind == jsontree.Number && isPastFloat64(read.Text):
		a.add(path, "an integer past 2^53 is read exactly, where a float64 would round it")
	case sent.Kind == jsontree.Array:
		for i := range min(len(sent.Items), len(read.Items)) {
			a.compare(path+"/*", sent.Items[i], read.Items[i])
		}
	case sent.Kind == jsontree.Object:
		a.compareMembers(path, sent, read)
	}
}

func (a *assumed) compareMembers(path string, sent, read *jsontree.Value) {
	for _, m := range sent.Members {
		if m.Value.Is(jsontree.Null) && a.declared[m.Key] && !read.Get(m.Key).Is(jsontree.Null) {
			a.add(a.member(path, m.Key), "null is read as absent")
		}
	}
	for _, m := range read.Members {
		if value := memberInAnySpelling(sent, m.Key); value == nil || value.Is(jsontree.Null) && !m.Value.Is(jsontree.Null) {
			a.add(a.member(path, m.Key), "the default is filled in")
		} else {
			a.compare(a.member(path, m.Key), value, m.Value)
		}
	}
}

func (a *assumed) member(path, key string) string {
	if !a.declared[key] {
		return path + "/*"
	}
	return path + "/" + wire.EscapePointer(key)
}

func isPastFloat64(number string) bool {
	n, _ := strconv.ParseUint(strings.TrimPrefix(number, "-"), 10, 64) // 0 unless it is an integer.
	return n > 1<<53
}

func memberInAnySpelling(object *jsontree.Value, key string) *jsontree.Value {
	if value := object.Get(key); value != nil {
		return value
	}
	for _, m := range object.Members {
		if wire.SameName(m.Key, key) {
			return m.Value
		}
	}
	return nil
}

// tally counts the calls that share an assumption. Most calls leave out a default, so a line for each would bury the refusals.
type tally []tallied

type tallied struct {
	note
	tool             string
	firstLine, calls int
}

func (t *tally) add(line int, name string, notes []note) {
	for _, n := range notes {
		i := slices.IndexFunc(*t, func(other tallied) bool { return other.note == n && other.tool == name })
		if i < 0 {
			i, *t = len(*t), append(*t, tallied{note: n, tool: name, firstLine: line})
		}
		(*t)[i].calls++
	}
}

func (t tally) print(w io.Writer) {
	for _, e := range t {
		where := fmt.Sprintf("line %d", e.firstLine)
		if e.calls > 1 {
			where += fmt.Sprintf(" and %d more", e.calls-1)
		}
		fmt.Fprintf(w, "note: %s: %s (%s)\n", strings.TrimSpace(e.tool+" "+e.Path), e.Message, where)
	}
}
