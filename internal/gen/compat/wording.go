package compat

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/lock"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
)

// wording holds, by name, what a reader sees and no validator checks.
type wording map[string]*jsontree.Value

var wordingKeywords = []string{"title", "description", "default", "examples", "deprecated", "readOnly", "writeOnly", "$comment"}

// hintDefaults has what MCP takes an unstated hint to be. Its SDKs differ in which of these they write out.
var hintDefaults = map[string]string{"readOnlyHint": "false", "idempotentHint": "false", "destructiveHint": "true", "openWorldHint": "true"}

func toolWording(definition *jsontree.Value) wording {
	words := wording{"title": definition.Get("title"), "description": definition.Get("description"), "_meta": definition.Get("_meta")}
	for _, m := range definition.GetMembers("annotations") {
		if hintDefaults[m.Key] != m.Value.String() {
			words["annotation "+quoteName(m.Key)] = m.Value
		}
	}
	return words
}

func entryWording(e lock.Entry) wording {
	words := wording{}
	for name, text := range map[string]string{"title": e.Title, "description": e.Description} {
		if text != "" {
			words[name] = jsontree.NewString(text)
		}
	}
	words["meta"], _ = jsontree.Parse(e.Meta) // Nil if there is none.
	if len(e.Examples) > 0 {
		words["examples"], _ = jsontree.Parse("[" + strings.Join(e.Examples, ",") + "]")
	}
	return words
}

func compareWording(before, after wording) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(keys)
	var texts []string
	for _, key := range slices.Compact(keys) {
		// The two changes that a port makes to every tool are worded without the text, so that they are grouped.
		switch was, is := before[key], after[key]; {
		case canonical(was) == canonical(is):
		case key == "annotation title" && is == nil && canonical(was) == canonical(after["title"]):
			texts = append(texts, "annotation title removed; title has that text")
		case key == "description" && was.Is(jsontree.String) && is.Is(jsontree.String) && strings.TrimSpace(was.Text) == strings.TrimSpace(is.Text):
			texts = append(texts, "description changed only in the white space around it")
		default:
			texts = append(texts, describeChange(key, was, is))
		}
	}
	return texts
}

// describeChange says that something was added, removed or changed. Nil means absent.
func describeChange(what string, before, after *jsontree.Value) string {
	switch {
	case before == nil:
		return fmt.Sprintf("%s %s added", what, excerpt(after, 0))
	case after == nil:
		return fmt.Sprintf("%s %s removed", what, excerpt(before, 0))
	}
	a, b := []rune(before.String()), []rune(after.String())
	common := 0
	for common < min(len(a), len(b)) && a[common] == b[common] {
		common++
	}
	// Long texts are shown from just before they differ, or the two could look alike.
	start := 0
	if max(len(a), len(b)) > excerptLength && common > excerptLength/2 {
		start = common - excerptLength/4
	}
	return fmt.Sprintf("%s changed from %s to %s", what, excerpt(before, start), excerpt(after, start))
}

const excerptLength = 60

// excerpt returns a short part of v's JSON text, from the character at start.
func excerpt(v *jsontree.Value, start int) string {
	var quote string
	if v.Kind == jsontree.String {
		quote = `"`
	}
	rest := []rune(v.String())[start:]
	text := string(rest)
	if len(rest) > excerptLength {
		text = string(rest[:excerptLength-2]) + "…" + quote
	}
	if start > 0 {
		text = quote + "…" + text
	}
	return text
}
