// Command toolgen-vet checks //tool: directives and descriptions under go vet:
//
//	go vet -vettool="$(go tool -n toolgen-vet)" ./...
//
// With -fix, go vet also fixes stray spaces and misspelt directives.
package main

import (
	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/toolgen/toolgen/gen/analyzer"
)

func main() { unitchecker.Main(analyzer.Analyzer, sources) }
