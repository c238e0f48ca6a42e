package codec

import (
	"math"
	"strings"
	"sync"

	"github.com/toolgen/toolgen/internal/wire"
)

// pooledBytes is the largest buffer worth keeping between calls.
const pooledBytes = 1 << 20

var readers = sync.Pool{New: func() any { return new(Reader) }}

func newReader(input string, options *wire.Options) *Reader {
	r, _ := readers.Get().(*Reader)
	r.data, r.large, r.options = input, len(input) > wire.SharedInput, *options
	r.copies = r.large || options.Borrowed
	if r.room = options.MaxDecodedBytes; r.room <= 0 || options.Rewrite == wire.WithDefaults {
		r.room = math.MaxInt
	}
	if options.Rewrite != wire.NoRewrite {
		r.recording = forText
	}
	return r
}

func (r *Reader) release() {
	if len(r.scratch) > pooledBytes {
		r.scratch = nil
	}
	if r.notes == nil && r.edits == nil && r.ends == nil && r.strays == nil && r.options.EnumValues == nil && r.options.Long == nil && r.options.Secrets == nil {
		// A clean call leaves the rest as it found it, and clearing it all is slow while the collector runs.
		r.data, r.pos, r.recording, r.converted, r.countedAt, r.filled = "", 0, notRecording, false, 0, 0
	} else {
		*r = Reader{scratch: r.scratch, states: r.states, kept: r.kept}
	}
	readers.Put(r)
}

// Decode is for the dispatcher, not for generated code. It runs read on a call's
// arguments, and again if a repair calls for that. The report is nil if there is nothing to say.
func Decode(input string, options wire.Options, read func(*Reader)) *wire.Report {
	r := newReader(input, &options)
	if r.arguments(read); r.stopped != nil {
		return r.stopped // The reader is in no state to be used again.
	}
	var report *wire.Report
	if len(r.notes) > 0 || r.recording == forText {
		report = r.report()
	}
	r.release()
	return report
}

func (r *Reader) arguments(read func(*Reader)) {
	defer func() {
		if r.stopped != nil {
			_ = recover()
		}
	}()
	var before checkpoint
	if before.room = r.room; !r.at('{') {
		if r.peek() != '{' {
			r.unwrap()
		}
		before = r.checkpoint()
	}
	again := func() {
		before = r.checkpoint()
		read(r)
	}
	read(r)
	if r.pos < len(r.data) && !r.atEnd() {
		if r.rewind(before); r.isolate() {
			again()
		}
	}
	if r.strays != nil && !r.broken && r.openEnvelope(before) {
		again()
	}
	if r.blanks != nil && !r.broken {
		r.rewind(before)
		r.secondPass = true
		again()
	}
}

// narrow makes text the input, and forgets what was learnt of the old one.
func (r *Reader) narrow(text string) {
	r.data, r.pos, r.ends, r.blanks, r.strays, r.countedAt = text, 0, nil, nil, nil, 0
}

// unwrap takes off what surrounds the arguments, and reads none at all as an empty object.
func (r *Reader) unwrap() {
	text := r.data[r.pos:]
	if r.options.Repair {
		if rest, found := strings.CutPrefix(text, byteOrderMark); found {
			r.repaired(func() string { return "dropped a byte-order mark" })
			text = rest
		}
		if bare := strings.TrimSpace(text); bare != "" && strings.HasPrefix(bare, fence[:min(len(bare), len(fence))]) {
			switch rest := strings.TrimPrefix(bare, fence); {
			case strings.HasSuffix(rest, fence):
				r.repaired(func() string { return "dropped a code fence" })
				text = fenced(strings.Trim(rest, "`"))
			case !strings.Contains(rest, "\n"+fence):
				r.cutOff()
				return
			}
		}
	}
	switch bare := strings.Trim(text, whiteSpace); {
	case bare == "" || bare == "null":
		text = "{}"
	case r.options.Repair && (bare == emptyString || bare[0] == '[' && strings.TrimLeft(bare[1:], whiteSpace) == "]"):
		r.repaired(func() string { return "read " + wire.Excerpt(bare, excerptBytes) + " as {}" })
		text = "{}"
	}
	r.narrow(text)
}

// fenced returns the inside of a code fence without the name of its language.
func fenced(body string) string {
	body = strings.TrimLeft(body, " \t")
	if start := strings.IndexAny(body, "{\"\r\n"); start > 0 && strings.HasPrefix(strings.ToLower(body[:start]), "json") {
		if language := strings.TrimSpace(body[:start]); len(language) <= len("jsonc") {
			return body[start:]
		}
	}
	return body
}

// isolate handles input that goes on after its first value. If that is one
// object repeated, or follows empty ones, or has "" after it, it narrows the input to that object.
func (r *Reader) isolate() bool {
	before := r.checkpoint()
	var start, end int
	var chosen digest
	empty, objects := true, 0
	for first := true; !r.atEnd(); first = false {
		from := r.pos
		if !first && r.options.Repair && strings.HasPrefix(r.data[from:], emptyString) {
			r.pos += len(emptyString)
			continue
		}
		if r.peek() != '{' {
			if first {
				r.skip(lax)
				r.peek()
			}
			r.unexpected("the end of the " + r.phrase("arguments", "answer"))
			break
		}
		found := r.digest()
		objects++
		switch {
		case r.broken:
		case !first && !r.options.Repair:
			r.halt("the JSON holds more than one object; send exactly one")
		case empty:
			start, end, chosen = from, r.pos, found
			empty = strings.TrimSpace(r.data[start+1:end-1]) == ""
		case found != chosen:
			r.halt("the JSON holds two different objects; send one object" + r.phrase(" for each call", ""))
		}
	}
	if r.broken {
		return false
	}
	r.rewind(before)
	r.repaired(func() string {
		if objects == 1 {
			return `dropped "" after the object`
		}
		return "dropped an empty or repeated object"
	})
	r.narrow(r.data[start:end])
	return true
}

func (r *Reader) report() *wire.Report {
	if r.broken {
		// Problems in text that is not JSON would only mislead.
		return &wire.Report{Problems: []wire.Note{r.syntaxFault()}}
	}
	report := &wire.Report{MoreProblems: r.full(), MoreRepairs: r.repairs > wire.MaxRepairs}
	for _, n := range r.notes {
		switch n.kind {
		case repairNote:
			report.Repairs = append(report.Repairs, n.placed())
		case convertedNote:
			report.Converted = append(report.Converted, wire.Converted{Path: n.placed().Path, Walk: n.walk})
		case addedNote:
			report.Added = append(report.Added, wire.AddedValue{Name: strings.TrimPrefix(n.placed().Path, "/"), Value: n.Message})
		default:
			report.Problems = append(report.Problems, n.placed())
		}
	}
	if r.recording == forText && r.problems == 0 {
		r.edit(r.pos, r.pos, "")
		if report.JSON = r.edited(0, 0); r.wantsCanonical() {
			report.JSON = r.canonical(report.JSON)
		}
	}
	return report
}
