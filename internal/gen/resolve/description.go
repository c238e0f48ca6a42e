package resolve

import (
	"errors"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/load"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// description returns what a declaration's directives say in place of its doc comment, and whether they do.
func (r *dependencies) description(use *model.ConstantUse, set directive.Set) (text string, explicit bool) {
	d := set.Get(directive.DescriptionFile)
	if d == nil {
		return set.Description()
	}
	const byteOrderMark = "\ufeff"
	refuse := func(why, hint string) (string, bool) {
		r.report.Addf(d.Words[0].Pos, diag.BadArgument, "the description file %s %s", d.Text(), why).Hintf("%s", hint)
		return d.Text(), true
	}
	content, err := os.ReadFile(filepath.Join(filepath.Dir(r.origins[d].file.Path), filepath.FromSlash(d.Text())))
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return refuse("cannot be read: "+pathErr.Err.Error(), "give its path from the folder of this Go file")
	}
	// The output must not depend on how git checked the file out.
	text = strings.TrimRight(strings.ReplaceAll(strings.TrimPrefix(string(content), byteOrderMark), "\r\n", "\n"), "\n")
	switch {
	case !utf8.ValidString(text) || strings.ContainsRune(text, 0):
		return refuse("is not UTF-8 text", "save it as UTF-8")
	case strings.TrimSpace(text) == "":
		return refuse("is empty", "write the description in it")
	}
	r.findTemplateAction(use, text, d)
	return r.expandProse(use, text, d.Words[0].Pos, r.origins[d]), true
}

// comment returns the comment of a type, field or constant as a description, with jsonName in place of its Go name.
func (r *dependencies) comment(use *model.ConstantUse, object types.Object, jsonName string) string {
	decl := r.Decl(object)
	if decl == nil {
		return ""
	}
	return r.expandProse(use, directive.Rename(commentOf(decl), object.Name(), jsonName), r.position(decl.Pos), origin{object.Pkg(), decl.File})
}

func commentOf(decl *load.Decl) string {
	if decl == nil {
		return ""
	}
	if text := directive.Prose(decl.Doc); text != "" {
		return text
	}
	return directive.Prose(decl.Trailing)
}
