package directive_test

import (
	"strconv"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
)

// FuzzParse reads one text as a comment, and as a tag.
func FuzzParse(f *testing.F) {
	for _, spec := range directive.Table {
		f.Add(directive.Prefix+spec.Name.String()+" 1", uint8(spec.Sites))
	}
	for _, text := range []string{
		"// Text:\n//   - a\n//\n//\tb\n//tool:enum a \"b c\" `d`", "// tool: name x", "//tools:approval", "// a //tool:omit",
		"/*\n * a\n * tool:omit\n */", "//tool:pattern ^[a-z]{2,}\\d$", "//tool:param a b c", "// ```\n// | a |\n// ```",
		`required,enum=a,enum=b,description=x\, y,minimum=1e3`, `jsonschema:"-" jsonschema_description:"a"`,
	} {
		f.Add(text, uint8(directive.OnField))
	}
	f.Fuzz(func(t *testing.T, text string, site uint8) {
		checkComment(t, text, directive.Site(site%32))
		checkTag(t, text)
		checkTag(t, "jsonschema:"+strconv.Quote(text))
	})
}

func checkComment(t *testing.T, text string, site directive.Site) {
	fset, group := comments(text)
	if group == nil || strings.Contains(text, "line ") { // A //line comment moves the places.
		return
	}
	var report diag.List
	set := directive.Parse(fset, site, &report, nil, group)
	accounted := map[int]bool{}
	for _, d := range set {
		accounted[d.Pos.Line] = true
	}
	for _, finding := range report.Sorted() {
		accounted[finding.Pos.Line] = true
		require.NotEmpty(t, finding.Hint)
		require.Less(t, finding.Pos.Offset, len(text))
		if finding.Fix != nil {
			require.LessOrEqual(t, finding.Pos.Offset+finding.Fix.Length, len(text))
		}
	}
	var plain strings.Builder
	for _, comment := range group.List {
		if strings.HasPrefix(comment.Text, directive.Prefix) {
			require.True(t, accounted[fset.Position(comment.Slash).Line], "%q is neither read nor reported", comment.Text)
		}
		plain.WriteString(comment.Text)
	}
	// A description only ever loses characters, apart from white space.
	rest := plain.String()
	for _, c := range directive.Prose(group) {
		if !unicode.IsSpace(c) {
			var found bool
			_, rest, found = strings.Cut(rest, string(c))
			require.True(t, found, "%q is not in the comment", c)
		}
	}
}

func checkTag(t *testing.T, tag string) {
	var report diag.List
	for _, d := range directive.ParseTag(tag, tagPos, &report) {
		require.True(t, d.FromTag)
		if d.Name == directive.Default || d.Name == directive.Example {
			require.NotEmpty(t, d.Words, "a finding about the value needs its place")
		}
	}
	for _, finding := range report.Sorted() {
		require.NotEmpty(t, finding.Hint)
		require.Equal(t, tagPos, finding.Pos)
	}
}
