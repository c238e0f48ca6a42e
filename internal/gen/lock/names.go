package lock

import (
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/internal/rt/schemas"
)

// A name from outside the tool's own package has its import path, since two packages may share a name.

func objectName(object types.Object, home *types.Package) string {
	if object.Pkg().Path() == home.Path() {
		return object.Name()
	}
	return object.Pkg().Path() + "." + object.Name()
}

func typeName(t types.Type, home *types.Package) string {
	// Go 1.27 made json.RawMessage an alias, and a lock file must not depend on the toolchain.
	return strings.ReplaceAll(types.TypeString(types.Unalias(t), types.RelativeTo(home)), "encoding/json/jsontext.Value", "encoding/json.RawMessage")
}

// word matches each name in a text such as "(Set[example.com/ids.ID]).UnmarshalJSON".
var word = regexp.MustCompile(`[^()\[\],* ]+`)

// Renames tells a function or type that was renamed from one that was replaced by another.
type Renames struct {
	inBase map[string]bool // with import paths
}

// RenamesSince returns the Renames since a lock file was written. Home gives the import path of an entry's package.
func RenamesSince(base []Entry, home func(entry string) string) Renames {
	r := Renames{inBase: map[string]bool{}}
	for _, e := range base {
		r.add(e.Preview, home(e.Name))
		for _, schema := range []string{e.InputSchema, e.OutputSchema} {
			root, _ := jsontree.Parse(schema) // There may be none.
			schemas.Walk(root, func(s *jsontree.Value) { r.collect(s, home(e.Name)) })
		}
	}
	return r
}

func (r Renames) collect(s *jsontree.Value, home string) {
	names := slices.Concat(s.GetItems(Decoder), s.GetItems(Encoder), s.GetItems(Validate), s.GetItems(EnumFrom), s.GetItems(ApprovalWhen))
	for _, injection := range s.GetItems(Inject) {
		names = append(names, injection.Items[1])
	}
	for _, name := range names {
		r.add(name.Text, home)
	}
}

func (r Renames) add(name, home string) {
	for _, w := range word.FindAllString(name, -1) {
		if !strings.Contains(w, ".") {
			w = home + "." + w
		}
		r.inBase[w] = true
	}
}

// Same reports whether two names in the entry of a tool of package home are one declaration, before and after.
// They are if its package no longer declares the old name, or only as an alias, and the new name is new.
func (r Renames) Same(home *types.Package, before, after string) bool {
	return word.ReplaceAllString(before, "_") == word.ReplaceAllString(after, "_") &&
		slices.EqualFunc(word.FindAllString(before, -1), word.FindAllString(after, -1), func(before, after string) bool {
			return before == after || r.renamed(home, before, after)
		})
}

func (r Renames) renamed(home *types.Package, before, after string) bool {
	oldPackage, oldName := lookup(home, before)
	newPackage, newName := lookup(home, after)
	if oldPackage == nil || newPackage == nil || newPackage.Scope().Lookup(newName) == nil {
		return false
	}
	old, successor := oldPackage.Scope().Lookup(oldName), newPackage.Scope().Lookup(newName)
	if alias, ok := old.(*types.TypeName); ok && alias.IsAlias() {
		named, ok := types.Unalias(alias.Type()).(*types.Named)
		return ok && named.Obj() == successor
	}
	return Gone(home, before) && oldPackage == newPackage && !r.inBase[newPackage.Path()+"."+newName]
}

// Gone reports whether a name in the entry of a tool of package home is known to be no longer declared.
func Gone(home *types.Package, name string) bool {
	return slices.ContainsFunc(word.FindAllString(name, -1), func(qualified string) bool {
		pkg, name := lookup(home, qualified)
		// Of a package that is not complete, only some declarations are known.
		return pkg != nil && pkg.Complete() && pkg.Scope().Lookup(name) == nil && types.Universe.Lookup(name) == nil &&
			token.IsIdentifier(name)
	})
}

// lookup splits a name, and finds its package among those that home imports, directly or not.
func lookup(home *types.Package, qualified string) (pkg *types.Package, name string) {
	dot := strings.LastIndex(qualified, ".")
	if dot < 0 {
		return home, qualified
	}
	queue, seen := []*types.Package{home}, map[*types.Package]bool{}
	for i := 0; i < len(queue); i++ {
		if queue[i].Path() == qualified[:dot] {
			return queue[i], qualified[dot+1:]
		}
		if !seen[queue[i]] {
			seen[queue[i]] = true
			queue = append(queue, queue[i].Imports()...)
		}
	}
	return nil, ""
}
