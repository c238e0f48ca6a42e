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

func TestValidateOfAnAnswerThatIsNeverCalled(t *testing.T) {
	assert.Equal(t, []string{"unenforced-rule Verdict"}, lintAll(t, `
//tool:schema verdict
type Verdict struct {
	Passed bool // Whether it may ship.
}

func (Verdict) Validate() bool { return true }`))
}
