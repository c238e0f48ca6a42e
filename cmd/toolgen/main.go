// Command toolgen turns functions with //tool: comments into tools for language models.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"strings"

	"github.com/toolgen/toolgen/gen"
)

func main() {
	tags := flag.String("tags", "", "build tags, separated by commas")
	flag.Parse()
	config := gen.Config{Tags: strings.FieldsFunc(*tags, func(c rune) bool { return c == ',' })}
	files, findings, err := gen.Generate(context.Background(), config, flag.Args()...)
	for _, f := range findings {
		fmt.Fprintf(os.Stderr, "%s: %s: %s [%s]\n\t%s\n", f.Pos, f.Severity, f.Message, f.Rule, f.Hint)
	}
	for _, file := range files {
		if err == nil && file.Content == nil {
			err = os.Remove(file.Path)
		} else if err == nil {
			err = os.WriteFile(file.Path, file.Content, 0o666)
		}
	}
	switch {
	case err != nil:
		fmt.Fprintln(os.Stderr, "toolgen:", err)
		os.Exit(2)
	case len(findings) > 0:
		os.Exit(1)
	}
}
