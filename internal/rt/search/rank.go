package search

import (
	"math"
	"slices"
	"strings"
)

// Search returns the places, in the list given to New, of the n tools that match query best.
// A tool whose name is the query comes first, and of two equal matches the earlier.
//
// allowed, unless nil, is asked once about each tool. The answer is that of an
// index of the allowed tools alone, so it reveals nothing about the others.
func (x *Index) Search(query string, n int, allowed func(tool int) bool) []int {
	if n <= 0 {
		return nil
	}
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
	count   float64           // of the allowed
	worth   [][fields]float64 // what one occurrence counts for, given the field's length
	scores  []float64
}

func (x *Index) newRanking(allowed func(tool int) bool) *ranking {
	n := len(x.lengths)
	r := &ranking{allowed: make([]bool, n), worth: make([][fields]float64, n), scores: make([]float64, n)}
	// A field's average is over the tools that have it. Few may have an enum, which would then always seem long.
	var words, tools [fields]int
	for tool := range n {
		if r.allowed[tool] = allowed == nil || allowed(tool); r.allowed[tool] {
			r.count++
			for f, length := range x.lengths[tool] {
				words[f] += length
				tools[f] += min(length, 1)
			}
		}
	}
	for tool := range n {
		for f, length := range x.lengths[tool] {
			relative := float64(length*tools[f]) / float64(max(words[f], 1))
			r.worth[tool][f] = fieldWeight[f] / (1 - lengthImpact + lengthImpact*relative)
		}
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
		if r.allowed[p.tool] {
			frequency := 0.0
			for f, count := range p.counts {
				frequency += float64(count) * r.worth[p.tool][f]
			}
			r.scores[p.tool] += weight * frequency / (saturation + frequency)
		}
	}
}

// best returns the places of the n highest scores above 0.
func best(scores []float64, n int) []int {
	var top []int
	floor := 0.0
	trim := func() {
		slices.SortFunc(top, func(a, b int) int {
			switch {
			case scores[a] > scores[b]:
				return -1
			case scores[a] < scores[b]:
				return 1
			}
			return a - b
		})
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
