// Package suggest finds the names that a mistyped one was probably meant to be.
package suggest

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
)

// These bound the work that one absurd word, or an absurd list of names, can cause.
const (
	longest         = 128
	mostComparisons = 1 << 22 // of two characters
)

// Nearest returns up to three of names that are close to word, the closest first.
func Nearest(word string, names []string) []string {
	letters := 0
	for _, name := range names {
		letters += min(len(name), longest)
	}
	if word == "" || len(word) > longest || letters > mostComparisons/len(word) {
		return nil
	}
	type candidate struct {
		name     string
		distance int
	}
	var near []candidate
	typed := squash(word)
	for _, name := range names {
		if len(name) > longest {
			continue
		}
		known := squash(name)
		d := Distance(typed, known)
		a, b := utf8.RuneCountInString(typed), utf8.RuneCountInString(known)
		if oneHoldsTheOther(typed, known) || d < min(a, b) && d <= max(1, max(a, b)/3) || d == 0 {
			near = append(near, candidate{name, d})
		}
	}
	slices.SortStableFunc(near, func(a, b candidate) int { return cmp.Compare(a.distance, b.distance) })
	var best []string
	for _, c := range near[:min(3, len(near))] {
		if c.distance <= near[0].distance+1 {
			best = append(best, c.name)
		}
	}
	return best
}

// IsSlip reports whether word is name itself, mistyped, shortened or with something around it.
// A name that is merely near may have another word in it, as delete_user has for rename_user.
func IsSlip(word, name string) bool {
	const mostTypos = 2
	typed, known := squash(word), squash(name)
	return oneHoldsTheOther(typed, known) || Distance(typed, known) <= mostTypos
}

func oneHoldsTheOther(a, b string) bool {
	return min(len(a), len(b)) >= 3 && (strings.Contains(a, b) || strings.Contains(b, a))
}

var separators = strings.NewReplacer("_", "", "-", "", " ", "")

func squash(s string) string { return separators.Replace(strings.ToLower(s)) }

// Distance counts the insertions, deletions, replacements and swaps of neighbours that turn one word into another.
func Distance(from, to string) int {
	a, b := []rune(from), []rune(to)
	before, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range last {
		last[j] = j
	}
	for i := 1; i <= len(a); i++ {
		row[0] = i
		for j := 1; j <= len(b); j++ {
			replace := last[j-1]
			if a[i-1] != b[j-1] {
				replace++
			}
			row[j] = min(replace, last[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], before[j-2]+1)
			}
		}
		before, last, row = last, row, before
	}
	return last[len(b)]
}
