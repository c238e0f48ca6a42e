package schema

import (
	"strings"

	"github.com/toolgen/toolgen/internal/gen/model"
)

// hints says in words what a model must know, and no keyword that clients take can state.
func hints(t *model.Type) (text string) {
	if t.Kind == model.WellKnown && t.Scalar.Hint != "" {
		return "\n" + t.Scalar.Hint
	}
	if t.Kind != model.Struct {
		return ""
	}
	var oneofs []string
	members := map[string][]string{}
	for _, f := range t.Def.Fields {
		if members[f.Oneof()] = append(members[f.Oneof()], f.Name); f.Oneof() != "" && len(members[f.Oneof()]) == 2 {
			oneofs = append(oneofs, f.Oneof())
		}
	}
	for _, oneof := range oneofs {
		text += "\nSend at most one of " + strings.Join(members[oneof], ", ") + "."
	}
	return text
}

func enumComments(t *model.Type) string {
	var b strings.Builder
	for _, value := range t.Rules.Enum {
		if value.Comment != "" {
			comment := strings.TrimPrefix(strings.Join(strings.Fields(value.Comment), " "), value.Text+": ")
			b.WriteString("\n- " + value.Text + ": " + comment)
		}
	}
	return b.String()
}
