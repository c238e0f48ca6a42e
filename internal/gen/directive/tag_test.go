package directive_test

import (
	"fmt"
	"go/token"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
)

var tagPos = token.Position{Filename: "x.go", Line: 3, Column: 7}

func parseTag(tag string) (facts []string, findings []diag.Finding) {
	var report diag.List
	for _, d := range directive.ParseTag(tag, tagPos, &report) {
		facts = append(facts, fmt.Sprintf("%s%q", d.Name, d.Texts()))
	}
	return facts, report.Sorted()
}

func TestTagFacts(t *testing.T) {
	for value, want := range map[string][]string{
		"":                                nil,
		"-":                               {"omit[]"},
		"required,nullable,":              {"required[]", "nullable[]"},
		"required=false,title=T,readOnly": nil,
		"minimum=1, maximum=2":            {`minimum["1"]`, `maximum["2"]`},
		"enum=a b,enum=,default=a":        {`enum["a b" ""]`, `default["a"]`},
		"example=1,example=2":             {`example["1"]`, `example["2"]`},
		"description=a, b,c,required":     {`description["a, b,c"]`, "required[]"},
		`description=a\,minimum=1`:        {`description["a,minimum=1"]`},
		"description=x=1, y=2":            {`description["x=1, y=2"]`},
		`pattern=^a{1,2}$,minLength=1`:    {`pattern["^a{1,2}$"]`, `minLength["1"]`},
		"the city, or the town":           {`description["the city, or the town"]`},
		"required, unless n=0":            {`description["required, unless n=0"]`},
	} {
		facts, findings := parseTag(`json:"a" jsonschema:` + strconv.Quote(value))
		assert.Empty(t, findings, value)
		assert.Equal(t, want, facts, value)
	}
}

func TestDescriptionTag(t *testing.T) {
	facts, _ := parseTag(`jsonschema_description:"a, minimum=1" jsonschema:"required"`)
	assert.Equal(t, []string{"required[]", `description["a, minimum=1"]`}, facts)
	facts, _ = parseTag(`jsonschema_description:"loses" jsonschema:"description=wins"`)
	assert.Equal(t, []string{`description["wins"]`}, facts)
}

func TestBadTags(t *testing.T) {
	for _, tag := range []string{
		`jsonschema:"minimun=1"`,
		`jsonschema:"minimum=one"`,
		`jsonschema:"enum=a,b"`,
		`jsonschema:"exclusiveMinimum=true"`,
		`jsonschema:"anyof_required=a"`,
		`jsonschema:"pattern=^\d$"`,
		`json:"a",jsonschema:"required"`,
	} {
		_, findings := parseTag(tag)
		require.Len(t, findings, 1, tag)
		assert.Equal(t, diag.BadTag, findings[0].Rule, tag)
		assert.Equal(t, tagPos, findings[0].Pos, tag)
		assert.NotEmpty(t, findings[0].Hint, tag)
	}
}
