package codec

import "unsafe"

// Map reads an object into *m. It calls key with the reader at each key, as a string, then value.
func Map[M ~map[K]V, K comparable, V any](r *Reader, m *M, size Range, key func(*K), value func(*V)) {
	if r.options.SkipSecrets && r.hasSecretKeys(func() { key(new(K)) }) {
		r.Secret(nil) // Without its keys, its entries would become one.
		return
	}
	entries := M{}
	type pair struct {
		key   K
		value V
	}
	var entry *pair // It escapes, so an empty map does without.
	r.spend(mapBytes)
	r.entries(size, func() bool {
		r.spend(entryBytes(len(entries)+1, int(unsafe.Sizeof(*entry))))
		if entry == nil {
			entry = new(pair)
		} else {
			*entry = pair{}
		}
		problems := r.problems
		r.exactly(func() { key(&entry.key) })
		if r.problems > problems {
			return false
		}
		_, repeated := entries[entry.key]
		if repeated {
			r.problem(repeatedKey)
		}
		return !repeated
	}, func() {
		r.peek()
		r.holds(int(unsafe.Sizeof(entry.value)))
		value(&entry.value)
		entries[entry.key] = entry.value
	})
	*m = entries
}

// entries is the part of Map that does not depend on its types. It skips the entries past the most that it admits.
func (r *Reader) entries(size Range, key func() bool, value func()) {
	if r.peek() != '{' {
		if !r.unquote(TypeObject, func() { r.entries(size, key, value) }) {
			r.mismatch("an object")
		}
		return
	}
	var texts keySet
	n := 0
	for more := r.open('}'); more; more = r.more('}') {
		start, first := r.pos, len(r.notes)
		name := r.key()
		if n++; r.broken || r.full() || !size.hasRoomFor(n-1) {
			r.skip(lax)
			continue
		}
		afterKey, keyNotes := r.pos, len(r.notes)
		r.pos = start
		r.converted = false
		usable := key()
		if usable && r.converted && !texts.add(name) { // Two parses of one time differ in their *Location.
			usable = false
			r.problem(repeatedKey)
		}
		for i := keyNotes; i < len(r.notes) && r.notes[i].Message != repeatedKey; i++ {
			r.notes[i].Message = "invalid key: " + r.notes[i].Message
		}
		if !r.broken {
			r.pos = afterKey
		}
		if usable {
			value()
		} else {
			r.skip(lax)
		}
		r.underSent(first, name)
	}
	r.checkProperties(size, n)
}
