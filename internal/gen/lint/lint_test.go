package lint

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/gen/diag"
)

const (
	ship   = "\n// Sends a parcel to a customer.\n//tool:name ship\n"
	refund = "\n// Pays the price of an order back.\n//tool:name refund\n"
)

// withArgs returns a tool whose argument struct has the fields. A ' stands for a backquote.
func withArgs(fields string) string {
	return "type Args struct {\n" + strings.ReplaceAll(fields, "'", "`") + "\n}\n" + ship + "func Ship(Args) {}\n"
}

func numbered(count int, goType string) (fields string) {
	for i := range count {
		fields += fmt.Sprintf("F%d %s // Text.\n", i, goType)
	}
	return fields
}

func TestRules(t *testing.T) {
	const colors = "type Color string\nconst (Red Color = `red`\nBlue Color = `blue`)\n"
	for name, c := range map[string]struct {
		source string
		want   []string
	}{
		"a notice is not a description": {"//tool:name a\n//tool:deprecated Use another.\nfunc A() {}", []string{"missing-description A"}},
		"plain parameters":              {ship + "//tool:param to Where.\nfunc Ship(to, noteID string) {}", []string{"missing-description noteID"}},
		"nested properties":             {withArgs("// Boxes.\nBoxes map[string][]*struct{ Size int }"), []string{"missing-description Size"}},
		"described elements":            {withArgs("Tags map[string][]*Tag") + "// A label.\ntype Tag string", nil},
		"commented enum":                {withArgs("Way Way") + "//tool:enum\ntype Way string\nconst Air Way = `air` // Fast.", nil},
		"a recursive type":              {withArgs("Root Tree") + "type Tree map[string]Tree", []string{"missing-description Root"}},
		"results need no comments":      {ship + "func Ship() (r struct{ ID string }) { return }", nil},
		"variants": {
			withArgs("To To // Where.") + "//tool:oneOf Home Desk\ntype To interface{}\ntype Home struct{ Street string }\ntype Desk int",
			[]string{"missing-description Street"},
		},

		"action":            {withArgs("Action string // What to do."), []string{"action-switch Action"}},
		"optional action":   {withArgs("Action *string // A filter."), nil},
		"method of verbs":   {withArgs("//tool:enum get_one listAll zap\nMethod string // What to do."), []string{"action-switch Method"}},
		"method of payment": {withArgs("//tool:enum card cash\nMethod string // How to pay."), nil},
		"method of HTTP":    {withArgs("//tool:enum GET DELETE\nMethod string // The verb."), nil},
		"arithmetic":        {withArgs("//tool:enum add subtract\nOperation string // Which."), nil},

		"most parameters":   {withArgs(numbered(mostParameters, "*int")), nil},
		"one more":          {withArgs(numbered(mostParameters+1, "*int")), []string{"too-many-parameters Ship"}},
		"most required":     {withArgs(numbered(mostRequired, "int")), nil},
		"one more required": {withArgs(numbered(mostRequired+1, "int")), []string{"too-many-parameters Ship"}},

		"constants, used twice": {withArgs("A Color // A.\nB []Color // B.") + colors, []string{"missing-enum Color"}},
		"constants as keys":     {withArgs("A map[Color]int // A.") + colors, []string{"missing-enum Color"}},
		"an open set":           {withArgs("//tool:pattern ^[a-z]+$\nA Color // A.") + colors, nil},
		"a lone constant":       {withArgs("A Zone // A.") + "type Zone string\nconst Default Zone = `eu`", nil},

		"tags": {
			withArgs("A []int 'validate:\"min=1\"' // A.\nB int 'binding:\"required\"' // B.\nC int 'validate:\"-\"' // C."),
			[]string{"unenforced-tag A", "unenforced-tag B"},
		},
		"tags with Validate": {withArgs("A int 'validate:\"min=1\"' // A.") + "func (*Args) Validate() error { return nil }", nil},

		"formats": {withArgs("//tool:format iban\nA []string // A.\n//tool:format uuid\nB string // B."), []string{"unenforced-format format"}},

		"any as the result":      {ship + "func Ship() map[string]any { return nil }", []string{"any-result Ship"}},
		"any in the result":      {ship + "func Ship() (r []struct{ Extra any }) { return }", []string{"any-result Extra"}},
		"a schema type":          {"//tool:schema verdict\ntype V struct {\nBare int\nLoose any // A.\n}", []string{"missing-description Bare", "untyped-argument Loose"}},
		"a silenced schema type": {"//tool:schema verdict\n//tool:nolint missing-description\ntype V struct{ Bare int }", nil},
		"any in arguments":       {withArgs("A any // A."), []string{"untyped-argument A"}},

		"property names": {
			withArgs("A int 'json:\"per-page\"' // A.\nB int 'json:\"a.b\"' // B.\nC int 'json:\"$top\"' // C.\nAño int // D."),
			[]string{"property-name C", "property-name A"},
		},
		"mistakes": {withArgs("A chan int\nB []func()\nC int"), []string{"unsupported-type A", "unsupported-type B", "missing-description C"}},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, lintAll(t, c.source)) })
	}
}

