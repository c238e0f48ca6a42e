package lint

import (
	"regexp"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/gen/model"
)

const clearing = `(clear|remove|unset|reset|delete|erase|wipe|empty|empti|unassign|detach|unlink|disable|cancel|revoke|drop|turn)`

var (
	sentenceEnd = regexp.MustCompile(`[.;!?](\s+|$)|\n\s*\n`)
	// promise matches "null clears it", "null to clear it", "to clear it, send null" and "is cleared by null".
	promise = regexp.MustCompile(`(?is)\bnull\b[^,]{0,40}?\b(to|will|would) ` + clearing + `\b|` +
		`\bnull\b[^,]{0,20}?\b` + clearing + `e?s\b|` +
		`\bnull\b[^,]{0,20}?(,| means)( [\w']+){0,4} (is|are|be|gets?) (cleared|removed|unset|reset|deleted|erased)\b|` +
		`\bnull\W* means ` + clearing + `\b|` +
		`\b` + clearing + `(s|e?d)?\b.{0,60}?\b(send|pass|set|use|give|with|by|sending|passing|setting)( [\w']+){0,3} \W?null\b`)
	// excuse matches a sentence that denies the promise, says that leaving the property out does the same, or is about nulls in data.
	excuse = regexp.MustCompile(`(?is)\b(not|never|cannot)\b[^,]{0,12}\b(null|` + clearing + `)\b|n't\b|` +
		`\b(omit|omitted|absent|missing|out)( it)?,? or( \w+){0,2} \W?null\b|\bnull\W* or (omit|omitted|absent|missing|leave|left)\b|` +
		`\bnull[ -](bytes?|char|characters?|values|fields|entries|items|rows|terminat)`)
)

// promises returns the sentences of a description that say that null takes a value away.
func promises(description string) []string {
	if !strings.Contains(strings.ToLower(description), "null") {
		return nil
	}
	return slices.DeleteFunc(sentenceEnd.Split(description, -1), func(sentence string) bool {
		sentence = strings.Join(strings.Fields(sentence), " ")
		return !promise.MatchString(sentence) || excuse.MatchString(sentence)
	})
}

const wrapperHint = "give it a wrapper type, such as Optional[T]: under //tool:wrapper, declare " +
	"`type Optional[T any] struct { Set bool; Value *T }`, and " +
	"`func (o *Optional[T]) UnmarshalJSON(b []byte) error { o.Set = true; return json.Unmarshal(b, &o.Value) }`"

func nullMeansAbsent(p *pass) {
	report := func(s site) {
		problem := "null only means absent there, so the tool cannot tell the two apart"
		if s.field.Required {
			problem = "null is refused there"
		}
		p.addf(s.field.Pos, "%s is said to take null, but %s", s, problem).Hintf("%s", wrapperHint)
	}
	p.properties(func(s site) {
		// With a default, null does reset the value to that.
		resets := func(sentence string) bool { return s.field.Default != "" && strings.Contains(sentence, "default") }
		if len(slices.DeleteFunc(promises(s.value.Description), resets)) > 0 && !tellsNull(s.field) {
			report(s)
		}
	})
	for _, t := range p.tools() {
		fields := p.parameters(t)
		for _, sentence := range promises(t.Documented) {
			words := strings.FieldsFunc(sentence, func(c rune) bool { return strings.ContainsRune(" \n,:()`'\"", c) })
			named := slices.DeleteFunc(slices.Clone(fields), func(f *model.Field) bool { return !slices.Contains(words, f.Name) })
			switch {
			case len(named) == 1 && !named[0].Required && named[0].Own && !tellsNull(named[0]):
				report(site{tool: t, field: named[0]})
			case len(fields) > 0 && !slices.ContainsFunc(t.Args.Def.Fields, tellsNull):
				p.addf(t.Pos, "the description of %s promises something for null, and none of its properties can tell null from absent", t.Name).
					Hintf("find the property that can be cleared, and %s", wrapperHint)
			}
		}
	}
}

// tellsNull reports whether a tool can see that null was sent for a property, or for something inside it.
func tellsNull(f *model.Field) bool {
	own := func(f *model.Field) bool {
		return f.ReadsNull || (f.TakesNull() || f.Type.JSONTypes() == nil) && (f.Required || f.Default != "")
	}
	return own(f) || f.Type.Contains(func(t *model.Type) bool {
		isContainer := t.Kind == model.Map || t.Kind == model.Slice || t.Kind == model.Array
		return isContainer && (t.Elem.MayBeNull() || t.Elem.JSONTypes() == nil || slices.Contains(t.Elem.JSONTypes(), "null")) ||
			t.Def != nil && slices.ContainsFunc(t.Def.Fields, own)
	})
}
