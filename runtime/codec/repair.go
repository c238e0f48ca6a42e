package codec

import (
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/decimal"
	"github.com/toolgen/toolgen/internal/wire"
)

// edit replaces a span of the input. An empty one marks the text as in need of tidy.
type edit struct {
	start, end int
	text       string
}

// purpose is what edits are recorded for. Each asks more than the one before.
type purpose uint8

const (
	notRecording purpose = iota
	forDigest            // the text is only compared, so a digest may stand in for part of it
	forText
)

func (r *Reader) edit(start, end int, text string) {
	if r.recording != notRecording {
		if len(r.edits) == cap(r.edits) {
			r.edits = slices.Grow(r.edits, len(r.edits)) // Left to append, a long list is copied five times over.
		}
		r.edits = append(r.edits, edit{start, end, text})
	}
}

// replace records that the text from start to pos reads as text, in place of any edit inside it.
func (r *Reader) replace(start int, text string) {
	for n := len(r.edits); n > 0 && r.edits[n-1].start >= start; n-- {
		r.edits = r.edits[:n-1]
	}
	r.edit(start, r.pos, text)
}

// readAsString notes that the value just read, from start, stands for the string s.
func (r *Reader) readAsString(start int, s string) {
	r.repaired(func() string { return "read " + r.excerpt(start) + " as " + r.sent(quoted(s)) })
	if r.recording != notRecording {
		r.replace(start, quote(s))
	}
}

// edited returns the input from start to pos with the recorded edits made.
func (r *Reader) edited(start, firstEdit int) string {
	if len(r.edits) == firstEdit || r.broken {
		return r.data[start:r.pos]
	}
	size := r.pos - start
	for _, e := range r.edits[firstEdit:] {
		size += len(e.text) - (e.end - e.start)
	}
	var b strings.Builder
	b.Grow(size)
	for _, e := range r.edits[firstEdit:] {
		b.WriteString(r.data[start:e.start])
		b.WriteString(e.text)
		start = e.end
	}
	b.WriteString(r.data[start:r.pos])
	return string(appendTidy(make([]byte, 0, size), b.String()))
}

// appendTidy appends JSON without white space, stray commas, or raw control characters in strings.
func appendTidy(out []byte, text string) []byte {
	comma := false
	for i := 0; i < len(text); i++ {
		c := text[i]
		if isSpace(c) || c == ',' {
			comma = comma || c == ','
			continue
		}
		if comma && c != '}' && c != ']' && out[len(out)-1] != '{' {
			out = append(out, ',')
		}
		comma = false
		out = append(out, c)
		if c != '"' {
			continue
		}
		for i++; i < len(text); i++ {
			if c = text[i]; c < ' ' {
				out = appendEscape(out, c)
				continue
			}
			out = append(out, c)
			if c == '"' {
				break
			}
			if c == '\\' {
				i++
				out = append(out, text[i])
			}
		}
	}
	return out
}

// capture runs read, and returns the value that it read as repaired JSON, if that was valid.
func (r *Reader) capture(why purpose, read func()) (value string, valid bool) {
	r.peek()
	before, outer := r.checkpoint(), r.recording
	r.recording = max(outer, why)
	read()
	if valid = r.problems == before.problems && !r.broken; valid {
		value = r.edited(before.pos, before.edits)
	}
	if r.recording = outer; outer == notRecording {
		r.edits = r.edits[:before.edits]
	}
	return value, valid
}

// within runs read on text in place of the input, and returns text with the recorded edits made.
func (r *Reader) within(text string, read func()) string {
	if r.broken {
		return text
	}
	data, pos, ends, edits, secrets := r.data, r.pos, r.ends, r.edits, r.options.Secrets
	r.data, r.pos, r.ends, r.edits, r.options.Secrets = text, 0, nil, nil, nil
	read()
	if !r.atEnd() {
		r.unexpected("the end of the JSON")
	}
	text = r.edited(0, 0)
	r.data, r.pos, r.ends, r.edits, r.options.Secrets = data, pos, ends, edits, secrets
	if r.broken {
		r.pos = len(r.data)
	}
	return text
}

// exactly runs read with no repairs.
func (r *Reader) exactly(read func()) {
	repair := r.options.Repair
	r.options.Repair = false
	read()
	r.options.Repair = repair
}

// maxNesting bounds strings of JSON within strings of JSON, since each level is a copy of the rest.
const maxNesting = 4

// typeInside returns the JSON that a string's content spells, and its type.
func typeInside(content string) (string, Types) {
	content = strings.TrimSpace(content)
	switch {
	case content == "":
		return "", 0
	case content[0] == '{' || content[0] == '[':
		return content, typeAt(content[0])
	case strings.EqualFold(content, "true"):
		return "true", TypeBoolean
	case strings.EqualFold(content, "false"):
		return "false", TypeBoolean
	}
	if _, ok := decimal.Parse(content); ok {
		return content, numeric
	}
	return "", 0
}

// unquote runs read on the content of the string at pos, if repairs are on and
// that is JSON of the wanted type. Otherwise it reads nothing, and reports false.
func (r *Reader) unquote(want Types, read func()) bool {
	if !r.options.Repair || r.peek() != '"' || r.nesting == maxNesting {
		return false
	}
	before := r.checkpoint()
	content, found := typeInside(r.text())
	if r.broken || found&want == 0 {
		r.rewind(before)
		return false
	}
	end := r.pos
	r.repaired(func() string { return "read the string " + r.excerpt(before.pos) + " as " + want.describe() })
	// The content is shorter than the string, so each place in it gets an offset of its own.
	r.nesting, r.origin = r.nesting+1, r.origin+before.pos
	if r.countedAt == before.pos+1 {
		r.countedAt = 1
	}
	content = r.within(content, read)
	r.nesting, r.origin, r.countedAt = r.nesting-1, r.origin-before.pos, 0
	if !r.broken {
		r.replace(before.pos, content)
		return true
	}
	// Broken JSON inside a string is a wrong value: what is around it can still be read.
	fault := r.syntaxFault()
	r.rewind(before)
	r.pos = end
	r.problem("expected " + want.describe() + ", got a string in which " + fault.Message)
	return true
}

func (r *Reader) syntaxFault() wire.Note {
	for _, n := range r.notes {
		if n.kind == syntaxNote {
			return n.placed()
		}
	}
	return wire.Note{}
}
