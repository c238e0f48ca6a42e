package shape

import (
	"go/ast"
	"go/parser"
	"go/token"
	"math/rand/v2"
	"regexp"
	"strings"
)

// Sources returns a file for each tool of the batch, by the tool's name, and under "" the file of the package clause.
// The tools return nothing, so only their arguments can differ.
func (b *Batch) Sources() (map[string]string, error) {
	text := b.Files["tools/tools.go"]
	file, err := parser.ParseFile(token.NewFileSet(), "", text, 0)
	if err != nil {
		return nil, err
	}
	offset := func(pos token.Pos) int { return int(pos - file.FileStart) }
	start := strings.Index(text, anchor) + len(anchor)
	head := text[strings.Index(text, "package tools"):start]
	sources := map[string]string{"": text[:start]}
	for _, decl := range file.Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok && fn.Recv == nil {
			sources[strings.ToLower(fn.Name.Name)] = head + text[start:offset(fn.Type.Params.End())] + " {}\n"
			start = offset(fn.End())
		}
	}
	return sources, nil
}

// change replaces one match of a pattern with one of some templates.
type change struct {
	pattern   *regexp.Regexp
	templates []string
}

func replace(pattern string, templates ...string) change {
	return change{regexp.MustCompile(pattern), templates}
}

const (
	// typeStart and typeEnd find a type's name in a declaration, and not in a comment or a tag.
	typeStart = `(?m)^([^/\n` + "`" + `]*[ *\[\]])`
	typeEnd   = `([ ,)\]]|$)`
)

func retype(from string, to ...string) change {
	for i := range to {
		to[i] = "${1}" + to[i] + "${2}"
	}
	return replace(typeStart+"(?:"+from+")"+typeEnd, to...)
}

// changes leans towards those that leave the schema as it is, or widen it.
var changes = []change{
	retype(`u?int(?:8|16|32|64|ptr)?|rune`, "int64", "uint64", "int32", "uint8", "float64", "float32", "json.Number", "any", "fixture.Celsius"),
	retype(`float(?:32|64)|json\.Number`, "float32", "float64", "json.Number", "any"),
	retype(`string`, "fixture.Pair", "fixture.Folded", "fixture.Token", "netip.Addr", "[]byte", "any", "fixture.Blob"),
	retype(`any|json\.RawMessage|fixture\.Blob`, "any", "json.RawMessage", "fixture.Blob", "netip.Addr"),
	retype(`fixture\.(?:Pair|Folded|Length|Token)|netip\.Addr|big\.Int|time\.Time|url\.URL`, "string", "fixture.Pair", "netip.Addr", "big.Int"),
	replace(`(?m)^(//tool:format date(?:-time)?\n(?://.*\n)*[^/\n]*)\bstring\b`, "${1}time.Time"),
	replace(`(?m)^(\w+ )[^{\n]+?( `+"`"+`.*)$`, "${1}any${2}", "${1}json.RawMessage${2}", "${1}map[string]any${2}"),
	replace(`(?m)^func T\d+\(ctx context.Context, a \*?(S\d+)\) \{\}$`, "$0\n\nfunc ($1) Validate() error { return context.Canceled }"),
	replace(`(?m)^//tool:(?:m|ex|un|pa|fo|en|ty|nu|op|re|de|om|di).*\n`, ""),
	replace(`(?m)^(//tool:(?:m|excl)\w+) .*`, "$1 1", "$1 2", "$1 50"),
	replace(`(?m)^F\d+ `, "//tool:required\n$0", "//tool:optional\n$0", "//tool:nullable\n$0", "//tool:omit\n$0", "$0*", "$0[]"),
	replace(`,(?:omitempty|omitzero|string)`, ""),
	replace(`json:"p`, `json:"q`),
	replace(`(?m)^const .*\n`, ""),
	replace(`(?m)^(//tool:oneOf.*) \w+$`, "$1"),
}

// Change makes one random change to a tool's file from Sources. The result may not compile, or may be a mistake.
func Change(r *rand.Rand, source string) string {
	start := strings.Index(source, anchor) + len(anchor)
	head, body := source[:start], source[start:]
	for range 100 {
		c := pick(r, changes...)
		if matches := c.pattern.FindAllStringSubmatchIndex(body, -1); matches != nil {
			m := pick(r, matches...)
			return head + body[:m[0]] + string(c.pattern.ExpandString(nil, pick(r, c.templates...), body, m)) + body[m[1]:]
		}
	}
	return source
}
