package codec

// skipMode says what skip does beyond checking the syntax.
type skipMode uint8

const (
	lax    skipMode = iota
	strict          // refuses repeated keys
	ahead           // remembers large containers, so that nested unions scan them once
)

const worthRemembering = 128

// skip moves past one value.
func (r *Reader) skip(mode skipMode) {
	switch c := r.peek(); {
	case c == '"':
		r.scanString()
	case c == '{' || c == '[':
		r.skipContainer(c, mode)
	case c == 't':
		r.literal("true")
	case c == 'f':
		r.literal("false")
	case c == 'n':
		r.literal("null")
	case startsNumber(c):
		r.scanNumber()
	default:
		r.unexpected("a value")
	}
}

func (r *Reader) skipContainer(opener byte, mode skipMode) {
	start := r.pos
	if mode == ahead {
		if end, known := r.ends[start]; known {
			r.pos = end
			return
		}
	}
	if opener == '[' {
		r.items(func(int) { r.skip(mode) })
	} else {
		var seen keySet
		r.members(func(key string) {
			if mode == strict && !seen.add(key) {
				r.problem(repeatedKey)
			}
			r.skip(mode)
		})
	}
	if mode == ahead && !r.broken && r.pos-start >= worthRemembering {
		if r.ends == nil {
			r.ends = map[int]int{}
		}
		r.ends[start] = r.pos
	}
}

// items calls read at each item of the array at pos, and returns how many there were.
func (r *Reader) items(read func(i int)) int {
	n := 0
	for more := r.open(']'); more; more = r.more(']') {
		first := len(r.notes)
		read(n)
		r.underIndex(first, n)
		n++
	}
	return n
}

// members calls read at each value of the object at pos.
func (r *Reader) members(read func(key string)) {
	for more := r.open('}'); more; more = r.more('}') {
		key := r.key()
		first := len(r.notes)
		read(key)
		r.underSent(first, key)
	}
}

const repeatedKey = "this key is repeated; send it once"

// keySet finds repeated keys, with no allocation for a small object.
type keySet struct {
	few  [8]string
	n    int
	rest map[string]struct{}
}

func (s *keySet) add(key string) bool {
	for _, known := range s.few[:s.n] {
		if known == key {
			return false
		}
	}
	if s.n < len(s.few) {
		s.few[s.n] = key
		s.n++
		return true
	}
	if s.rest == nil {
		s.rest = map[string]struct{}{}
	}
	before := len(s.rest)
	s.rest[key] = struct{}{}
	return len(s.rest) > before
}
