// Package reasoning finds the reasoning that some servers leave at the start of a model's text.
package reasoning

import "strings"

// Skip returns text without a leading <think>…</think>. If the tag is never closed, the model gave no answer.
func Skip(text string) string {
	rest, found := strings.CutPrefix(strings.TrimLeft(text, space), "<think>")
	if !found {
		return text
	}
	_, answer, _ := strings.Cut(rest, "</think>")
	return strings.TrimLeft(answer, space)
}

const space = " \t\r\n"
