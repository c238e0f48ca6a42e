package directive

import (
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/rt/suggest"
)

// nearMiss matches the opening of a comment, the gap after it, a prefix, what stands for the colon, and a word.
var nearMiss = regexp.MustCompile(`^(?://+|/\*+)([ \t\x{a0}]*)[@+]?(\pL+)([ \t]*[:：;]+[ \t]*|[ ._-])(\pL*)`)

// meant returns the directive that a comment was meant to be, and how many of its bytes spell that.
// It must leave prose alone, so the further a comment is from the right spelling, the more
// the rest of it has to look like arguments: "// tool: name of the hammer" is not a directive.
func meant(comment string) (name string, length int, ok bool) {
	m := nearMiss.FindStringSubmatch(comment)
	if m == nil {
		return "", 0, false
	}
	prefix, separator, word := m[2], m[3], m[4]
	if lower := strings.ToLower(prefix); lower != "toolgen" && suggest.Distance(lower, "tool") > 1 {
		return "", 0, false
	}
	i := slices.IndexFunc(Table, func(spec Spec) bool { return strings.EqualFold(spec.Name.text, word) })
	if i >= 0 {
		word = Table[i].Name.text
	}
	var (
		rest    = strings.TrimSuffix(comment[len(m[0]):], "*/")
		known   = i >= 0
		flush   = m[1] == ""
		tight   = !strings.ContainsAny(separator, " \t")
		reads   = known && (word != strings.ToLower(word) || wellFormed(Prefix+word+rest))
		telling = reads && Table[i].Args.split == intoWords // Any prose reads as TEXT.
	)
	switch {
	case strings.HasPrefix(comment, Prefix):
		ok = true
	case !strings.ContainsAny(separator, ":：;"):
		ok = prefix == "tool" && flush && telling
	case prefix == "tool" && tight:
		ok = word != "" && (len(strings.Fields(rest)) < 3 || suggest.Nearest(word, names()) != nil)
	case prefix == "tool":
		ok = reads
	case tight:
		ok = known && flush || reads
	default:
		ok = flush && telling
	}
	return word, len(m[0]), ok
}

// wellFormed reports whether a line is a directive that would be right on some declaration.
func wellFormed(line string) bool {
	if parsed, ok := ast.ParseDirective(1, line); !ok || parsed.Tool != "tool" {
		return false
	}
	return slices.ContainsFunc([]Site{OnFunction, OnField | OnType | OnInterface | OnPackage}, func(site Site) bool {
		p := parser{fset: token.NewFileSet(), site: site, report: new(diag.List)}
		p.comment(&ast.Comment{Slash: 1, Text: line})
		return len(p.set) > 0
	})
}

func reportNearMiss(pos token.Position, comment string, report *diag.List) bool {
	name, length, ok := meant(comment)
	if !ok {
		return false
	}
	if near := suggest.Nearest(name, names()); near != nil {
		name = near[0]
	}
	f := report.Addf(pos, diag.MalformedDirective, "%q is not a directive, and would be ignored", comment[:length]).
		Hintf("write %s%s, with no spaces", Prefix, name)
	if strings.HasPrefix(comment, "//") && slices.Contains(names(), name) {
		f.Fix = &diag.Fix{Length: length, Text: Prefix + name}
	}
	return true
}

var (
	afterText    = regexp.MustCompile(`\s//(tool:.*)`)
	insideBlock  = regexp.MustCompile(`(?m)^[ \t*]*(?://)?(tool:.*?)(?:\*/)?$`)
	disabledCode = regexp.MustCompile(`(?m)^\s*(func|type) `)
)

// buried reports a directive that is inside a declaration's block comment, or behind the text of its trailing one.
// Elsewhere, such words are more likely to be an example, or code that is commented out.
func (p *parser) buried(comment *ast.Comment) {
	var pattern *regexp.Regexp
	switch {
	case p.site&described == 0:
		return
	case strings.HasPrefix(comment.Text, "/*") && !disabledCode.MatchString(comment.Text):
		pattern = insideBlock
	case p.trailing:
		pattern = afterText
	default:
		return
	}
	for _, m := range pattern.FindAllStringSubmatchIndex(comment.Text, -1) {
		if line := "//" + strings.TrimSpace(comment.Text[m[2]:m[3]]); wellFormed(line) {
			p.report.Addf(p.fset.Position(comment.Slash+token.Pos(m[2])), diag.MalformedDirective, "%s is inside another comment, and would be ignored", line).
				Hintf("put it on a // line of its own, above the declaration")
		}
	}
}

// Attempted reports whether a comment is, or was meant to be, the directive of that name.
// It keeps one mistake from being reported twice.
func Attempted(comment string, name Name) bool {
	word, _, ok := meant(comment)
	return ok && slices.Contains(suggest.Nearest(word, names()), name.text)
}
