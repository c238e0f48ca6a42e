// Package docs_test keeps the manual true: its code compiles, its links lead somewhere, and its tables are fresh.
package docs_test

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/markdown"
	"github.com/toolgen/toolgen/internal/rt/format"
)

var update = flag.Bool("update", false, "rewrite the tables of reference/directives.md")

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

func pages(t *testing.T) []string {
	t.Helper()
	paths := []string{"../README.md"}
	for _, pattern := range []string{"*.md", "reference/*.md"} {
		found, err := filepath.Glob(pattern)
		require.NoError(t, err)
		require.NotEmpty(t, found, pattern)
		paths = append(paths, found...)
	}
	return paths
}

// flatten drops indentation and alignment, which depend on where the code stands.
func flatten(code string) string {
	var b strings.Builder
	for line := range strings.Lines(code) {
		b.WriteString("\n" + strings.Join(strings.Fields(line), " "))
	}
	return b.String() + "\n"
}

var goBlock = regexp.MustCompile("(?s)(<!-- checked by the lint tests -->\n)?```go\n(.*?)```")

// goFiles returns the text of the Go files of every module, by path.
func goFiles(t *testing.T) map[string]string {
	t.Helper()
	files := map[string]string{}
	require.NoError(t, filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && path != ".." && (entry.Name() == "testdata" || strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case strings.HasSuffix(path, ".go"):
			files[filepath.ToSlash(path)] = read(t, path)
		}
		return nil
	}))
	return files
}

// Every module is built, so a block that is an excerpt of a Go file compiles.
func TestCodeIsExcerpted(t *testing.T) {
	var sources strings.Builder
	for _, text := range goFiles(t) {
		sources.WriteString(flatten(text))
	}
	checked := 0
	for _, page := range pages(t) {
		for _, block := range goBlock.FindAllStringSubmatch(read(t, page), -1) {
			if block[1] == "" && page != "tutorial.md" { // .ci/install follows the tutorial.
				checked++
				assert.True(t, strings.Contains(sources.String(), flatten(block[2])), "%s: no Go file holds\n%s", page, block[2])
			}
		}
	}
	assert.Positive(t, checked)
}

var (
	example        = regexp.MustCompile(`(?m)^func Example`)
	internalImport = regexp.MustCompile(`"\S+/internal(/\S+)?"`)
	fixture        = regexp.MustCompile(`\b(billing|adaptertest|samples|testtools)\.[A-Z]\w*`)
)

// A user cannot import an internal package, and so could not paste such code.
func TestCodeUsesNoInternalFixture(t *testing.T) {
	checked := 0
	for path, text := range goFiles(t) {
		if example.MatchString(text) && !strings.Contains(path, "/internal/") {
			checked++
			assert.Empty(t, internalImport.FindAllString(text, -1), "%s has an Example", path)
		}
	}
	assert.Positive(t, checked)
	for _, page := range pages(t) {
		for _, block := range goBlock.FindAllString(read(t, page), -1) {
			assert.Empty(t, internalImport.FindAllString(block, -1), page)
			assert.Empty(t, fixture.FindAllString(block, -1), page)
		}
	}
}

// A block that lacks a fence would escape the tests above.
func TestFencesArePaired(t *testing.T) {
	for _, page := range pages(t) {
		assert.Zero(t, strings.Count(read(t, page), "```")%2, page)
	}
}

func TestTheTutorialIsShort(t *testing.T) {
	assert.LessOrEqual(t, len(strings.Fields(read(t, "tutorial.md"))), 1200)
}

var (
	link        = regexp.MustCompile(`\]\(([^)#:]*)(#[^)]*)?\)`)
	heading     = regexp.MustCompile(`(?m)^#+ (.*)$`)
	punctuation = regexp.MustCompile(`[^\w -]`)
)

// anchors returns the fragments that GitHub gives to a page's headings.
func anchors(page string) []string {
	var fragments []string
	for _, match := range heading.FindAllStringSubmatch(page, -1) {
		words := punctuation.ReplaceAllString(strings.ToLower(match[1]), "")
		fragments = append(fragments, "#"+strings.ReplaceAll(words, " ", "-"))
	}
	return fragments
}

func TestLinks(t *testing.T) {
	readme := read(t, "../README.md")
	for _, page := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(goBlock.ReplaceAllString(read(t, page), ""), -1) {
			target, fragment := page, match[2]
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			_, err := os.Stat(target)
			if assert.NoError(t, err, page) && fragment != "" {
				assert.Contains(t, anchors(read(t, target)), fragment, "%s links to %s", page, target)
			}
		}
		if page != "../README.md" {
			assert.Contains(t, readme, "(docs/"+filepath.ToSlash(page)+")", "the README lists every page")
		}
	}
}

func TestDirectiveTables(t *testing.T) {
	const begin, end = "go test ./docs -update -->\n", "<!-- End of the tables. -->"
	var tables strings.Builder
	var site directive.Site
	for _, spec := range directive.Table {
		if spec.Sites != site {
			site = spec.Sites
			fmt.Fprintf(&tables, "\n| On: %s | Meaning |\n|---|---|\n", site)
		}
		fmt.Fprintf(&tables, "| %s | %s |\n", markdown.Code(spec.Usage()), markdown.Cell(spec.Meaning))
	}
	fmt.Fprintf(&tables, "\nEnforced formats: %s.\n\n", strings.Join(format.Names(), ", "))

	page := read(t, "reference/directives.md")
	head, _, _ := strings.Cut(page, begin)
	_, tail, _ := strings.Cut(page, end)
	want := head + begin + tables.String() + end + tail
	if *update {
		require.NoError(t, os.WriteFile("reference/directives.md", []byte(want), 0o666))
		return
	}
	assert.Equal(t, want, page, "run go test ./docs -update")
}
