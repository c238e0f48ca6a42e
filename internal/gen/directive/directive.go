// Package directive reads //tool: comments, and jsonschema tags, into checked facts with positions.
package directive

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/rt/suggest"
)

// Prefix starts every directive.
const Prefix = "//tool:"

// Word is one argument. The rest of a line counts as one word.
type Word struct {
	Text string
	Pos  token.Position

	Written  string    // what Text was before constants were put into it; empty if it had no braces
	Constant *Constant // the one that all of it names, if any
}

// Directive is one fact, whose arguments have the form that Table gives.
type Directive struct {
	Name    Name
	Pos     token.Position
	Words   []Word
	FromTag bool

	Constants []*Constant // those whose values are in its words
}

// Text returns the first argument, or "". A nil Directive has none.
func (d *Directive) Text() string {
	if d == nil || len(d.Words) == 0 {
		return ""
	}
	return d.Words[0].Text
}

// Texts returns the arguments. A nil Directive has none.
func (d *Directive) Texts() (texts []string) {
	if d != nil {
		for _, word := range d.Words {
			texts = append(texts, word.Text)
		}
	}
	return texts
}

// Count returns the argument of a directive that takes a count.
func (d *Directive) Count() int {
	n, _ := parseCount(d.Text())
	return n
}

// Set is the directives of one declaration, in source order.
type Set []*Directive

// Get returns the first directive of that name, or nil.
func (s Set) Get(name Name) *Directive {
	for _, d := range s {
		if d.Name == name {
			return d
		}
	}
	return nil
}

// Has reports whether the set holds a directive of that name.
func (s Set) Has(name Name) bool { return s.Get(name) != nil }

// Only returns the directives with one of the names.
func (s Set) Only(names ...Name) Set {
	return slices.DeleteFunc(slices.Clone(s), func(d *Directive) bool { return !slices.Contains(names, d.Name) })
}

// Without returns the directives with none of the names.
func (s Set) Without(names ...Name) Set {
	return slices.DeleteFunc(slices.Clone(s), func(d *Directive) bool { return slices.Contains(names, d.Name) })
}

// Over returns s, and those of base that s does not replace.
func (s Set) Over(base Set) Set {
	merged := slices.Clone(s)
	for _, d := range base {
		if !s.Has(d.Name) && !s.Has(rivals[d.Name]) {
			merged = append(merged, d)
		}
	}
	return merged
}

// Parse reads the directives in the comments of a declaration at site, and reports each mistake.
// The doc comment comes first, then any trailing one. A site of 0 is for comments that belong to no declaration.
func Parse(fset *token.FileSet, site Site, report *diag.List, groups ...*ast.CommentGroup) Set {
	return ParseIn(nil, fset, site, report, groups...)
}

// ParseIn is Parse for comments that may name the constants of a scope.
func ParseIn(scope ConstantScope, fset *token.FileSet, site Site, report *diag.List, groups ...*ast.CommentGroup) Set {
	p := parser{scope: scope, fset: fset, site: site, report: report}
	for i, group := range groups {
		if group == nil {
			continue
		}
		p.trailing = i > 0
		for _, comment := range group.List {
			p.comment(comment)
		}
	}
	return p.set
}

type parser struct {
	scope  ConstantScope // may be nil
	fset   *token.FileSet
	site   Site
	report *diag.List
	set    Set

	trailing bool // the comment follows its declaration
}

func (p *parser) comment(comment *ast.Comment) {
	parsed, ok := ast.ParseDirective(comment.Slash, comment.Text)
	if !ok || parsed.Tool != "tool" {
		if !reportNearMiss(p.fset.Position(comment.Slash), comment.Text, p.report) {
			p.buried(comment)
		}
		return
	}
	d := &Directive{Name: Name{text: parsed.Name}, Pos: p.fset.Position(parsed.Slash)}
	spec, elsewhere := lookup(parsed.Name, p.site)
	switch {
	case spec != nil:
		d.Name = spec.Name
		if p.split(d, spec, parsed) {
			p.add(d, spec)
		}
	case elsewhere == 0:
		p.unknown(d)
	case p.site == 0:
		p.report.Addf(d.Pos, diag.MisplacedDirective, "%s%s is not attached to a declaration that takes it", Prefix, d.Name).
			Hintf("put it directly above a %s, with no blank line between", orList(elsewhere))
	default:
		p.report.Addf(d.Pos, diag.MisplacedDirective, "%s%s is not allowed on this %s", Prefix, d.Name, p.site&^OnInterface).
			Hintf("move it to a %s%s", orList(elsewhere), forParameter(p.site, elsewhere))
	}
}

func forParameter(site, elsewhere Site) string {
	if site == OnFunction && elsewhere&OnType != 0 {
		return "; to constrain a parameter, give it a named type, or take a struct"
	}
	return ""
}

func orList(sites Site) string {
	return strings.Replace(strings.ReplaceAll(sites.String(), ", ", " or "), "interface type", "named interface type", 1)
}

