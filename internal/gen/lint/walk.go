package lint

import (
	"fmt"
	"go/token"
	"slices"

	"github.com/toolgen/toolgen/internal/gen/model"
)

// site is one use of a type, and how a tool reaches it.
type site struct {
	tool  *model.Tool
	field *model.Field // the nearest property above; nil at the root
	value *model.Type  // as it is encoded

	injection *model.Injection // in place of field, for a value that the model does not send
}

// String names the site for a message.
func (s site) String() string {
	if s.injection != nil {
		return fmt.Sprintf("the injected %s of %s", s.injection.Name, s.tool.Name)
	}
	if s.field == nil {
		return s.tool.Name
	}
	return fmt.Sprintf("the property %q of %s", s.field.Name, s.tool.Name)
}

// pos is the place of the nearest property, or else of the tool.
func (s site) pos() token.Position {
	if s.injection != nil {
		return s.injection.Pos
	}
	if s.field == nil {
		return s.tool.Pos
	}
	return s.field.Pos
}

// editable reports whether the site is in the user's own code.
func (s site) editable() bool { return s.field == nil || s.field.Own }

func arguments(t *model.Tool) *model.Type { return t.Args }

func result(t *model.Tool) *model.Type { return t.Result }

// walk visits the types beneath one root of each tool, and turns back wherever the rule is silenced.
// So a shared type is still visited if any way to it is free of nolint.
func (p *pass) walk(root func(*model.Tool) *model.Type, visit func(site)) {
	seen := map[*model.Def]bool{}
	var descend func(s site, t *model.Type)
	descend = func(s site, t *model.Type) {
		if t == nil || p.skips(t) {
			return
		}
		s.value = t.EncodedAs()
		visit(s)
		descend(s, s.value.Key)
		descend(s, s.value.Elem)
		def := s.value.Def
		if def == nil || seen[def] {
			return
		}
		seen[def] = true
		for _, field := range def.Fields {
			if !p.silenced(field.Nolint) {
				descend(site{tool: s.tool, field: field}, field.Type)
			}
		}
		for _, variant := range def.Variants {
			descend(s, variant.Type)
		}
		descend(s, def.Body)
	}
	for _, tool := range append(p.tools(), p.schemas()...) {
		descend(site{tool: tool}, root(tool))
	}
}

// schemas returns the //tool:schema types that have not silenced the rule, each as a tool that takes it:
// a model writes structured output as it does arguments.
func (p *pass) schemas() (tools []*model.Tool) {
	for _, s := range p.pkg.Schemas {
		if s.Name != "" && !p.silenced(s.Nolint) {
			tools = append(tools, &model.Tool{Definition: s.Definition, Pos: s.Pos, Args: s.Decoded, Guarded: s.Guarded})
		}
	}
	return tools
}

// skips reports whether a type silences the rule, or is a mistake that has been reported.
func (p *pass) skips(t *model.Type) bool {
	t = t.EncodedAs()
	return t.Kind == model.Invalid || p.silenced(t.Nolint) || t.Def != nil && p.silenced(t.Def.Nolint)
}

// properties visits the properties of the arguments that the user can edit, at every depth.
func (p *pass) properties(visit func(site)) {
	p.walk(arguments, func(s site) {
		if s.field != nil && s.field.Own && s.field.Type.EncodedAs() == s.value {
			visit(s)
		}
	})
}

// parameters returns a tool's top-level properties, less those that silence the rule.
func (p *pass) parameters(t *model.Tool) []*model.Field {
	if p.skips(t.Args) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(t.Args.Def.Fields), func(f *model.Field) bool { return p.silenced(f.Nolint) || p.skips(f.Type) })
}
