package tags

import (
	"go/token"
	"go/types"
	"strconv"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
)

func fieldTypes() []*model.Type {
	basic := func(kind model.Kind, goKind types.BasicKind) *model.Type {
		return &model.Type{Kind: kind, Go: types.Typ[goKind]}
	}
	text, whole := basic(model.String, types.String), basic(model.Int, types.Int8)
	list := &model.Type{Kind: model.Slice, Go: types.NewSlice(text.Go), Elem: text}
	return []*model.Type{
		text, whole, list, basic(model.Float, types.Float64), basic(model.Bool, types.Bool),
		{Kind: model.Pointer, Go: types.NewPointer(text.Go), Elem: text},
		{Kind: model.Array, Go: types.NewArray(whole.Go, 2), Elem: whole, Len: 2},
		{Kind: model.Map, Go: types.NewMap(text.Go, list.Go), Key: text, Elem: list},
	}
}

// Whatever the rules are, each keyword that they become could have been written as a directive.
func FuzzRules(f *testing.F) {
	for _, rule := range Rules() {
		f.Add(rule)
		f.Add(rule + "=2")
	}
	for _, rules := range []string{
		"omitempty,dive,keys,alpha,endkeys,max=0x3,dive,oneof='a b' c", "dive,keys", "endkeys,,|,=", "min=NaN,max=-Inf,gt=1e400,eq=-0",
		"excludesall=^]\\-0x2C\x00,lowercase", "containsany=+0x2C-,startswith=(,endswith=$", "len=0|eq=a|numeric", "min=" + strconv.Itoa(1<<30) + "0",
		"startswith=\xff", "eq=\xff",
	} {
		f.Add(rules)
	}
	f.Fuzz(func(t *testing.T, rules string) {
		chain := Parse("validate:"+strconv.Quote(rules), "validate")
		for _, field := range fieldTypes() {
			chain.Enters(field.Go)
			translation := chain.Translate(&field, nil, token.Position{})
			for _, u := range translation.Unenforced {
				assert.NotEmpty(t, u.Rule)
				assert.NotEmpty(t, u.Why)
			}
			for _, value := range translation.Values {
				var report diag.List
				directive.CheckTagged(value.Keywords, &report)
				assert.Empty(t, report.Sorted(), "on %s", field.Go)
				for _, text := range value.Keywords.Get(directive.Enum).Texts() {
					assert.True(t, utf8.ValidString(text))
				}
			}
		}
	})
}

// Whatever the other tags hold, each mistake has a hint, and no enum is left to mean the type's constants.
func FuzzDescribed(f *testing.F) {
	for _, tag := range []string{
		`description:"a" enum:"a, b" default:"[a,b]" url:"-,omitempty"`, `enum:"[null]"`, `enum:"[]" const:"1" example:"\""`,
		`minimum:"x" pattern:"(" uniqueItems:"1" required:"no"`, `default:"null" nullable:"true" hidden:"true"`, `enum:`,
	} {
		f.Add(tag)
	}
	all := Set{directive.DescriptionTag, directive.URLTag}
	f.Fuzz(func(t *testing.T, tag string) {
		all.JSON(tag)
		for _, field := range fieldTypes() {
			var report diag.List
			if enum := all.Directives(tag, field.Go, token.Position{}, &report).Get(directive.Enum); enum != nil {
				assert.NotEmpty(t, enum.Words)
			}
			for _, finding := range report.Sorted() {
				assert.NotEmpty(t, finding.Hint)
			}
		}
	})
}
