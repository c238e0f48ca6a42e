package directive_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/keyword"
)

// comments returns text as one group that starts at line 1, column 1, or nil if it is not all comment.
func comments(text string) (*token.FileSet, *ast.CommentGroup) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "x.go", text+"\npackage p", parser.ParseComments)
	if err != nil || len(file.Comments) != 1 || int(file.Package) != len(text)+2 {
		return fset, nil
	}
	return fset, file.Comments[0]
}

func parse(t *testing.T, site directive.Site, text string) (directive.Set, []diag.Finding) {
	t.Helper()
	fset, group := comments(text)
	require.NotNil(t, group, text)
	var report diag.List
	set := directive.Parse(fset, site, &report, group)
	return set, report.Sorted()
}

func TestArguments(t *testing.T) {
	for line, want := range map[string][]string{
		"name get-order":                     {"get-order"},
		"name\tget \t":                       {"get"},
		"approval":                           nil,
		"title  A  \"title\" // all of it":   {`A  "title" // all of it`},
		"param city  The  city.":             {"city", "The  city."},
		"inject user auth.User":              {"user", "auth.User"},
		"enum a \"b c\" `d\\e` \"\" \"\\t\"": {"a", "b c", `d\e`, "", "\t"},
		"enum + // %":                        {"+", "//", "%"},
		`enum "a," "//b" , ;`:                {"a,", "//b", ",", ";"},
		`pattern ^\d+ "x"$`:                  {`^\d+ "x"$`},
		`default {"a": [1, 2]}`:              {`{"a": [1, 2]}`},
		"description":                        nil,
	} {
		set, findings := parse(t, directive.OnFunction|directive.OnField, directive.Prefix+line)
		require.Empty(t, findings, line)
		require.Len(t, set, 1, line)
		assert.Equal(t, want, set[0].Texts(), line)
	}
}

func TestEachWordHasItsPlace(t *testing.T) {
	set, _ := parse(t, directive.OnFunction, "// Text.\n//tool:alias a  \"b\"\n//tool:param é  more text")
	var places []string
	for _, d := range set {
		for _, word := range d.Words {
			places = append(places, word.Pos.String())
		}
	}
	assert.Equal(t, []string{"x.go:2:14", "x.go:2:17", "x.go:3:14", "x.go:3:18"}, places)
}

func TestMistakes(t *testing.T) {
	const function, field = directive.OnFunction, directive.OnField
	for _, c := range []struct {
		site     directive.Site
		line, at string
		rule     diag.Rule
	}{
		{function, "naem x", "//", diag.UnknownDirective},
		{function, "maxLength 1", "//", diag.MisplacedDirective},
		{0, "name x", "//", diag.MisplacedDirective},
		{directive.OnType, "oneOf A", "//", diag.MisplacedDirective},
		{function, "name", "//", diag.BadArgument},
		{function, "name a b", "b", diag.BadArgument},
		{function, `name ""`, `"`, diag.BadArgument},
		{function, "name ünï", "ü", diag.BadArgument},
		{function, "timeout -1s", "-", diag.BadArgument},
		{function, "scope a // why", "// why", diag.BadArgument},
		{function, "scope a //tool:approval", "//tool:approval", diag.BadArgument},
		{function, "nolint compile", "compile", diag.BadArgument},
		{field, "inject x F", "F", diag.BadArgument},
		{field, "enum x, y, z", "x", diag.BadArgument},
		{function, "scope x,y", "x", diag.BadArgument},
		{field, `enum "x"y`, `"`, diag.BadArgument},
		{field, "minimum 0x10", "0x", diag.BadArgument},
		{field, "minimum 1e999", "1e", diag.BadArgument},
		{field, "maxItems 1.5", "1.5", diag.BadArgument},
		{field, "maxItems 99999999999", "9", diag.BadArgument},
		{field, "multipleOf -2", "-", diag.BadArgument},
		{field, "pattern a(", "a(", diag.BadArgument},
		{directive.OnPackage, "output x_test.go", "x_", diag.BadArgument},
		{directive.OnPackage, "output _x.go", "_x", diag.BadArgument},
		{directive.OnPackage, "constructor new", "new", diag.BadArgument},
	} {
		line := directive.Prefix + c.line
		set, findings := parse(t, c.site, line)
		assert.Empty(t, set, line)
		require.Len(t, findings, 1, line)
		assert.Equal(t, c.rule, findings[0].Rule, line)
		assert.Equal(t, strings.Index(line, c.at)+1, findings[0].Pos.Column, line)
		assert.NotEmpty(t, findings[0].Hint, line)
	}
}

func TestRepeats(t *testing.T) {
	set, findings := parse(t, directive.OnField, "//tool:minimum 1\n//tool:example 1\n//tool:example 2\n//tool:minimum 2")
	assert.Len(t, set.Only(directive.Example), 2)
	assert.Equal(t, "1", set.Get(directive.Of(keyword.Minimum)).Text())
	require.Len(t, findings, 1)
	assert.Equal(t, diag.RepeatedDirective, findings[0].Rule)
	assert.Equal(t, 4, findings[0].Pos.Line)
}

func TestOverReplacesByName(t *testing.T) {
	own, _ := parse(t, directive.OnField, "//tool:maxLength 1e1\n//tool:example a")
	base, _ := parse(t, directive.OnType, "//tool:maxLength 2\n//tool:minLength 1\n//tool:example b\n//tool:example c")
	merged := own.Over(base)
	assert.Equal(t, 10, merged.Get(directive.Of(keyword.MaxLength)).Count())
	assert.Equal(t, 1, merged.Get(directive.Of(keyword.MinLength)).Count())
	assert.Len(t, merged.Only(directive.Example), 1)
	assert.Len(t, merged.Without(directive.Example), 2)
	assert.Len(t, own, 2, "the receiver is left alone")
}

func TestDescriptionJoinsLines(t *testing.T) {
	set, _ := parse(t, directive.OnType, "//tool:description One.\n//tool:description\n//tool:description Two.")
	text, explicit := set.Description()
	assert.True(t, explicit)
	assert.Equal(t, "One.\n\nTwo.", text)
	_, explicit = directive.Set{}.Description()
	assert.False(t, explicit)
}
