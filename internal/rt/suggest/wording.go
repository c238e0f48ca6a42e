package suggest

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/lists"
)

// DidYouMean returns the end of a message about word, with each name as quote writes it. It is "" if no name is near.
func DidYouMean(word string, names []string, quote func(string) string) string {
	if near := Nearest(word, names); near != nil {
		return "; did you mean " + strings.Join(lists.Map(near, quote), " or ") + "?"
	}
	return ""
}

// UnknownProperty is the problem with a key that is none of an object's names.
func UnknownProperty(key string, names []string, quote func(string) string) string {
	if len(names) == 0 {
		return "unknown property; this object takes none"
	}
	return "unknown property" + cmp.Or(DidYouMean(key, names, quote), "; the properties are "+List(names, Verbatim))
}

// Verbatim writes a name as it is.
func Verbatim(name string) string { return name }

// List joins names for a message, each as quote writes it, and stops before the message grows long.
func List(names []string, quote func(string) string) string {
	const room = 400
	var b strings.Builder
	for i, name := range names {
		if b.Len() > room {
			b.WriteString(" and " + strconv.Itoa(len(names)-i) + " more")
			break
		}
		if i > 0 {
			b.WriteString(", ")
		}
		b.WriteString(quote(name))
	}
	return b.String()
}