func (p *parser) unknown(d *Directive) {
	f := p.report.Addf(d.Pos, diag.UnknownDirective, "unknown directive %s%s", Prefix, d.Name)
	near := suggest.Nearest(d.Name.text, names())
	if near == nil {
		f.Hintf("run `toolgen help directives` for the list")
		return
	}
	f.Hintf("did you mean %s%s?", Prefix, strings.Join(near, " or "+Prefix))
	f.Fix = &diag.Fix{Length: len(Prefix + d.Name.text), Text: Prefix + near[0]}
}

func (p *parser) split(d *Directive, spec *Spec, parsed ast.Directive) bool {
	add := func(text string, pos token.Pos) {
		d.Words = append(d.Words, Word{Text: text, Pos: p.fset.Position(pos)})
	}
	line := parsed.Args
	switch {
	case line == "":
	case spec.Args.split == intoWords:
		args, err := parsed.ParseArgs()
		if err != nil {
			p.report.Addf(p.fset.Position(parsed.ArgsPos), diag.BadArgument, "%s%s has a badly quoted argument", Prefix, d.Name).
				Hintf("quote a value as Go does, and put a space after it")
			return false
		}
		for _, arg := range args {
			add(arg.Arg, arg.Pos)
		}
		return spec.Args.most != many || p.checkList(d, func(i int) bool { return !strings.ContainsAny(line[args[i].Pos-parsed.ArgsPos:][:1], "\"`") })
	case spec.Args.split == firstWord && strings.ContainsFunc(line, unicode.IsSpace):
		end := strings.IndexFunc(line, unicode.IsSpace)
		rest := strings.TrimSpace(line[end:])
		add(line[:end], parsed.ArgsPos)
		add(rest, parsed.ArgsPos+token.Pos(len(line)-len(rest)))
	default:
		add(line, parsed.ArgsPos)
	}
	return true
}

// checkList refuses a comment after a list, and commas between its words, since either would become part of it.
func (p *parser) checkList(d *Directive, isBare func(i int) bool) bool {
	commas, last := 0, len(d.Words)-1
	for i, word := range d.Words {
		text, isComment := strings.CutPrefix(word.Text, "//")
		if text == "" && i < last {
			text = d.Words[i+1].Text
		}
		if first, _ := utf8.DecodeRuneInString(text); isComment && isBare(i) && unicode.IsLetter(first) {
			p.report.Addf(word.Pos, diag.BadArgument, "%s%s would take this comment for more of its arguments", Prefix, d.Name).
				Hintf("move the comment to a line of its own; if it is a value, quote it")
			return false
		}
		if i < last && isBare(i) && len(word.Text) > 1 && strings.HasSuffix(word.Text, ",") {
			commas++
		}
	}
	unspaced := last == 0 && isBare(0) && strings.Contains(strings.Trim(d.Text(), ","), ",")
	if commas > 0 && commas == last || unspaced {
		p.report.Addf(d.Words[0].Pos, diag.BadArgument, "%s%s would take the commas for part of its arguments", Prefix, d.Name).
			Hintf("separate them with spaces alone; if a comma is part of a value, quote it")
		return false
	}
	return true
}

// add checks a directive's arguments, and keeps it if they are right.
func (p *parser) add(d *Directive, spec *Spec) {
	spelt, rule := Prefix+d.Name.text, diag.BadArgument
	if d.FromTag {
		spelt, rule = "the tag's "+d.Name.text, diag.BadTag
	}
	switch args := spec.Args; {
	case len(d.Words) < args.least:
		p.report.Addf(d.Pos, rule, "%s lacks an argument", spelt).Hintf("write %s%s", Prefix, spec.Usage())
		return
	case len(d.Words) > args.most:
		p.report.Addf(d.Words[args.most].Pos, rule, "%s has the extra argument %q", spelt, d.Words[args.most].Text).
			Hintf("write %s%s, alone on its line", Prefix, spec.Usage())
		return
	}
	if !p.expandWords(d, spec) {
		return
	}
	valid := true
	for _, word := range d.Words {
		if word.Text == "" && d.Name != Enum && !d.FromTag && (word.Constant == nil || !slices.Contains(takesEmptyConstant, d.Name)) {
			p.report.Addf(word.Pos, rule, "%s has an empty argument", spelt).Hintf("write %s%s", Prefix, spec.Usage())
			valid = false
		} else if spec.Args.check != nil {
			if err := spec.Args.check(word.Text); err != nil {
				p.report.Addf(word.Pos, rule, "%s cannot take `%s`", spelt, word.Text).Hintf("%s", cmp.Or(p.hintAtConstant(word), err.Error()))
				valid = false
			}
		}
	}
	if other := p.set.Get(rivals[d.Name]); other != nil {
		p.report.Addf(d.Pos, diag.RepeatedDirective, "%s cannot go with %s%s", spelt, Prefix, other.Name).Hintf("keep one")
	} else if first := p.set.Get(d.Name); first != nil && !spec.Repeatable {
		p.report.Addf(d.Pos, diag.RepeatedDirective, "%s is given twice", spelt).Hintf("merge it with the one on line %d", first.Pos.Line)
	} else if valid {
		p.set = append(p.set, d)
	}
}
