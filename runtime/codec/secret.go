package codec

import "github.com/toolgen/toolgen/internal/wire"

// Secret reads, with read, a value that has a secret directive.
func (r *Reader) Secret(read func()) {
	if r.options.SkipSecrets {
		r.peek()
		start := r.pos
		r.skip(lax)
		r.replace(start, "null") // A wrapper's own method reads this text.
		return
	}
	secrets := r.options.Secrets
	if secrets == nil {
		read()
		return
	}
	r.peek()
	start := r.pos
	r.options.Secrets = nil // Those inside it are hidden with it.
	read()
	r.options.Secrets, *secrets = secrets, append(*secrets, wire.Span{Start: start, End: r.pos})
}

// hasSecretKeys tries the first key of the object that is next, in valid input, and reads nothing.
func (r *Reader) hasSecretKeys(key func()) bool {
	if r.peek() != '{' {
		return false
	}
	var secrets []wire.Span
	before := r.checkpoint()
	if r.pos++; r.peek() == '"' {
		r.options.SkipSecrets, r.options.Secrets = false, &secrets
		r.exactly(key)
		r.options.SkipSecrets, r.options.Secrets = true, nil
	}
	r.rewind(before)
	return secrets != nil
}

// sent returns a piece of the input for a message, unless the input may hold a secret.
// That goes for all of the input, since a model may send a secret in the wrong place.
func (r *Reader) sent(text string) string {
	if r.options.HasSecrets {
		return "[not shown]"
	}
	return text
}

// underSent is under for a key that the model chose, and that the schema does not have.
func (r *Reader) underSent(first int, key string) {
	if len(r.notes) > first {
		if r.options.HasSecrets {
			key = wire.HiddenKey
		}
		r.prefix(first, key)
	}
}
