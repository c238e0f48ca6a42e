// Package tokens estimates how much of a model's context some definitions take.
package tokens

import (
	"strings"
	"unicode/utf8"

	"github.com/toolgen/toolgen/runtime/tool"
)

// Estimate counts what a model is shown of each tool: its name, description, input
// schema and examples. Four ASCII characters make a token, and any other character is one.
func Estimate(definitions ...tool.Definition) (total int) {
	const asciiPerToken = 4
	for _, d := range definitions {
		ascii := 0
		for _, c := range d.Name + d.Description + d.InputSchema + strings.Join(d.Examples, "") {
			if c < utf8.RuneSelf {
				ascii++
			} else {
				total++
			}
		}
		total += (ascii + asciiPerToken - 1) / asciiPerToken
	}
	return total
}
