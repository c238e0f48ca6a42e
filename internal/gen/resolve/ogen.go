package resolve

import (
	"go/types"
	"regexp"

	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// What the names of ogen's optional and nullable types say of their JSON, and their Go types do not.

var (
	ogenDate        = regexp.MustCompile(`^(Opt|Nil|OptNil)Date$`)
	ogenOtherFormat = regexp.MustCompile(`^(Opt|Nil|OptNil)(Time|HTTPDate|(String)?Unix(Seconds|Milli|Micro|Nano)|String(Int|Uint|Float)\d*)$`)
)

// withOgenFormat gives an OptDate the format of a date.
func (r *typeResolver) withOgenFormat(wrapper *types.Named, held types.Type, keywords directive.Set) directive.Set {
	if !ogenDate.MatchString(wrapper.Obj().Name()) || !isNamed(held, "time", "Time") {
		return keywords
	}
	return keywords.Over(directive.Set{directive.Tagged(directive.Of(keyword.Format), r.at, "date")})
}

// ogenDifference returns how ogen differs from toolgen on t itself, or "". It agrees on durations, dates and URLs.
func (r *typeResolver) ogenDifference(t *model.Type) string {
	name := declaredName(types.Unalias(t.Go))
	if t.Kind == model.Wrapper && ogenOtherFormat.MatchString(name.Name()) || t.Kind == model.Codec || t.Kind == model.NamedInt {
		return "ogen gives " + r.spell(t.Go) + " another JSON representation"
	}
	return ""
}
