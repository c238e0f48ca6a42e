package lint

import (
	"slices"

	"github.com/toolgen/toolgen/internal/gen/model"
)

// leastOverlap is the percentage of all their terms that two similar descriptions share.
const leastOverlap = 90

// gist is what a tool's description says, as sorted sets of numbered terms.
type gist struct {
	tool        *model.Tool
	terms, name []int
}

func similarDescriptions(p *pass) {
	var gists []gist
	numbers := numbering{}
	for _, t := range p.tools() {
		// A deprecation notice tells a tool from its successor, and a weak description has its own finding.
		if t.Description != t.Documented || weakness(t.Name, t.Func.Name(), t.Documented) != "" {
			continue
		}
		gists = append(gists, gist{t, numbers.of(split(withoutSubject(t.Name, t.Func.Name(), t.Documented))), numbers.of(nameWords(t.Name))})
	}
	for i, earlier := range firstSimilar(gists, gist.resembles) {
		if t := gists[i].tool; earlier < i {
			p.addf(t.Pos, "%s has nearly the same description as %s", t.Name, gists[earlier].tool.Name).
				Hintf("say in each when to use it and not the other, or merge them")
		}
	}
}

// numbering gives terms numbers, which are quicker to compare.
type numbering map[string]int

// of returns the set of terms in some words: stems, and pairs of characters in a script without spaces.
func (n numbering) of(words []word) (set []int) {
	content := contentOf(words)
	for i, w := range content {
		if w.size < wholeWord && i+1 < len(content) {
			w.text += content[i+1].text
		}
		if _, known := n[w.text]; !known {
			n[w.text] = len(n)
		}
		set = append(set, n[w.text])
	}
	slices.Sort(set)
	return slices.Compact(set)
}

func (g gist) resembles(other gist) bool {
	shared := 0
	for a, b := g.terms, other.terms; len(a) > 0 && len(b) > 0; {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			shared, a, b = shared+1, a[1:], b[1:]
		}
	}
	return overlapsEnough(shared, len(g.terms), len(other.terms)) && !g.standsOut(other) && !other.standsOut(g)
}

func overlapsEnough(shared, size, otherSize int) bool {
	return 100*shared >= leastOverlap*(size+otherSize-shared)
}

// standsOut reports whether the description has a word of its tool's name that the other lacks.
// One such word is enough to choose by, as between "Locks…" and "Unlocks…".
func (g gist) standsOut(other gist) bool {
	return slices.ContainsFunc(g.name, func(term int) bool {
		return slices.Contains(g.terms, term) && !slices.Contains(other.terms, term)
	})
}
