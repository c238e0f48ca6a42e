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

func TestUntypedArgumentFindsAStringOfUnstatedForm(t *testing.T) {
	x := newFixture(t)
	x.add("net/netip", "type Addr struct{}\n\nfunc (*Addr) UnmarshalText([]byte) error { return nil }")
	All(x.add("example.com/app", `import "net/netip"

//tool:nolint missing-description
type Args struct {
	Bare *netip.Addr
	List []netip.Addr
	//tool:format ipv4
	Formatted netip.Addr
	//tool:example ::1
	Shown netip.Addr
	//tool:example ["::1"]
	Listed []netip.Addr
}

// Blocks some hosts for good.
//
//tool:name block
func Block(Args) netip.Addr { return netip.Addr{} }`), &x.report)
	assert.Equal(t, []string{"untyped-argument Bare", "untyped-argument List"}, x.found())
}

func TestOmitThatAnAnyWouldIgnore(t *testing.T) {
	source := func(result string) string {
		return `
type Account struct {
	//tool:omit
	Token string
	//tool:omit
	//tool:nolint unenforced-rule
	Cache string
}

type Query struct {
	//tool:omit
	Debug bool
}

// Finds a record by its owner.
//
//tool:name find
//tool:nolint any-result
func Find(Query) (r ` + result + `) { return }`
	}
	assert.Equal(t, []string{"unenforced-rule omit"}, lintAll(t, source("map[string]any")))
	assert.Empty(t, lintAll(t, source("struct{ A any; B *Account }")), "it has an encoder, which an any uses too")
	assert.Empty(t, lintAll(t, source("int")))
}
