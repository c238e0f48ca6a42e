package resolve

import (
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
)

// checkJSONTag reports a json tag that Go 1.27 reads in a new way. Where go.mod allows
// an older toolchain, that is only a warning, and the tag means what it does to that one.
func (r *typeResolver) checkJSONTag(m *member) {
	name, _, _ := strings.Cut(reflect.StructTag(m.tag).Get("json"), ",")
	var what, hint string
	switch {
	case r.checkOnly:
		return
	case slices.Contains(m.options, "embed") && name == "":
		what, hint = "promotes what it holds, by the option embed", "embed the struct in Go, without a field name; give a map or raw JSON a name in its tag"
	case slices.ContainsFunc(m.options, func(option string) bool { return strings.HasPrefix(option, "format:") }):
		what, hint = "is an error, for its option format", "remove the option; for a date, use //tool:format date"
	case name != "" && !isValidName(name):
		what, hint = "may get its name from "+strconv.Quote(name)+", which earlier releases ignore", "name it with letters, digits and common punctuation, and no quotes"
	default:
		return
	}
	if !r.firstReport(m.pos, m.Name()+what) {
		return
	}
	add := r.report.Warnf
	if r.NeedsGo127() {
		add = r.report.Addf
	}
	add(m.pos, diag.BadTag, "to encoding/json since Go 1.27, the field %s %s; toolgen does not follow that", m.Name(), what).Hintf("%s", hint)
}
