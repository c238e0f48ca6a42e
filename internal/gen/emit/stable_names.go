package emit

import (
	"crypto/sha256"
	"encoding/hex"
	"go/types"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/naming"
)

// A name depends only on what it names, and never on who uses it or on what else is in the file. So a new tool renames nothing.

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "_" + hex.EncodeToString(sum[:3])
}

// contentName names a value that any tool may share, by its first few words and a digest of all its text.
func contentName(text string, words ...string) string {
	const mostWords, mostLetters = 4, 32
	words = naming.Words(strings.Join(words, "_"))
	name := []rune(lowerCamel(strings.Join(words[:min(len(words), mostWords)], "_")))
	return string(name[:min(len(name), mostLetters)]) + digest(text)
}

// typeLabel returns what follows the verb in the name of a type's function:
// Order, _order for an unexported type, and Order_shop for one of package shop.
func (e *emitter) typeLabel(t types.Type, name, variant string) (label string) {
	declared, ok := t.(interface {
		Obj() *types.TypeName
		TypeArgs() *types.TypeList
	})
	switch {
	case !ok || declared.Obj().Pkg() == nil || declared.TypeArgs().Len() > 0:
		return name + digest(model.TypeFrom(t, e.pkg.Types)+variant)
	case declared.Obj().Pkg().Path() != e.pkg.Types.Path():
		label = declared.Obj().Name() + "_" + declared.Obj().Pkg().Name()
	case declared.Obj().Exported():
		label = declared.Obj().Name()
	default:
		label = "_" + declared.Obj().Name()
	}
	if variant != "" {
		label += digest(variant)
	}
	return label
}

func (e *emitter) defLabel(def *model.Def) string {
	if def.Go == nil {
		return e.argTypes[def]
	}
	return e.typeLabel(def.Go, def.Name, def.Variant)
}
