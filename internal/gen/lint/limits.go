package lint

import (
	"go/types"
	"unicode/utf8"

	"github.com/toolgen/toolgen/internal/gen/model"
)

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
		if s.value.JSONTypes() == nil {
			p.addf(s.field.Pos, "%s has no type in its schema, so models tend to send it as a string", s).
				Hintf("use a concrete type or a union, or list its JSON types with //tool:type")
		}
	})
	p.walk(arguments, func(s site) {
		if s.value.Kind != model.Text || !s.field.Own || s.value.Rules.OnString() || s.value.Examples != nil || s.field.Type.EncodedAs().Examples != nil {
			return
		}
		if name := types.Unalias(s.value.Go).String(); textExamples[name] != "" {
			p.addf(s.field.Pos, "%s takes a %s, and its schema says only that this is a string", s, name).
				Hintf("show the form, such as %q, with //tool:example; or state it with //tool:format or //tool:pattern", textExamples[name])
		}
	})
}

// textExamples has a value of each standard type whose UnmarshalText refuses most strings. Their schemas must stay
// plain strings: a keyword would be a break to diff, and even an annotation would void a stored Pending of version 1.
var textExamples = map[string]string{
	"math/big.Int": "-42", "math/big.Float": "1.5e3", "math/big.Rat": "3/4",
	"net.IP": "192.0.2.1", "net/netip.Addr": "192.0.2.1", "net/netip.AddrPort": "192.0.2.1:80", "net/netip.Prefix": "192.0.2.0/24",
}
