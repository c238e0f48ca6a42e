package resolve

import (
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/model"
)

// requiredTags is the evidence that a package's structs were written for a
// reflector that requires only what says jsonschema:"required".
type requiredTags struct {
	needless bool         // a tag requires a field that is required anyway
	unmarked *model.Field // the first that is required, though its tag does not say so
}

// noteRequired is for each field of the arguments, where the package does not say //tool:tags required.
func (r *typeResolver) noteRequired(f *model.Field, m *member) {
	switch d := m.directives.Get(directive.Required); {
	case d != nil:
		r.required.needless = r.required.needless || d.FromTag && !f.OmitEmpty && !f.OmitZero && !isOptional(f.Type)
	case f.Required && strings.Contains(m.tag, `jsonschema:"`) && r.required.unmarked == nil:
		r.required.unmarked, r.deferred = f, append(r.deferred, r.checkRequiredTags)
	}
}

// checkRequiredTags warns once, since one directive mends them all.
func (r *typeResolver) checkRequiredTags() {
	first := r.required.unmarked
	if r.required.needless && !slices.Contains(first.Nolint, diag.UnenforcedRule) {
		r.report.Warnf(first.Pos, diag.UnenforcedRule, `the property %q is required, as is any without omitempty, though other fields say jsonschema:"required" and this does not`, first.Name).
			Hintf("if only those are required, put //tool:tags required on the package clause; otherwise add //tool:nolint %s to this field", diag.UnenforcedRule)
	}
}
