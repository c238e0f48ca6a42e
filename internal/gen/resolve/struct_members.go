package resolve

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/load"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// member is a field of a struct, or of one that it embeds.
type member struct {
	*types.Var
	via        []*types.Var // the embedded fields on the way to it
	viaTags    []string     // and their tags
	index      []int
	tag        string
	decl       *load.Decl
	pos        token.Position // in the user's own code
	tagPos     token.Position
	directives directive.Set // with those of its tags
	overrides  []*override   // those that gave it some of them
	nolint     []diag.Rule   // of the embedded fields on the way to it, and their types

	name    string // its property's; empty if encoding/json would not see it
	tagged  bool   // a json tag gave the name
	options []string

	promotes      bool                 // it is an embedded struct, whose fields are members too
	secret        bool                 // by a directive on it, or on an embedded struct on the way to it
	typeInjection *directive.Directive // the inject directive of its type, if that fills it
	properties    []*model.Field       // what it has become: one, or those of a protobuf oneof
}

// memberKey identifies a member of a struct by its index.
func memberKey(index []int) string { return fmt.Sprint(index) }

// flatten returns every field that a struct has or promotes, in declaration order.
// Those that encoding/json would not see, or that are shadowed, have no name.
func (r *typeResolver) flatten(root *types.Struct) []*member {
	members := r.gather(root, nil, nil, []*types.Struct{root}, r.at)
	byName := map[string][]*member{}
	for _, m := range members {
		if m.name != "" {
			byName[m.name] = append(byName[m.name], m)
		}
	}
	for _, rivals := range byName {
		winner := r.dominant(rivals)
		for _, m := range rivals {
			if m != winner {
				m.name = ""
			}
			if m != winner && !m.directives.Has(directive.Inject) { // No other directive has an effect on a shadowed field.
				m.overrides = nil
			}
		}
	}
	for _, m := range members {
		m.markOverrides()
	}
	return members
}

func (r *typeResolver) gather(s *types.Struct, via []*types.Var, index []int, open []*types.Struct, near token.Position) (members []*member) {
	for i := range s.NumFields() {
		m := r.member(r.building[len(r.building)-1].Go, via, s.Field(i), s.Tag(i), near)
		m.index = append(slices.Clone(index), i)
		if def := r.building[len(r.building)-1]; r.members[def][memberKey(m.index)] == nil { // A oneof's wrapper is flattened later.
			r.members[def][memberKey(m.index)] = m
		}
		inner := embeddedStruct(m)
		if inner == nil {
			members = append(members, m)
			continue
		}
		r.refuseDirectives(m, m.directives.Without(directive.Nolint, directive.Secret), "its fields are promoted, so it is not a property",
			"put it on those fields, or give this one a name with a json tag")
		m.markOverrides()
		embedded := model.Pointee(m.Type())
		leave := r.enter(m.Name(), m.pos)
		r.frameworkType(embedded)
		leave()
		m.promotes, m.nolint = true, nolintOf(m.directives)
		m.secret = m.secret || r.ownDirectives(embedded).Has(directive.Secret)
		for _, l := range r.layers(embedded) {
			m.nolint = append(m.nolint, nolintOf(l.directives)...)
		}
		r.pin(types.Unalias(embedded))
		if !slices.ContainsFunc(open, func(outer *types.Struct) bool { return types.Identical(outer, inner) }) {
			for _, promoted := range r.gather(inner, append(slices.Clone(via), m.Var), m.index, append(open, inner), m.pos) {
				promoted.nolint = append(promoted.nolint, m.nolint...)
				promoted.secret = promoted.secret || m.secret
				promoted.viaTags = append([]string{m.tag}, promoted.viaTags...)
				members = append(members, promoted)
			}
		}
	}
	return members
}

