package resolve

import (
	"cmp"
	"go/constant"
	"go/types"
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/interpret"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/rt/decimal"
)

// isEncodedByName reports whether an enum makes an integer type be encoded as the names of its constants.
// It does with no values, or with values that are those names.
func (r *constraints) isEncodedByName(t types.Type, enum *directive.Directive) bool {
	if enum == nil || !isInteger(t) || declaredName(t) == nil {
		return false
	}
	return len(enum.Words) == 0 || listsNames(enum) && r.marshalerKind(t, r.direction, false) == model.Invalid
}

// listsNames reports whether an enum directive has values, and they are not numbers.
func listsNames(enum *directive.Directive) bool {
	_, numeric := decimal.Parse(enum.Text())
	return enum.Text() != "" && !numeric
}

// hasUnlistedNames reports an integer enum whose names come from its own methods, which cannot run here.
func (r *typeResolver) hasUnlistedNames(t types.Type, enum *directive.Directive) bool {
	// The methods of slog.Level are known to read the names of its constants.
	if r.checkOnly || !r.isEncodedByName(t, enum) || len(enum.Words) > 0 || isNamed(t, "log/slog", "Level") ||
		r.marshalerKind(t, arguments, false) == model.Invalid && r.marshalerKind(t, results, false) == model.Invalid {
		return false
	}
	if r.firstReport(enum.Pos, "names") {
		names := (&model.Rules{Enum: r.offered(r.constants(&model.Type{Kind: model.NamedInt, Go: t}))}).EnumTexts()
		f := r.report.Addf(enum.Pos, diag.BadArgument, "%s has marshal methods, so its names are known only when they run", r.spell(t)).
			Hintf("list the values as those methods spell them, such as //tool:enum %s", strings.Join(names, " "))
		if model.IsProtoEnum(t) {
			f.Hintf(protobufHint)
		}
	}
	return true
}

func (r *constraints) enum(t *model.Type, d *directive.Directive) (values []model.EnumValue) {
	var known []model.EnumValue
	if name := declaredName(types.Unalias(t.Go)); name != nil && (!r.IsStandard(name.Pkg()) || t.Kind == model.NamedInt || len(d.Words) == 0) {
		known = r.constants(t)
	}
	if len(d.Words) == 0 {
		values, t.Rules.Omitted = r.wholeEnum(t, d, r.offered(known)), r.omitted(known)
		r.warnOfUnexported(t, known)
	} else {
		values = r.listedEnum(t, d, known)
	}
	if t.Kind == model.NamedInt && r.direction == results {
		return firstNames(slices.Concat(r.offered(known), known)) // A result is held to no enum, so every constant keeps its name.
	}
	return values
}

func (r *constraints) listedEnum(t *model.Type, d *directive.Directive, known []model.EnumValue) (values []model.EnumValue) {
	r.distinct(d)
	for _, word := range d.Words {
		value := model.EnumValue{Text: word.Text}
		if i := slices.IndexFunc(known, func(v model.EnumValue) bool { return v.Text == word.Text }); i >= 0 {
			value = known[i]
		}
		if why := unfitValue(t, value, known); why != "" {
			r.report.Addf(word.Pos, diag.KeywordMisfit, "the enum value %q does not fit %s", word.Text, r.spell(t.Go)).Hintf("%s", why)
		}
		if n, ok := new(big.Rat).SetString(word.Text); t.Kind == model.Int && ok && n.IsInt() {
			value.Text = n.Num().String()
		}
		values = append(values, value)
	}
	return values
}

func (r *constraints) wholeEnum(t *model.Type, d *directive.Directive, values []model.EnumValue) []model.EnumValue {
	name := declaredName(types.Unalias(t.Go))
	if len(values) == 0 {
		if name != nil && slices.ContainsFunc(r.Constants(name), r.isOmitted) {
			r.report.Addf(d.Pos, diag.BadArgument, "//tool:omit leaves %s no constants to make an enum of", r.spell(t.Go)).
				Hintf("remove it from one of them, or list the values after //tool:enum")
		} else if name == nil || !slices.ContainsFunc(r.Constants(name), func(c *types.Const) bool { return c.Val().Kind() == constant.Unknown }) {
			r.report.Addf(d.Pos, diag.BadArgument, "%s has no constants to make an enum of", r.spell(t.Go)).
				Hintf("declare constants of that type in its package, or list the values after //tool:enum")
		}
		return nil
	}
	r.checkPlatformConstants(name)
	r.warnOfUntypedConstants(name)
	if t.Kind != model.NamedInt && r.direction == arguments { // Names are matched to their constants by the compiler.
		r.pinConstants(name)
	}
	for i, value := range values {
		if decl := r.Decl(value.Const); decl != nil && !decl.File.Platform {
			r.dependOn(decl.File, d.Pos, "")
			if t.Kind != model.NamedInt && r.LoadsDifferently(value.Const) {
				r.report.Addf(d.Pos, diag.PlatformFile, "the constant %s differs by platform, and so would the output", value.Const.Name()).
					Hintf("leave it out with //tool:omit, or list the values after //tool:enum")
			}
		}
		if j := slices.IndexFunc(values[:i], func(v model.EnumValue) bool { return v.Text == value.Text }); j >= 0 {
			r.report.Addf(d.Pos, diag.DuplicateName, "the constants %s and %s are both %q", values[j].Const.Name(), value.Const.Name(), value.Text).
				Hintf("rename one")
		}
		if why := unfitValue(t, value, values); why != "" {
			r.report.Addf(d.Pos, diag.KeywordMisfit, "the constant %s cannot be an enum value", value.Const.Name()).Hintf("%s", why)
		}
	}
	return values
}

// unfitValue returns why t cannot hold an enum value, or "".
func unfitValue(t *model.Type, value model.EnumValue, known []model.EnumValue) string {
	switch {
	case t.Kind == model.NamedInt && value.Const == nil:
		return "write integers, or names of its constants: " + cmp.Or(strings.Join((&model.Rules{Enum: known}).EnumTexts(), " "), "it has none")
	case !utf8.ValidString(value.Text):
		return "it must be valid UTF-8"
	case t.Kind == model.NamedInt:
		return ""
	}
	if _, numeric := decimal.Parse(value.Text); !numeric && !t.Is("string") {
		return "write a number"
	}
	bare := *t
	bare.Rules = model.Rules{}
	return interpret.Refusal(&bare, enumJSON(t, value), false)
}

func enumJSON(t *model.Type, value model.EnumValue) string {
	if t.Is("string") {
		return jsonString(value.Text)
	}
	return value.Text
}

// pruneEnum drops the values that the other keywords refuse, so that a model is never offered one.
// It reports whether any is left.
func pruneEnum(t *model.Type) bool {
	others := *t
	others.Rules.Enum = nil
	t.Rules.Enum = slices.DeleteFunc(slices.Clone(t.Rules.Enum), func(value model.EnumValue) bool {
		return interpret.Refusal(&others, enumJSON(t, value), false) != ""
	})
	return len(t.Rules.Enum) > 0
}

// unlisted describes a string type of the user's own that has constants.
func (r *constraints) unlisted(l layer) *model.Unlisted {
	if l.decl == nil || !r.IsOwn(l.name.Pkg()) {
		return nil
	}
	if n := len(r.Constants(l.name)); n > 0 {
		return &model.Unlisted{Name: l.name.Name(), Pos: r.position(l.decl.Pos), Constants: n}
	}
	return nil
}
