package lint

import (
	"cmp"
	"slices"
)

// firstSimilar returns, for each gist, the index of the first that it resembles; its own if no earlier one does.
//
// It does not try every pair. With their terms ordered rarest first, two sets that overlap
// enough share one of their first few, which is known as prefix filtering.
func firstSimilar(gists []gist, resembles func(a, b gist) bool) []int {
	index := gistIndex{holders: map[int][]int{}, leading: map[int][]*bucket{}}
	for i, g := range gists {
		for _, term := range g.terms {
			index.holders[term] = append(index.holders[term], i)
		}
	}
	first := make([]int, len(gists))
	for i, g := range gists {
		first[i] = i
		leading := index.leadingTerms(g)
		for _, candidates := range index.candidates(g, leading) {
			for _, other := range candidates {
				if other >= first[i] {
					break
				}
				if resembles(g, gists[other]) {
					first[i] = other
				}
			}
		}
		for position, term := range leading {
			index.add(term, len(g.terms), position, i)
		}
	}
	return first
}

// gistIndex finds gists by their terms. Its lists of indexes are in rising order.
type gistIndex struct {
	holders map[int][]int     // of all the gists
	leading map[int][]*bucket // of those added so far
}

// bucket is the gists of one size that have a term at one position among their leading terms.
type bucket struct {
	size, position int
	gists          []int
}

func (x gistIndex) byRarity(a, b int) int {
	return cmp.Or(cmp.Compare(len(x.holders[a]), len(x.holders[b])), cmp.Compare(a, b))
}

// leadingTerms returns the rarest terms of g: one more than a similar gist can lack.
func (x gistIndex) leadingTerms(g gist) []int {
	if len(g.terms) == 0 {
		return []int{-1} // It resembles the other empty ones.
	}
	return slices.SortedFunc(slices.Values(g.terms), x.byRarity)[:len(g.terms)*(100-leastOverlap)/100+1]
}

func (x gistIndex) add(term, size, position, gist int) {
	i := slices.IndexFunc(x.leading[term], func(b *bucket) bool { return b.size == size && b.position == position })
	if i < 0 {
		i, x.leading[term] = len(x.leading[term]), append(x.leading[term], &bucket{size: size, position: position})
	}
	x.leading[term][i].gists = append(x.leading[term][i].gists, gist)
}

// candidates returns lists that hold every earlier gist which g may resemble.
func (x gistIndex) candidates(g gist, leading []int) (lists [][]int) {
	count := 0
	for position, term := range leading {
		for _, b := range x.leading[term] {
			if mostShared := min(len(g.terms)-position, b.size-b.position); overlapsEnough(mostShared, len(g.terms), b.size) {
				lists, count = append(lists, b.gists), count+len(b.gists)
			}
		}
	}
	for _, term := range g.name { // g stands out from those that lack it.
		if holders := x.holders[term]; len(holders) < count && slices.Contains(g.terms, term) {
			lists, count = [][]int{holders}, len(holders)
		}
	}
	return lists
}
