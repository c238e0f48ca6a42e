package codec

import (
	"strings"
	"sync"

	"github.com/toolgen/toolgen/internal/wire"
)

// pooledBytes is the largest buffer worth keeping between calls.
const pooledBytes = 1 << 20

var readers = sync.Pool{New: func() any { return new(Reader) }}

func newReader(input string, options wire.Options) *Reader {
	r, _ := readers.Get().(*Reader)
	r.data, r.large, r.options = input, len(input) > wire.SharedInput, options
	if options.Rewrite != wire.NoRewrite {
		r.recording = forText
	}
	return r
}

func (r *Reader) release() {
	if len(r.scratch) > pooledBytes {
		r.scratch = nil
	}
	if r.notes == nil && r.edits == nil && r.ends == nil {
		// A clean call leaves the rest as it found it, and clearing it all is slow while the collector runs.
		r.data, r.pos, r.recording, r.converted = "", 0, notRecording, false
	} else {
		*r = Reader{scratch: r.scratch}
	}
	readers.Put(r)
}

// Decode is the dispatcher's way in, and is not for generated code. It runs read,
// once or twice, on a call's arguments. The report is nil if there is nothing to say.
func Decode(input string, options wire.Options, read func(*Reader)) *wire.Report {
	r := newReader(input, options)
	if r.peek() != '{' {
		r.unwrap()
	}
	before := r.checkpoint()
	read(r)
	if r.pos < len(r.data) && !r.atEnd() {
		r.rewind(before)
		if r.isolate() {
			read(r)
		}
	}
	var report *wire.Report
	if len(r.notes) > 0 || r.recording == forText {
		report = r.report()
	}
	r.release()
	return report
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
				r.halt(cutOff)
				return
			}
		}
	}
	if bare := strings.Trim(text, " \t\r\n"); bare == "" || bare == "null" {
		text = "{}"
	}
	r.data, r.pos = text, 0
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
// object repeated, or follows empty ones, it narrows the input to that object.
func (r *Reader) isolate() bool {
	before := r.checkpoint()
	var start, end int
	var chosen digest
	empty := true
	for first := true; !r.atEnd(); first = false {
		from := r.pos
		if r.peek() != '{' {
			if first {
				r.skip(lax)
				r.peek()
			}
			r.unexpected("the end of the arguments")
			break
		}
		found := r.digest()
		switch {
		case r.broken:
		case !first && !r.options.Repair:
			r.halt("the arguments hold more than one object; send exactly one")
		case empty:
			start, end, chosen = from, r.pos, found
			empty = strings.TrimSpace(r.data[start+1:end-1]) == ""
		case found != chosen:
			r.halt("the arguments hold two different objects; send one object for each call")
		}
	}
	if r.broken {
		return false
	}
	r.rewind(before)
	r.repaired(func() string { return "dropped an empty or repeated object" })
	r.data, r.pos, r.ends = r.data[start:end], 0, nil
	return true
}

func (r *Reader) report() *wire.Report {
	if r.broken {
		// Problems in text that is not JSON would only mislead.
		return &wire.Report{Problems: []wire.Note{r.syntaxFault()}}
	}
	report := &wire.Report{MoreProblems: r.full(), MoreRepairs: r.repairs > wire.MaxRepairs}
	for _, n := range r.notes {
		if n.kind == repairNote {
			report.Repairs = append(report.Repairs, n.placed())
		} else {
			report.Problems = append(report.Problems, n.placed())
		}
	}
	if r.recording == forText && r.problems == 0 {
		r.edit(r.pos, r.pos, "")
		report.JSON = r.edited(0, 0)
	}
	return report
}

// RawObject reads any object, and returns its JSON.
func (r *Reader) RawObject() []byte {
	value, _ := r.capture(forText, func() { r.Skip(TypeObject) })
	return []byte(value)
}
