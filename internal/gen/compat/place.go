package compat

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// segment leads from a shape to a part of it. The zero segment stays at the shape.
type segment struct {
	property bool // a flag, because "" is a name too
	name     string
	marker   string // for items, map values and keys
}

// place is a position in a schema.
type place struct {
	path    []string
	label   string // the path for a reader, as in lines[].price
	variant string // the innermost union variant on the way, if its type does not identify it
}

func (p place) enter(s segment) place {
	if !s.property {
		p.label += s.marker
		return p
	}
	if p.label != "" {
		p.label += "."
	}
	p.label += quoteName(s.name)
	p.path = append(slices.Clip(p.path), s.name)
	return p
}

func (p place) message(output bool, text string) string {
	where := "input"
	if output {
		where = "output"
	}
	if p.label != "" {
		where += " " + strings.TrimSpace(p.label)
	}
	if p.variant != "" {
		where += " (" + p.variant + ")"
	}
	return where + ": " + text
}

// quoteName quotes a name that could be misread in a path.
func quoteName(name string) string {
	odd := func(r rune) bool {
		return !unicode.In(r, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune("_-$@", r)
	}
	if name == "" || strings.ContainsFunc(name, odd) {
		return strconv.Quote(name)
	}
	return name
}