// member reads a field that owner has, or promotes through via.
func (r *typeResolver) member(owner types.Type, via []*types.Var, field *types.Var, tag string, near token.Position) *member {
	m := &member{Var: field, via: via, tag: tag, decl: r.Decl(field), pos: near, tagPos: near}
	if m.decl != nil && r.IsOwn(field.Pkg()) {
		m.pos, m.tagPos = r.position(m.decl.Pos), r.position(cmp.Or(m.decl.TagPos, m.decl.Pos))
	}
	m.directives = r.directivesOf(field)
	jsonTag := r.tags.JSON(tag)
	isSeen := jsonTag != "-" && (field.Exported() || field.Embedded() && structBeneath(field.Type()) != nil)
	switch {
	case isSeen && !r.checkOnly: // The tags of a type that no tool takes are for another library.
		tagged := directive.ParseTag(tag, m.tagPos, r.report).Over(r.tags.Directives(tag, field.Type(), m.tagPos, r.report))
		if m.directives.Has(directive.Optional) {
			tagged = tagged.Without(directive.Required)
		}
		m.directives = m.directives.Over(tagged)
	case isSeen && (strings.Contains(tag, "jsonschema") || r.tags != nil):
		m.directives = m.directives.Without(directive.Default, directive.Example) // Without the tags, these cannot be judged.
	}
	r.applyOverrides(m, owner)
	m.secret = m.directives.Has(directive.Secret)
	if r.direction == arguments && !m.directives.Has(directive.Inject) && field.Name() != "_" && !r.checkOnly {
		m.typeInjection = r.typeInjection(field.Type())
	}
	if !isSeen {
		return m
	}
	words := strings.Split(jsonTag, ",")
	m.name, m.options = field.Name(), words[1:]
	if isValidName(words[0]) {
		m.name, m.tagged = words[0], true
	}
	return m
}

// isValidName is encoding/json's rule for the name in a tag.
func isValidName(name string) bool {
	return name != "" && !strings.ContainsFunc(name, func(c rune) bool {
		return !unicode.IsLetter(c) && !unicode.IsDigit(c) && !strings.ContainsRune("!#$%&()*+-./:;<=>?@[]^_{|}~ ", c)
	})
}

// embeddedStruct returns the struct whose fields m promotes, or nil.
func embeddedStruct(m *member) *types.Struct {
	if !m.Embedded() || m.name == "" || m.tagged {
		return nil
	}
	if m.isHidden() {
		m.name = "" // It would not have been a property, so it shadows none.
		return nil
	}
	return structBeneath(m.Type())
}

func (m *member) isHidden() bool {
	return m.directives.Has(directive.Omit) || m.directives.Has(directive.Inject) || m.typeInjection != nil
}

// dominant picks among fields of one name as encoding/json does: the shallowest, then the only tagged one, else none.
func (r *typeResolver) dominant(rivals []*member) *member {
	for i, m := range rivals {
		sibling := func(other *member) bool { return slices.Equal(other.via, m.via) }
		if j := slices.IndexFunc(rivals[:i], sibling); j >= 0 {
			r.report.Addf(m.pos, diag.DuplicateName, "the fields %s and %s are both the property %q", rivals[j].Name(), m.Name(), m.name).
				Hintf("give one another name in its json tag")
		}
	}
	depth := len(slices.MinFunc(rivals, func(a, b *member) int { return len(a.via) - len(b.via) }).via)
	best := slices.DeleteFunc(slices.Clone(rivals), func(m *member) bool { return len(m.via) > depth })
	if len(best) > 1 {
		best = slices.DeleteFunc(best, func(m *member) bool { return !m.tagged })
	}
	if len(best) > 1 && !slices.ContainsFunc(best, (*member).hasJSONTag) {
		return queryField(best)
	}
	if len(best) != 1 {
		return nil
	}
	return best[0]
}

func (m *member) hasJSONTag() bool {
	_, ok := reflect.StructTag(m.tag).Lookup("json")
	return ok
}

// queryField picks among fields with one name in their url tags. They do not cancel each other, since each sets
// the same query parameter. A hidden one comes first, or the model could set that parameter through another.
func queryField(rivals []*member) *member {
	for _, prefers := range []func(*member) bool{(*member).isHidden, func(m *member) bool { return len(m.directives) > 0 }} {
		if i := slices.IndexFunc(rivals, prefers); i >= 0 {
			return rivals[i]
		}
	}
	return rivals[len(rivals)-1]
}

// refuseDirectives reports directives that would have no effect on a field. Tags are left alone: other tools read them too.
func (r *typeResolver) refuseDirectives(m *member, set directive.Set, why, hint string) {
	for _, d := range set {
		if !d.FromTag {
			r.report.Addf(d.Pos, diag.MisplacedDirective, "//tool:%s has no effect on %s: %s", d.Name, m.Name(), why).Hintf("%s", hint)
		}
	}
}
