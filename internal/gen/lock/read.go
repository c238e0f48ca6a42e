package lock

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/tool"
)

// Is reports whether a file says that it is a lock file, of any version.
func Is(file *jsontree.Value) bool { return file.Get(versionKey) != nil }

// Read returns the entries of a lock file. It refuses what it does not understand, since that might be a guard.
func Read(file *jsontree.Value) ([]Entry, error) {
	version, err := strconv.Atoi(file.Get(versionKey).String())
	switch {
	case err != nil || version < 1:
		return nil, fmt.Errorf("%s is not a version of the lock file", file.Get(versionKey))
	case version > latestVersion:
		return nil, fmt.Errorf("the lock file has version %d, and this toolgen reads up to version %d; upgrade toolgen", version, latestVersion)
	}
	facts := file.Get(factsKey)
	if !facts.Is(jsontree.Array) || len(file.Members) != 2 {
		return nil, fmt.Errorf("a lock file holds %q, a list of %q, and nothing else", versionKey, factsKey)
	}
	var readers []*entryReader
	byName := map[string]*entryReader{}
	for _, fact := range facts.Items {
		if len(fact.Items) != 3 || fact.Items[0].Kind != jsontree.String || fact.Items[1].Kind != jsontree.String {
			return nil, fmt.Errorf("the fact %.200s is not a subject, a name and a value", fact)
		}
		name, path, inSchema := strings.Cut(fact.Items[0].Text, " ")
		r := byName[name]
		if r == nil {
			r = &entryReader{stated: map[string]bool{}, nodes: nodes{}}
			r.Name, r.Version, byName[name], readers = name, version, r, append(readers, r)
		}
		var err error
		if inSchema {
			err = r.nodes.add(path, fact.Items[1].Text, fact.Items[2])
			r.MayNeedApproval = r.MayNeedApproval || fact.Items[1].Text == ApprovalWhen
		} else {
			err = r.add(fact.Items[1].Text, fact.Items[2])
		}
		if err != nil {
			return nil, fmt.Errorf("the fact %.200s %w", fact, err)
		}
	}
	entries := make([]Entry, len(readers))
	for i, r := range readers {
		if r.InputSchema, r.OutputSchema = r.nodes.finish(); r.InputSchema == "" || r.Name == "" {
			return nil, fmt.Errorf("%q has no input", r.Name)
		}
		entries[i] = r.Entry
	}
	return entries, nil
}

var (
	errValue   = errors.New("has a value of the wrong kind")
	errTwice   = errors.New("is the second of its name; was the file merged by hand?")
	errUnknown = errors.New("is unknown to this toolgen")
)

type entryReader struct {
	Entry
	stated map[string]bool
	nodes  nodes
}

func find[T any](fields []field[T], name string) *T {
	if i := slices.IndexFunc(fields, func(f field[T]) bool { return f.name == name }); i >= 0 {
		return fields[i].value
	}
	return nil
}

func (r *entryReader) add(name string, value *jsontree.Value) error {
	again := r.stated[name]
	r.stated[name] = true
	list, flag, hint := find(r.lists(), name), find(r.flags(), name), find(r.hints(), name)
	text := find([]field[string]{{"title", &r.Title}, {"description", &r.Description}, {"preview", &r.Preview}}, name)
	kind := jsontree.String
	switch {
	case list != nil:
		*list = append(*list, value.Text)
	case text != nil && again:
		*text += "\n" + value.Text
	case text != nil:
		*text = value.Text
	case name == "example":
		kind, r.Examples = value.Kind, append(r.Examples, value.String())
	case again:
		return errTwice
	case flag != nil:
		kind, *flag = jsontree.Bool, value.Text == "true"
	case hint != nil:
		if kind, *hint = jsontree.Bool, tool.No; value.Text == "true" {
			*hint = tool.Yes
		}
	case name == "meta":
		kind, r.Meta = jsontree.Object, value.String()
	case name == "timeout":
		var err error
		if r.Timeout, err = time.ParseDuration(value.Text); err != nil {
			return errValue
		}
	default:
		return errUnknown
	}
	if value.Kind != kind {
		return errValue
	}
	return nil
}
