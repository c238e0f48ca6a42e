package tables

import (
	"encoding/json"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/gen/build"
	"github.com/toolgen/toolgen/internal/gen/compat"
	"github.com/toolgen/toolgen/internal/gen/diag"
	"github.com/toolgen/toolgen/internal/gen/directive"
	"github.com/toolgen/toolgen/internal/gen/interpret"
	"github.com/toolgen/toolgen/internal/gen/keyword"
	"github.com/toolgen/toolgen/internal/gen/load"
	"github.com/toolgen/toolgen/internal/gen/lock"
	"github.com/toolgen/toolgen/internal/gen/markdown"
	"github.com/toolgen/toolgen/internal/gen/model"
	"github.com/toolgen/toolgen/internal/gen/wellknown"
	"github.com/toolgen/toolgen/internal/rt/jsontree"
	"github.com/toolgen/toolgen/runtime/provider"
	"github.com/toolgen/toolgen/runtime/tool"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestEveryRowReachesEveryStage(t *testing.T) {
	var report diag.List
	pkg := must(build.Packages(t.Context(), load.Config{}, []string{"."}, &report))[0].Package
	require.Zero(t, report.Errors(), report.Sorted())
	must(lock.Entries([]*model.Package{pkg}))
	find := func(t *testing.T, name string) *model.Tool {
		i := slices.IndexFunc(pkg.Tools, func(tool *model.Tool) bool { return tool.Name == name })
		require.GreaterOrEqual(t, i, 0, "add a tool named %s to this package", name)
		return pkg.Tools[i]
	}
	var manual strings.Builder
	for _, page := range []string{"directives", "types"} {
		manual.Write(must(os.ReadFile("../../../../docs/reference/" + page + ".md")))
	}

	for _, k := range keyword.Table {
		t.Run(k.Name, func(t *testing.T) {
			sample := find(t, k.Name)
			checkCalls(t, sample)
			assert.Error(t, validate(sample.InputSchema, sample.Meta), "the schema")
			checkKeyword(t, k, sample)
			assert.True(t, strings.Contains(manual.String(), "| `"+k.Name), "the manual")
		})
	}
	for _, row := range slices.Concat(wellknown.Table, wellknown.Protobuf) {
		name := path.Base(row.Package) + "." + row.Name
		t.Run(name, func(t *testing.T) {
			if row.Package == "uuid" {
				t.Skip("this module also builds with Go 1.26, so the scenario go127 has the sample")
			}
			sample := find(t, strings.Replace(name, ".", "_", 1))
			require.Contains(t, sample.Args.Def.Fields[0].Type.Go.String(), row.Package+"."+row.Name)
			checkCalls(t, sample)
			for _, format := range provider.Formats() {
				_, err := provider.Definitions(format, []tool.Definition{sample.Definition})
				assert.True(t, err == nil || len(provider.Check(format, []tool.Definition{sample.Definition})) > 0, "%s: %v", format, err)
			}
			assert.True(t, regexp.MustCompile("[`.]"+row.Name+"[`[]").MatchString(manual.String()), "the manual")
			if wellknown.Lookup(sample.Args.Def.Fields[0].Type.Go) != nil {
				line := regexp.MustCompile("(?m)^\\| .*`" + name + "[`[].* \\| (.*) \\|$").FindStringSubmatch(manual.String())
				require.NotNil(t, line, "the table in types.md")
				assert.Equal(t, row.Meaning, line[1], "the table in types.md")
			}
		})
	}
}

func validate(schema, value string) error {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	if err := compiler.AddResource("schema.json", must(jsonschema.UnmarshalJSON(strings.NewReader(schema)))); err != nil {
		panic(err)
	}
	return compiler.MustCompile("schema.json").Validate(must(jsonschema.UnmarshalJSON(strings.NewReader(value))))
}

// checkCalls covers the schemas, the generated decoder and encoder, and the check of defaults.
func checkCalls(t *testing.T, sample *model.Tool) {
	d, good, bad := tool.NewDispatcher(NewTools(), tool.Exact()), sample.Examples[0], sample.Meta
	result := d.Dispatch(t.Context(), tool.Call{Name: sample.Name, Arguments: []byte(good)})
	assert.Equal(t, good, result.Text(), "the decoder and encoder")
	assert.NoError(t, validate(sample.InputSchema, good), "the input schema")
	assert.NoError(t, validate(sample.OutputSchema, good), "the output schema")

	refused := d.Dispatch(t.Context(), tool.Call{Name: sample.Name, Arguments: []byte(bad)})
	assert.Contains(t, refused.Text(), "\n- /v: ", "the decoder")
	assert.NotEmpty(t, interpret.Refusal(sample.Args, bad, false), "the check of defaults")
}

// checkKeyword requires that a keyword makes a difference to each stage that reads schemas.
func checkKeyword(t *testing.T, k *keyword.Keyword, with *model.Tool) {
	schema, without := must(jsontree.Parse(with.InputSchema)), *with
	value := schema.Get("properties").Get("v").Delete(k.Name)
	require.NotNil(t, value, "the schema")
	without.InputSchema = schema.String()

	var report diag.List
	tags := directive.ParseTag(`jsonschema:"`+k.Name+"="+value.Text+`"`, with.Pos, &report)
	assert.True(t, tags.Has(directive.Of(k)), "the jsonschema tag: %v", report.Sorted())

	saved := func(sample *model.Tool) []compat.Tool {
		return must(compat.Parse(must(json.Marshal(must(provider.Definitions(provider.MCP, []tool.Definition{sample.Definition})))))).Tools
	}
	breaks := func(change compat.Change) bool { return change.Breaking }
	assert.True(t, slices.ContainsFunc(compat.Compare(saved(&without), saved(with), nil), breaks), "diff, on adding it")
	assert.False(t, slices.ContainsFunc(compat.Compare(saved(with), saved(&without), nil), breaks), "diff, on removing it")

	assert.NotEqual(t, must(markdown.Reference([]*model.Tool{&without}, nil)), must(markdown.Reference([]*model.Tool{with}, nil)), "toolgen docs")

	for _, format := range provider.Formats() {
		before, _ := provider.Definitions(format, []tool.Definition{without.Definition})
		if after, err := provider.Definitions(format, []tool.Definition{with.Definition}); err == nil {
			assert.NotEqual(t, before, after, "%s neither keeps it nor describes it", format)
		} else {
			assert.NotEmpty(t, provider.Check(format, []tool.Definition{with.Definition}), "%s refuses it with no finding", format)
		}
	}
}
