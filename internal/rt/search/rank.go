package search

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/toolgen/toolgen/internal/wire"
)

// queryBytes is as much of a query as is read. It bounds the cost of a search, and is several paragraphs.
const queryBytes = 4 << 10

// Search returns the places, in the list given to New, of the n tools that match query best.
// A tool whose name is the query comes first, and of two equal matches the earlier.
//
// allowed, unless nil, is asked once about each tool. The answer is that of an
// index of the allowed tools alone, so it reveals nothing about the others.
func (x *Index) Search(query string, n int, allowed func(tool int) bool) []int {
	if n <= 0 {
		return nil
	}
	query = wire.Cut(query, queryBytes)
	r := x.newRanking(allowed)
	for _, term := range x.parse(query) {
		r.add(x.postings[term.id], term.weight)
	}
	if tool, found := x.names[strings.TrimSpace(query)]; found && r.allowed[tool] {
		r.scores[tool] = math.Inf(1)
	}
	return best(r.scores, n)
}

type queryTerm struct {
	id     int
	weight float64
}

// parse returns each term of query once, so that repeating a word costs no more than reading it.
func (x *Index) parse(query string) []queryTerm {
	var terms []queryTerm
	places := map[int]int{}
	newSplitter(func(term string, weight float64) {
		id, known := x.terms[term]
		if !known {
			return
		}
		if i, seen := places[id]; seen {
			terms[i].weight = max(terms[i].weight, weight)
		} else {
			places[id], terms = len(terms), append(terms, queryTerm{id, weight})
		}
	}).split(query)
	return terms
}

// ranking scores the allowed tools, with statistics of those tools only.
type ranking struct {
	allowed []bool
	count   float64   // of the allowed
	halfway []float64 // for each tool, the frequency at which a term earns half of what it can
	scores  []float64
}

func (x *Index) newRanking(allowed func(tool int) bool) *ranking {
	n := len(x.lengths)
	r := &ranking{allowed: make([]bool, n), halfway: make([]float64, n), scores: make([]float64, n)}
	total := 0.0
	for tool, length := range x.lengths {
		if r.allowed[tool] = allowed == nil || allowed(tool); r.allowed[tool] {
			r.count++
			total += length
		}
	}
	for tool, length := range x.lengths {
		r.halfway[tool] = saturation * (1 - lengthImpact + lengthImpact*min(length*r.count/max(total, 1), longest))
	}
	return r
}

func (r *ranking) add(postings []posting, weight float64) {
	having := 0.0
	for _, p := range postings {
		if r.allowed[p.tool] {
			having++
		}
	}
	weight *= math.Log(1 + (r.count-having+0.5)/(having+0.5))
	for _, p := range postings {
		if frequency := float64(p.frequency); r.allowed[p.tool] {
			r.scores[p.tool] += weight * frequency / (frequency + r.halfway[p.tool])
		}
	}
}

// best returns the places of the n highest scores above 0.
func best(scores []float64, n int) []int {
	var top []int
	floor := 0.0
	trim := func() {
		slices.SortFunc(top, func(a, b int) int { return cmp.Or(cmp.Compare(scores[b], scores[a]), a-b) })
		if len(top) >= n {
			top, floor = top[:n], scores[top[n-1]]
		}
	}
	for tool, score := range scores {
		if score > floor {
			if top = append(top, tool); len(top)/2 >= n {
				trim()
			}
		}
	}
	trim()
	return top
}
