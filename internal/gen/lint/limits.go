package lint

import "unicode/utf8"

// The rules about what clients and models do with a definition that is valid.

const (
	// longName leaves too little of the providers' 64 characters for the prefix that a client adds.
	longName = 60
	// mostDescription is where clients cut a description.
	mostDescription = 2048
)

func longNames(p *pass) {
	for _, t := range p.tools() {
		if len(t.Name) >= longName {
			p.addf(t.Pos, "the name %s has %d characters, so with a client's prefix it may pass the limit of 64", t.Name, len(t.Name)).
				Hintf("shorten it, and keep the old name in //tool:alias")
		}
	}
}

func longDescription(p *pass) {
	for _, t := range p.tools() {
		if n := utf8.RuneCountInString(t.Description); n > mostDescription {
			p.addf(t.Pos, "the description of %s has %d characters, and some clients cut it at %d", t.Name, n, mostDescription).
				Hintf("shorten it, or move what is about one property to that property's comment")
		}
	}
}

func untypedArgument(p *pass) {
	p.properties(func(s site) {
		if s.wire.JSONTypes() == nil {
			p.addf(s.field.Pos, "%s has no type in its schema, so models tend to send it as a string", s).
				Hintf("use a concrete type or a union, or list its JSON types with //tool:type")
		}
	})
}
