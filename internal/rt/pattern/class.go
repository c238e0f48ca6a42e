package pattern

import "strings"

// class translates a bracketed character class.
func (t *translator) class() error {
	if t.at("[]") || t.at("[^]") {
		return refuse("the class", t.through("]"), differs,
			`write \] for a bracket, or [\s\S] for any character`)
	}
	t.keep("[")
	if t.at("^") {
		t.keep("^")
	}
	for t.rest != "" {
		if t.at("]") {
			t.keep("]")
			break
		}
		if err := t.classItem(); err != nil {
			return err
		}
	}
	return nil
}

// classItem translates a character, a set such as \d, or two joined by a hyphen.
func (t *translator) classItem() error {
	start, isSet := t.rest, t.atSet()
	if err := t.classAtom(); err != nil || !t.atRangeHyphen() {
		return err
	}
	if !isSet {
		t.keep("-")
		if t.atSet() {
			return refuse("the range", t.since(start)+t.peek(2), notGo, `write \- for a hyphen`)
		}
		return t.classAtom()
	}

	// After a set the hyphen stands for itself. ECMA-262 still takes the next
	// atom as the end of a range, whereas Go may start a range at either.
	set := t.since(start)
	t.tolerate(set+"-", set+`\-`)
	t.replace("-", `\-`)
	ambiguous := t.atRangeHyphen()
	if err := t.classAtom(); err != nil {
		return err
	}
	if ambiguous || t.atRangeHyphen() {
		return refuse("the hyphen in", t.since(start)+t.peek(2), differs, "write `"+set+`\-`+"`")
	}
	return nil
}

func (t *translator) classAtom() error {
	switch {
	case t.at(`\`):
		return t.escape(true)
	case t.at("[:") && strings.Contains(t.rest[2:], ":]"):
		// Go looks this far for the end of the name, even past the class.
		return refuse("the POSIX class", t.through(":]"), differs,
			`list the characters, as in [A-Za-z], or write \[ for a bracket`)
	}
	t.keep(t.peek(1))
	return nil
}

// atSet reports whether an escape for a set of characters is next.
func (t *translator) atSet() bool {
	return len(t.rest) > 1 && t.rest[0] == '\\' && strings.IndexByte("dDsSwWpP", t.rest[1]) >= 0
}

// atRangeHyphen reports whether a hyphen is next and does not end the class.
func (t *translator) atRangeHyphen() bool {
	return len(t.rest) > 1 && t.rest[0] == '-' && t.rest[1] != ']'
}

// since returns what was consumed since the unread input was start.
func (t *translator) since(start string) string { return start[:len(start)-len(t.rest)] }