func TestNolint(t *testing.T) {
	const (
		quiet = "//tool:nolint missing-description\n"
		inner = "type Inner struct{ Bare int }\n"
	)
	bare := []string{"missing-description Bare"}
	for name, c := range map[string]struct {
		source string
		want   []string
	}{
		"on the tool":           {inner + ship + quiet + "func Ship(Inner) {}", nil},
		"on the arguments":      {quiet + inner + ship + "func Ship(*Inner) {}", nil},
		"on a field":            {inner + withArgs(quiet+"In Inner"), nil},
		"on an element's type":  {quiet + inner + withArgs("In []*Inner"), nil},
		"of another rule":       {inner + ship + "//tool:nolint any-result\nfunc Ship(Inner) {}", bare},
		"on one of two fields":  {inner + withArgs(quiet+"A Inner\nB Inner // B."), bare},
		"on one of two tools":   {inner + ship + quiet + "func Ship(Inner) {}\n" + refund + "func Refund(Inner) {}", bare},
		"on neither tool":       {inner + ship + "func Ship(Inner) {}\n" + refund + "func Refund(Inner) {}", bare},
		"embedded in two types": {inner + withArgs("Inner") + refund + "func Refund(struct{ Inner }) {}", bare},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, lintAll(t, c.source)) })
	}
}

func TestOtherModulesAreNotReported(t *testing.T) {
	x := newFixture(t)
	x.add("example.com/lib", "type Box[T any] struct {\n//tool:format iban\nA string `json:\"$a\" validate:\"min=1\"`\nB any\nItem T\n}")
	All(x.add("example.com/app", `import "example.com/lib"`+"\ntype Mine struct{ Bare int }\n"+
		ship+"func Ship(b lib.Box[Mine]) lib.Box[Mine] { return b }"), &x.report)
	assert.Equal(t, []string{"missing-description Bare"}, x.found())
}

func TestTypeSharedByPackagesIsReportedOnce(t *testing.T) {
	x := newFixture(t)
	All(x.add("example.com/app/a", withArgs("Bare int")), &x.report)
	All(x.add("example.com/app/b", `import "example.com/app/a"`+"\n"+refund+"func Refund(a.Args) {}"), &x.report)
	assert.Equal(t, []string{"missing-description Bare"}, x.found())
}

func TestMessageNamesToolAndProperty(t *testing.T) {
	x := newFixture(t)
	All(x.add("example.com/app", ship+"func Ship(secretKey string) {}"), &x.report)
	findings := x.report.Sorted()
	require.Len(t, findings, 1)
	assert.Contains(t, findings[0].Message, "ship")
	assert.Contains(t, findings[0].Message, "secret_key")
	assert.Contains(t, findings[0].Hint, "secretKey")
}

func TestGeneratingOnlyWarns(t *testing.T) {
	x := newFixture(t)
	Generating(x.add("example.com/app", withArgs("//tool:format iban\nAction string")), &x.report)
	Generating(x.add("example.com/app/pro", "//go:build pro\n\npackage pro\n"+refund+"func Refund() {}"), &x.report)
	assert.Equal(t, []string{"unenforced-format format", "missing-description Action", "tagged-out Refund"}, x.found())
	assert.Zero(t, x.report.Errors())
	for _, f := range x.report.Sorted() {
		assert.Equal(t, diag.Warning, f.Severity, f.Rule)
	}
}
