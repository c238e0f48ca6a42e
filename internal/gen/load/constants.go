package load

import (
	"bytes"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// fileScope is a [directive.ConstantScope].
type fileScope struct {
	*Program
	pkg  *types.Package
	file *File
}

// Scope returns the constants that the comments in a file of pkg can name.
func (p *Program) Scope(pkg *types.Package, file *File) directive.ConstantScope {
	return fileScope{p, pkg, file}
}

func (s fileScope) Expands() bool {
	path := s.pkg.Path()
	if _, known := s.expands[path]; !known {
		s.expands[path] = slices.ContainsFunc(s.goFiles(path, s.file), s.hasConstantsDirective)
	}
	return s.expands[path]
}

// goFiles returns the paths of the files of a package. An analysis driver does not list them, so they are those beside one.
func (p *Program) goFiles(pkgPath string, one *File) []string {
	if u := p.units[pkgPath]; u != nil {
		return u.meta.GoFiles
	}
	var paths []string
	entries, _ := os.ReadDir(filepath.Dir(one.Path)) // The driver's own files need not be on disk.
	for _, entry := range entries {
		paths = append(paths, filepath.Join(filepath.Dir(one.Path), entry.Name()))
	}
	return append(sourceFiles(paths), one.Path)
}

func (p *Program) hasConstantsDirective(path string) bool {
	spelt := directive.Prefix + directive.Constants.String()
	if p.sources[path] == nil {
		if content, err := os.ReadFile(path); err == nil && !bytes.Contains(content, []byte(spelt)) {
			return false
		}
	}
	file := p.read(path).file
	return file != nil && file.AST.Doc != nil &&
		slices.ContainsFunc(file.AST.Doc.List, func(c *ast.Comment) bool { return strings.TrimSpace(c.Text) == spelt })
}

func (s fileScope) Constant(name string) *directive.Constant {
	pkg := s.pkg
	if u := s.units[pkg.Path()]; u != nil && !u.target && !token.IsExported(name) && !strings.Contains(name, ".") {
		pkg = s.check(u) // Export data lacks unexported constants.
	}
	object, ok := s.Lookup(pkg, s.file, name).(*types.Const)
	if !ok || object.Pkg() == nil || object.Pkg().Path() != pkg.Path() && !object.Exported() {
		return nil
	}
	c := &directive.Constant{Const: object}
	switch value := object.Val(); value.Kind() {
	case constant.String:
		c.Text, c.IsString = constant.StringVal(value), true
	case constant.Bool, constant.Int:
		c.Text = value.ExactString()
		if n, exact := asDuration(object); exact {
			c.Text, c.IsString = n.String(), true
		}
	case constant.Float:
		c.Text = floatText(object)
	case constant.Unknown:
		c.Fault, c.Hint = "does not compile", "it must compile without the generated file"
	default:
		c.Fault, c.Hint = "is a complex number", "name a string, a real number, a duration or a bool"
	}
	switch {
	case !utf8.ValidString(c.Text):
		c.Fault, c.Hint = "is not valid UTF-8", "name one that is"
	case strings.HasSuffix(c.Text, "Inf") && !c.IsString:
		c.Fault, c.Hint = "is too large for a float64", "name a smaller one"
	case s.ConstantDiffersByPlatform(object):
		c.Fault, c.Hint = "differs by platform, and so would the output", "name one whose value does not come from a file for one platform, or from the size of a type"
	}
	return c
}

func asDuration(c *types.Const) (time.Duration, bool) {
	if types.Unalias(c.Type()).String() != "time.Duration" {
		return 0, false
	}
	n, exact := constant.Int64Val(c.Val())
	return time.Duration(n), exact
}

// floatText writes a whole number such as 1e6 in plain digits, so that it can be a count.
func floatText(c *types.Const) string {
	if n, exact := constant.Int64Val(constant.ToInt(c.Val())); exact && c.Type().Underlying() != types.Typ[types.Float32] {
		return constant.MakeInt64(n).ExactString()
	}
	return model.ShortestFloat(c)
}
