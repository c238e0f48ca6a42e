package scenario_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const marker = " // want "

// takeMarkers notes the findings that a file expects, and returns it without the
// markers, which would otherwise be arguments of the directives that they follow.
func (m *module) takeMarkers(name, content string) string {
	lines := strings.Split(content, "\n")
	for i, line := range lines {
		code, wants, _ := strings.Cut(line, marker)
		lines[i] = code
		for want := range strings.FieldsSeq(wants) {
			rule, word, exact := strings.Cut(want, "@")
			key := fmt.Sprintf("%s %s:%d:", rule, name, i+1)
			if exact {
				require.Contains(m.t, code, word, key)
				key += fmt.Sprint(strings.Index(code, word)+1, ":")
			}
			m.wanted = append(m.wanted, key)
		}
	}
	return strings.Join(lines, "\n")
}

var errorLine = regexp.MustCompile(`(?m)^(\S+:\d+:\d+:) error: .* \[([a-z-]+)\]\n([ \t]+\S)?`)

// findings holds one run to exactly the marked errors, each with a hint, and to writing nothing.
func (m *module) findings(args []string) {
	before := m.snapshot()
	m.expect(1, m.toolgen, args...)
	assert.Equal(m.t, before, m.snapshot(), "%s: files changed", m.where)

	missing := slices.Clone(m.wanted)
	var unexpected []string
	for _, match := range errorLine.FindAllStringSubmatch(m.output, -1) {
		assert.NotEmpty(m.t, match[3], "%s: no hint after %s", m.where, match[0])
		got := match[2] + " " + filepath.ToSlash(match[1])
		if i := slices.IndexFunc(missing, func(want string) bool { return strings.HasPrefix(got, want) }); i >= 0 {
			missing = slices.Delete(missing, i, i+1)
		} else {
			unexpected = append(unexpected, match[0])
		}
	}
	if len(missing)+len(unexpected) > 0 {
		m.t.Errorf("%s\nmissing:\n%s\nunexpected:\n%s", m.where, strings.Join(missing, "\n"), strings.Join(unexpected, "\n"))
	}
}
