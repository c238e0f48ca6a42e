// Package mention puts the names that a model knows in place of the Go names in descriptions.
package mention

import (
	"go/constant"
	"maps"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/naming"
)

// names maps Go names, such as "MaxCopies" and "Target.MaxCopies", to JSON names. One that maps to "" stays as it is.
type names map[string]string

// Rewrite changes each description that came from a comment. It may mention any tool of the package;
// a field's may mention its siblings, and a tool's or a struct's its own properties.
func Rewrite(pkg *model.Package) {
	r := rewriter{tools: toolNames(pkg.Tools), seen: map[*model.Def]bool{}}
	for goName, name := range maps.Clone(r.tools) {
		r.tools[pkg.Types.Name()+"."+goName] = name // A doc link may name its own package.
	}
	neighbours := toolNamesByReceiver(pkg.Tools)
	for _, t := range pkg.Tools {
		if t.Commented {
			text := replace(t.Documented, constantWords(t.ConstantUse), argumentNames(t), neighbours[t.Receiver], r.tools)
			t.Documented, t.Description = text, text+strings.TrimPrefix(t.Description, t.Documented)
		}
		r.use(t.Args, nil)
		r.use(t.Result, nil)
	}
	for _, s := range pkg.Schemas {
		if s.Commented {
			s.Description = replace(s.Description, constantWords(s.Decoded.ConstantUse), propertyNames(s.Decoded.Def), r.tools)
		}
		r.use(s.Decoded, nil)
	}
}

type rewriter struct {
	tools names
	seen  map[*model.Def]bool
}

func (r *rewriter) use(t *model.Type, siblings names) {
	if t == nil {
		return
	}
	t = t.EncodedAs()
	// An enum's value is meant as it is written, as is a constant's.
	values := constantWords(t.ConstantUse)
	for _, value := range t.Rules.Enum {
		values[value.Text] = ""
	}
	own := propertyNames(t.Def)
	if t.Commented {
		t.Description = replace(t.Description, values, siblings, own, r.tools)
	}
	t.Rules.Enum = slices.Clone(t.Rules.Enum) // Other uses of the type have other siblings.
	for i, value := range t.Rules.Enum {
		t.Rules.Enum[i].Comment = replace(value.Comment, values, siblings, r.tools)
	}
	r.use(t.Key, nil)
	r.use(t.Elem, nil)
	if t.Def == nil || r.seen[t.Def] {
		return
	}
	r.seen[t.Def] = true
	for _, f := range t.Def.Fields {
		r.use(f.Type, own)
	}
	for _, v := range t.Def.Variants {
		r.use(v.Type, nil)
	}
	r.use(t.Def.Body, nil)
}

// constantWords keeps the names that are in the values of constants as they are.
func constantWords(use model.ConstantUse) names {
	n := names{}
	for _, c := range use.Constants {
		if c.Val().Kind() == constant.String {
			for _, word := range candidate.FindAllString(constant.StringVal(c.Val()), -1) {
				n[strings.Trim(word, "[*]")] = ""
			}
		}
	}
	return n
}

func toolNames(tools []*model.Tool) names {
	n := names{}
	for _, t := range tools {
		name := t.Func.Name()
		if _, shared := n[name]; shared { // Methods of two types have it.
			n[name] = ""
		} else {
			n[name] = t.Name
		}
		if t.Receiver != nil {
			n[t.Receiver.Name.Name()+"."+name] = t.Name
		}
	}
	return n
}

func toolNamesByReceiver(tools []*model.Tool) map[*model.Receiver]names {
	groups := map[*model.Receiver][]*model.Tool{}
	for _, t := range tools {
		groups[t.Receiver] = append(groups[t.Receiver], t)
	}
	byReceiver := map[*model.Receiver]names{}
	for receiver, group := range groups {
		byReceiver[receiver] = toolNames(group)
	}
	return byReceiver
}

func propertyNames(def *model.Def) names {
	n := names{}
	if def == nil {
		return n
	}
	for _, f := range def.Fields {
		name := f.Selector[strings.LastIndex(f.Selector, ".")+1:]
		n[name], n[f.Selector], n[def.Name+"."+name] = f.Name, f.Name, f.Name
	}
	for _, f := range def.Fields {
		n[f.Name] = f.Name // It may be another field's Go name.
	}
	return n
}

func argumentNames(t *model.Tool) names {
	n := propertyNames(t.Args.Def)
	if t.Form == model.Plain {
		for param := range t.Func.Signature().Params().Variables() {
			if property := naming.Snake(param.Name()); n[property] == property {
				n[param.Name()] = property
			}
		}
	}
	return n
}
