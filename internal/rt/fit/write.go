package fit

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/wire"
)

// A notice reads: [truncated: /lines shows 80 of 5000 items; /body shows 12 of 900 characters]
const (
	noticeStart, noticeSeparator, noticeEnd = "\n[truncated: ", "; ", "]"

	noticeFrame = len(noticeStart) + len(noticeEnd) - len(noticeSeparator)
	rootName    = "the result"
)

// NoticeIn returns the notice that text ends with, or "".
func NoticeIn(text string) string {
	if at := strings.Index(text, noticeStart); at >= 0 {
		return text[at:]
	}
	return ""
}

type writer struct {
	json, path []byte
	entries    []string

	// For the advice.
	hasCursor bool
	list      *jsontree.Value // the page that lost items; may be nil
	listShown int
	cutValue  bool // something else was cut
	inLists   int  // how many arrays are around the value being written
}

func (w *writer) notice() string {
	return noticeStart + strings.Join(w.entries, noticeSeparator) + noticeEnd
}

func (w *writer) write(n *node) {
	switch v := n.value; {
	case !n.cut:
		w.json = v.Append(w.json)
	case v.Kind == jsontree.String:
		w.json = jsontree.AppendString(w.json, n.text.marked(v.Text[:n.shown]))
		w.report(v, utf8.RuneCountInString(v.Text[:n.shown]))
	default:
		w.container(n)
	}
}

func (w *writer) container(n *node) {
	v, brackets := n.value, "[]"
	if v.Kind == jsontree.Object {
		brackets = "{}"
	}
	if kept := len(n.pick(func(child *node) bool { return !child.dropped })); kept < count(v) {
		w.report(v, kept)
	}
	if v.Kind == jsontree.Array {
		w.inLists++
		defer func() { w.inLists-- }()
	}
	w.json = append(w.json, brackets[0])
	start, parent := len(w.json), len(w.path)
	for i := range n.children {
		if n.children[i].dropped {
			continue
		}
		if len(w.json) > start {
			w.json = append(w.json, ',')
		}
		if v.Kind == jsontree.Object {
			w.json = append(jsontree.AppendString(w.json, v.Members[i].Key), ':')
		}
		w.path = append(w.path[:parent], step(v, i)...)
		w.write(&n.children[i])
	}
	w.json = append(w.json, brackets[1])
}

func (w *writer) report(v *jsontree.Value, shown int) {
	w.noteCut(v, shown)
	path := cmp.Or(string(w.path), rootName)
	w.entries = append(w.entries, path+" shows "+strconv.Itoa(shown)+" of "+strconv.Itoa(count(v))+" "+unit(v))
}

// entrySize returns the most that reporting a cut of v takes, given the length of its path.
func entrySize(v *jsontree.Value, path int) int {
	if path == 0 {
		path = len(rootName)
	}
	return path + len(" shows  of  ") + 2*len(strconv.Itoa(count(v))) + len(unit(v)) + len(noticeSeparator)
}

func count(v *jsontree.Value) int {
	return utf8.RuneCountInString(v.Text) + len(v.Items) + len(v.Members)
}

func unit(v *jsontree.Value) string {
	switch v.Kind {
	case jsontree.Array:
		return "items"
	case jsontree.Object:
		return "properties"
	default:
		return "characters"
	}
}

// step returns what child i of v adds to a JSON Pointer. A key has its JSON escapes, which keep the notice on one line.
func step(v *jsontree.Value, i int) string {
	if v.Kind == jsontree.Array {
		return "/" + strconv.Itoa(i)
	}
	quoted := jsontree.AppendString(make([]byte, 0, 64), wire.EscapePointer(v.Members[i].Key))
	return "/" + string(quoted[1:len(quoted)-1])
}
