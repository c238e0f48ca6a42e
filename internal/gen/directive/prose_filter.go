package directive

import (
	"regexp"
	"slices"
	"strings"
)

// The lines of a comment that are for other tools, or for colleagues.
var (
	// certain matches what no sentence looks like.
	certain = regexp.MustCompile(`^(` +
		`\+(optional|required|nullable)$|\+(kubebuilder|k8s)(:\S.*)?$|\+[a-z][\w./-]*:[\w./:-]+=|` +
		`swagger:\w|nolint($|:| +//)|#nosec\b|lint:(file-)?ignore |revive:\w|@(gotags|inject_tag):|@name +\S+$|\w+ godoc$)`)
	// likely matches what could also be the end of a wrapped sentence.
	likely = regexp.MustCompile(`^(\+[a-z][\w./:-]*\w(=.*|\.?\(.*\).*)?|\+build .*|in: ?(body|query|path|header|formData))$`)

	swagAnnotation = regexp.MustCompile(`^@(?i:summary|description|id|tags?|accept|produce|param|security|securitydefinitions|success|failure|` +
		`response|header|router|deprecatedrouter|deprecated|schemes|state|title|version|termsofservice|contact|license|host|basepath|` +
		`externaldocs|in|name|x-[\w-]+)(\.[\w.]+)?(\s|$)`)
	// swaggerSection starts the part of a go-swagger route or operation that is not prose. It runs to the end of the comment.
	swaggerSection = regexp.MustCompile(`^(---|(?i:consumes|produces|schemes|security|parameters|responses|extensions):)$`)

	// note finds a TODO at the start of a line, and noteAfterSentence one that follows prose.
	note              = regexp.MustCompile(`^(TODO|FIXME)($|[:(!.]| )|^(?i:todo|fixme)\(\S*\):`)
	noteAfterSentence = regexp.MustCompile(`[.!?。]( *(TODO|FIXME)(\([^)]*\)|:))`)
	signedNote        = regexp.MustCompile(`^\w+\([^)]*\)`)
	// aboutNotes matches a sentence whose subject is a TODO.
	aboutNotes = regexp.MustCompile(`^\w+ (lists?|items?|comments?|notes?|markers?|entry|entries|tasks?|apps?|state|status|and|or|is|means|if|when|for|in)\b`)

	// leadsOn matches a line that the next one must continue.
	leadsOn = regexp.MustCompile(`([:,(]|(^|\s)(a|an|the|as|of|or|and|to|is|are|be|in|with|by|for|from|like|use|each|every|any|e\.g\.|i\.e\.))$`)
)

// forReaders returns the lines of a comment that describe its declaration.
func forReaders(lines []string) (kept []string) {
	var (
		fenced, inNote, inSwagger bool
		continued                 bool // the line before leaves its sentence open
	)
	// A lone "@version …" may be prose. swag's annotations have a capital, or come several at a time.
	swagLines := len(slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !swagAnnotation.MatchString(strings.TrimSpace(line)) }))
	for _, line := range lines {
		text := strings.TrimSpace(line)
		isCode := strings.HasPrefix(line, "\t") || strings.HasPrefix(line, "  ")
		drop := false
		switch {
		case text == "":
			inNote = false
		case inNote:
			drop = true
		case fenced || isFence(text):
			fenced = fenced != isFence(text)
		case inSwagger && swaggerSection.MatchString(text):
			return kept
		case swagAnnotation.MatchString(text) && (swagLines > 1 || !continued && text[1] <= 'Z'): // swag fmt indents them.
			drop = true
		case isCode:
		case certain.MatchString(text), likely.MatchString(text) && !continued:
			drop, inSwagger = true, inSwagger || strings.HasPrefix(text, "swagger:")
		case note.MatchString(text) && (signedNote.MatchString(text) || !continued && !aboutNotes.MatchString(text)):
			drop, inNote = true, true
		default:
			if at := noteAfterSentence.FindStringSubmatchIndex(line); at != nil && !leadsOn.MatchString(line[:at[2]]) {
				line, inNote = line[:at[2]], true
			}
		}
		if continued = !drop && leadsOn.MatchString(line); !drop {
			kept = append(kept, line)
		}
	}
	return kept
}

func isFence(text string) bool {
	return strings.HasPrefix(text, "```") && strings.Count(text, "```") == 1
}
