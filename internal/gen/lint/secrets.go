package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/naming"
)

var (
	// credential matches the end of a name in snake case, so password_hint and api_key_id pass. A bare token or key is too often something else.
	credential = regexp.MustCompile(`(^|_)(` +
		`(password|passwd|passphrase)(s|_hash|_digest)?|secret|` +
		`(api|access|secret|private|signing|encryption|master)_?keys?|private_key_pem|` +
		`(access|refresh|id|auth|oauth|api|bearer|session|secret|private|bot|jwt|reset)_?token|(access|refresh|auth|api)_tokens|` +
		`(client|app|api)secret)$`)
	// harmless matches the start of a name that says that the value is not the credential itself.
	harmless = regexp.MustCompile(`^(has|is|use|needs|requires?|masked|redacted|public)_`)
)

func exposedSecret(p *pass) {
	p.walk(result, func(s site) {
		if s.field == nil || s.field.Type.EncodedAs() != s.value || !mayHoldCredential(s.value) {
			return
		}
		goName := s.field.Selector[strings.LastIndex(s.field.Selector, ".")+1:]
		names := []string{naming.Snake(s.field.Name), naming.Snake(goName)}
		if !slices.ContainsFunc(names, credential.MatchString) || slices.ContainsFunc(names, harmless.MatchString) {
			return
		}
		hint := "put //tool:secret on the field"
		if !s.field.Own {
			hint = "leave it out with //tool:resultFields, or with //tool:field TYPE." + goName + " secret on the package clause"
		}
		p.warnf(s, "is named as a credential is, and the result sends %s to the model", goName).
			Hintf("%s; if the model needs it, add //tool:nolint %s", hint, p.rule)
	})
}

// mayHoldCredential reports whether t is free text, or a list or map of it. A type with marshal methods may well redact itself.
func mayHoldCredential(t *model.Type) bool {
	for t.Kind == model.Slice || t.Kind == model.Array || t.Kind == model.Map {
		t = t.Elem.EncodedAs()
	}
	return t.Kind == model.String && t.Rules.Enum == nil || t.Kind == model.Bytes || t.Kind == model.Any
}
