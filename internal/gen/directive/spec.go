package directive

import (
	"strings"

	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/rt/lists"
)

// Site is a set of the kinds of declaration that a directive is allowed on.
type Site uint8

// The sites. An interface type is at both OnType and OnInterface.
const (
	OnFunction Site = 1 << iota
	OnField
	OnType
	OnInterface
	OnPackage
	OnConstant
)

// String names the sites, as in "field, type".
func (s Site) String() string {
	var names []string
	for i, name := range []string{"function", "field", "type", "interface type", "package clause", "constant"} {
		if s&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return strings.Join(names, ", ")
}

// Name identifies a directive. Only the table makes one, so the compiler finds a misspelt name.
type Name struct {
	text    string
	keyword *keyword.Keyword
}

func (n Name) String() string { return n.text }

// Keyword returns the row that the directive was made from, or nil.
func (n Name) Keyword() *keyword.Keyword { return n.keyword }

// Of returns the directive for a keyword.
func Of(k *keyword.Keyword) Name { return Name{k.Name, k} }

// OfFamilies returns the directives for the keywords of the families.
func OfFamilies(families ...keyword.Family) []Name {
	return lists.Map(keyword.Of(families...), Of)
}

// Spec is one row of the table that drives parsing, help and the reference page.
type Spec struct {
	Name       Name
	Sites      Site
	Args       Args
	Repeatable bool
	Meaning    string
}

// Usage returns the directive as it is written, without its prefix.
func (s Spec) Usage() string { return strings.TrimSpace(s.Name.text + " " + s.Args.Usage) }

// Table lists every directive, as table.go declares them.
var Table []Spec

func once(name string, sites Site, args Args, meaning string) Name {
	Table = append(Table, Spec{Name{text: name}, sites, args, false, meaning})
	return Name{text: name}
}

func repeatable(name string, sites Site, args Args, meaning string) Name {
	Table = append(Table, Spec{Name{text: name}, sites, args, true, meaning})
	return Name{text: name}
}

func keywordRows() (names []Name) {
	for _, k := range keyword.Table {
		Table, names = append(Table, Spec{Of(k), valued, keywordArgs[k.Value], false, k.Meaning}), append(names, Of(k))
	}
	return names
}

func names() (all []string) {
	for _, spec := range Table {
		all = lists.AppendNew(all, spec.Name.text)
	}
	return all
}

// lookup returns the row for a name at a site. If there is none, it returns the sites that the name has.
func lookup(name string, site Site) (*Spec, Site) {
	var elsewhere Site
	for i, spec := range Table {
		if spec.Name.text != name {
			continue
		}
		if spec.Sites&site != 0 {
			return &Table[i], 0
		}
		elsewhere |= spec.Sites
	}
	return nil, elsewhere
}
