package lint

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestLengthsAreCountedInCharacters(t *testing.T) {
	source := func(name, description int) string {
		const start = "Files one record away. "
		return "// " + start + strings.Repeat("é", description-len(start)) + "\n//tool:name " + strings.Repeat("n", name) + "\nfunc Keep() {}"
	}
	assert.Empty(t, lintAll(t, source(59, 2048)))
	assert.Equal(t, []string{"long-name Keep"}, lintAll(t, source(60, 2048)))
	assert.Equal(t, []string{"long-description Keep"}, lintAll(t, source(59, 2049)))
}

func TestUntypedArgument(t *testing.T) {
	assert.Equal(t, []string{"untyped-argument Deep", "untyped-argument Own"}, lintAll(t, `
type Blob struct{}

func (*Blob) UnmarshalJSON([]byte) error { return nil }

//tool:nolint missing-description
type Args struct {
	Items []struct{ Deep *any }
	Own   Blob
	Map   map[string]any
	//tool:nolint untyped-argument
	Meant any
}

// Files one record away for good.
//
//tool:name keep
func Keep(Args) {}`))
}
