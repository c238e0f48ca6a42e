package lint

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

const keep = "\n// Files one record away for good.\n//\n//tool:name keep\n//tool:nolint missing-description\nfunc Keep"

func TestDroppedMiddleResult(t *testing.T) {
	results := func(middle string) []string {
		return lintAll(t, "type Response struct{}\ntype Failure struct{}\nfunc (*Failure) Error() string { return \"\" }"+
			keep+"() (n int, m "+middle+", err error) { return }")
	}
	assert.Equal(t, []string{"dropped-value Keep"}, results("bool"))
	assert.Equal(t, []string{"dropped-value Keep"}, results("*string"))
	assert.Equal(t, []string{"dropped-value Keep"}, results("[]error"))
	assert.Equal(t, []string{"bad-signature Keep"}, results("*Failure"))
	assert.Empty(t, results("*Response"))
}

func TestDroppedUnexportedFields(t *testing.T) {
	const types = `
type hidden struct{ id int }

type Result struct {
	Inner hidden
	Empty struct{ _ int }
	Mixed struct{ id, ID int }
	Meant struct {
		//tool:omit
		id int
	}
}`
	assert.Equal(t, []string{"dropped-value Keep"}, lintAll(t, types+keep+"(hidden) {}"))
	assert.Equal(t, []string{"dropped-value Inner"}, lintAll(t, types+keep+"() (r Result) { return }"))
}

func TestValidateOfAParameterThatIsNeverCalled(t *testing.T) {
	parameter := func(method string) []string {
		return lintAll(t, "type Line struct{ N int }\nfunc (*Line) Validate"+method+keep+"(id int, lines []Line) {}")
	}
	assert.Equal(t, []string{"unenforced-rule Keep"}, parameter("() []error { return nil }"))
	assert.Empty(t, parameter("() error { return nil }"))
	assert.Empty(t, parameter("(registry string) error { return nil }"), "it is for another framework")
}

func TestValidateOfStructuredOutputThatIsNeverCalled(t *testing.T) {
	assert.Equal(t, []string{"unenforced-rule Verdict"}, lintAll(t, `
//tool:schema verdict
type Verdict struct {
	Passed bool // Whether it may ship.
}

func (Verdict) Validate() bool { return true }`))
}

func TestUntypedConstantOfAnEnum(t *testing.T) {
	enum := func(directives, constants string) []string {
		return lintAll(t, directives+"//tool:enum\ntype Speed string\nconst (\nSlow Speed = \"slow\"\n"+constants+"\n)"+keep+"(speed Speed) {}")
	}
	const untyped = `Fast = "fast"` + "\n" + `Fastest = "fastest"`
	assert.Equal(t, []string{"dropped-value Fast", "dropped-value Fastest"}, enum("", untyped))
	assert.Empty(t, enum("//tool:nolint dropped-value\n", untyped))
	for _, meant := range []string{`Fast Speed = "fast"`, `Fast = Speed("fast")`, `Header string = "X-Speed"`, `header = "X-Speed"`, `Most = 3`} {
		assert.Empty(t, enum("", meant), meant)
	}
}

func TestKeywordsThatADefinedTypeLoses(t *testing.T) {
	declared := func(declaration string) []string {
		return lintAll(t, "//tool:pattern ^[0-9]+$\ntype ID string\ntype Word string\n"+declaration+keep+"(order OrderID) {}")
	}
	assert.Equal(t, []string{"unenforced-rule OrderID"}, declared("type OrderID ID"))
	for _, meant := range []string{
		"type OrderID = ID", "type OrderID Word", "type OrderID []ID",
		"//tool:maxLength 9\ntype OrderID ID", "//tool:nolint unenforced-rule\ntype OrderID ID",
	} {
		assert.Empty(t, declared(meant), meant)
	}
}
