package mcptool_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/tool"
)

const scaleProperties = `"properties":{"namespace":{"type":"string","minLength":2},"pod_name":{"type":"string"},"replicas":{"type":"integer"},
	"note":{"type":"string"}},"required":["namespace","pod_name"]`

var scaleSchemas = map[string]string{
	"plain":      `{"type":"object",` + scaleProperties + `}`,
	"closed":     `{"type":"object","additionalProperties":false,` + scaleProperties + `}`,
	"open":       `{"type":"object","additionalProperties":true,` + scaleProperties + `}`,
	"referenced": `{"type":"object","$ref":"#/$defs/A","$defs":{"A":{"type":"object",` + scaleProperties + `}}}`,
	"combined":   `{"type":"object","allOf":[{` + scaleProperties + `}]}`,
}

func importedScale(t *testing.T, schema string) tool.Set {
	return imported(t, newestPipe.connect(t, other(repeatCall, &mcp.Tool{Name: "scale", InputSchema: json.RawMessage(schema)}), nil))
}

// deployed has the namespace fixed, and a cluster added.
func deployed(t *testing.T, schema string, opts ...tool.Option) *tool.Dispatcher {
	set, err := importedScale(t, schema).FixProperty("namespace", `"prod"`)
	require.NoError(t, err)
	set, err = set.AddProperty(tool.Property{Name: "cluster", Default: "eu",
		Values: func(context.Context) ([]string, error) { return []string{"eu", "us"}, nil },
	})
	require.NoError(t, err)
	return tool.NewDispatcher(set, opts...)
}

func TestImportWithAddedAndFixedProperties(t *testing.T) {
	always := tool.ApproveWhen(func(context.Context, string, any) bool { return true })
	for name, schema := range scaleSchemas {
		t.Run(name, func(t *testing.T) {
			d, asking := deployed(t, schema), deployed(t, schema, always)
			listed := d.Definitions(t.Context())[0].InputSchema
			assert.Contains(t, listed, `"enum":["eu","us"]`)
			assert.NotContains(t, listed, "namespace")

			for _, c := range []struct{ sent, shown, repaired string }{
				{`{"pod_name":"web","replicas":2}`, "eu", ""},
				{`{"cluster":"us","pod_name":"web","replicas":2}`, "us", ""},
				{`{"Cluster":"us","pod_name":"web","replicas":2}`, "us", "/cluster"},
				{`{"cluster":null,"pod_name":"web","replicas":2}`, "eu", ""},
				{`{"cluster":"us","pod_name":"web","replicas":2,"note":null}`, "us", "/note"},
				{`{"cluster":"us","pod_name":"web","replicas":"2"}`, "us", "/replicas"},
				{`{"cluster":"us","podName":"web","replicas":2}`, "us", "/pod_name"},
				{`{"arguments":{"cluster":"us","pod_name":"web","replicas":2}}`, "us", ""},
				{`"{\"cluster\":\"us\",\"pod_name\":\"web\",\"replicas\":\"2\"}"`, "us", "/replicas"},
			} {
				if name == "open" && (strings.Contains(c.sent, "podName") || strings.Contains(c.sent, "arguments") || strings.Contains(c.sent, `"2`)) {
					continue // Arguments that may have any key are not repaired.
				}
				waiting := dispatch(t, asking, "scale", c.sent)
				if !assert.NotNil(t, waiting.Pending, "%s: %s", c.sent, waiting.Text()) {
					continue
				}
				assert.JSONEq(t, `{"cluster":"`+c.shown+`","pod_name":"web","replicas":2}`, waiting.Pending.Arguments, c.sent)
				assert.Regexp(t, `"cluster":"`+c.shown+`".* for \{"namespace":"prod"\}`, waiting.Pending.Display(), c.sent)

				direct := dispatch(t, d, "scale", c.sent)
				assert.Contains(t, asJSON(t, direct.Repairs), c.repaired, c.sent)
				for _, result := range []tool.Result{direct, asking.Resume(t.Context(), *waiting.Pending)} {
					assert.JSONEq(t, `{"namespace":"prod","pod_name":"web","replicas":2}`, strings.TrimPrefix(result.Text(), "scale "), c.sent)
				}
			}

			for sent, problem := range map[string]string{
				`{"pod_name":"web","namespace":"dev"}`:               "/namespace: ",
				`{"pod_name":"web","Namespace":"prod"}`:              "/Namespace: ",
				`{"pod_name":"web","cluster":"mars"}`:                "/cluster: ",
				`{"pod_name":"web","cluster":"eu","Cluster":"us"}`:   "luster",
				`{"arguments":{"pod_name":"web","namespace":"dev"}}`: "",
				`{"cluster":"us"}`:                                   "/pod_name: ",
			} {
				result := dispatch(t, asking, "scale", sent)
				require.NotNil(t, result.Err, sent)
				assert.Equal(t, tool.KindInvalidArguments, result.Err.Kind, sent)
				assert.Contains(t, result.Text(), problem, sent)
			}
			if name != "open" {
				assert.NotContains(t, dispatch(t, d, "scale", `{"pod_name":"web","namespac":"dev"}`).Text(), `"namespace"`, "it is never suggested")
				assert.NotContains(t, dispatch(t, d, "scale", `{"pod_name":"web","zzz":1}`).Text(), "namespace", "nor listed")
				assert.Contains(t, dispatch(t, d, "scale", `{"pod_name":"web","clustr":"us"}`).Text(), `"cluster"`)
			}
		})
	}
}

func TestImportRefusesAFixedValueThatItsSchemaDoes(t *testing.T) {
	for name, schema := range scaleSchemas {
		_, err := importedScale(t, schema).FixProperty("namespace", `"x"`)
		require.ErrorContains(t, err, "/namespace", name)
		added, err := importedScale(t, schema).AddProperty(tool.Property{Name: "cluster"})
		require.NoError(t, err)
		_, err = added.FixProperty("namespace", `"x"`)
		require.ErrorContains(t, err, "/namespace", name)
		_, err = importedScale(t, schema).AddProperty(tool.Property{Name: "podName"})
		require.ErrorContains(t, err, "already", name)
	}
}
