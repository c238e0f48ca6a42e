package docs_test

import (
	"path"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/internal/gen/wellknown"
)

func TestWellKnownTypes(t *testing.T) {
	want := map[string]string{}
	for _, row := range wellknown.Table {
		want[path.Base(row.Package)+"."+row.Name] = row.Meaning
	}
	_, section, _ := strings.Cut(read(t, "types.md"), "\n## Well-known types\n")
	section, _, _ = strings.Cut(section, "\n## ")
	got, name := map[string]string{}, regexp.MustCompile(`\w+\.\w+`)
	for _, row := range regexp.MustCompile("(?m)^\\| (`.*`) \\| (.*) \\|$").FindAllStringSubmatch(section, -1) {
		for _, goType := range name.FindAllString(row[1], -1) {
			got[goType] = row[2]
		}
	}
	assert.Equal(t, want, got)
}
