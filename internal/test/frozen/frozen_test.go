// Package frozen_test holds today's code to what users stored with earlier releases.
// If a test here fails, mend the code or add a migration. Never change the samples.
package frozen_test

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/gen"
	"github.com/toolgen/toolgen/runtime/tool"
	"github.com/toolgen/toolgen/testdata/format1"
)

const dir = "../../../testdata/format1/"

func read(t *testing.T, name string) []byte {
	t.Helper()
	content, err := os.ReadFile(dir + name)
	require.NoError(t, err)
	return content
}

func TestTheSamplesAreUntouched(t *testing.T) {
	sum := checksum(t, dir, "pending.json", "schema.json", "tools.go", "tools_gen.go")
	assert.Equal(t, "b2729245901b240f475f84a7b73cae940968c31f22923dfbaa7a73856fe477de", sum)
}

func dispatcher() *tool.Dispatcher { return tool.NewDispatcher(format1.NewTools(format1.Bank{})) }

func TestAGeneratedFileStillRuns(t *testing.T) {
	const sent = `"cursor":"c","code":"1234","email":"a@example.com","flag":null,"level":"high","big":"2","number":1.10,` +
		`"bytes":"aGk=","at":"2026-01-31T09:30:00Z","day":"2026-01-31","wait":"1m30s","link":"https://example.com/a",` +
		`"addr":"192.0.2.1","nick":"z","price":"250","raw":{"k":[1]},"count":7,"extra":{"n":[true]},` +
		`"shapes":[{"kind":"circle","radius":2.5},{"kind":"square","side":0.1}],"refs":["a",{"side":3}],` +
		`"by_id":{"9":"a"},"tree":{"a":{}},"where":{"city":"Oslo"}`
	d := dispatcher()
	result := d.Dispatch(t.Context(), tool.Call{Name: "repeat", Arguments: []byte("{" + sent + "}")})
	require.Nil(t, result.Err, result.Text())
	assert.JSONEq(t, `{"limit":20,`+sent+"}", result.Text())

	result = d.Dispatch(t.Context(), tool.Call{Name: "echo", Arguments: []byte(`{"limit":"7",` + sent + "}")})
	require.NotNil(t, result.Err)
	require.Len(t, result.Err.Problems, 1)
	assert.Equal(t, "/limit", result.Err.Problems[0].Path)

	assert.Equal(t, tool.Content{tool.Image("image/png", []byte{1})}, d.Dispatch(t.Context(), tool.Call{Name: "chart"}).Content())
}

func TestASavedSchemaStillCompares(t *testing.T) {
	findings, err := gen.Diff(t.Context(), gen.Config{Dir: dir}, dir+"schema.json")
	require.NoError(t, err)
	assert.NoError(t, findings.Err())

	findings, err = gen.Diff(t.Context(), gen.Config{Dir: "../../../examples/hello"}, dir+"schema.json")
	require.NoError(t, err)
	for _, name := range []string{"echo", "chart", "refund"} {
		assert.ErrorContains(t, findings.Err(), name, "every saved tool is read, and so is missed")
	}
}

func TestAPendingApprovalStillResumes(t *testing.T) {
	stored := read(t, "pending.json")
	var pending tool.Pending
	require.NoError(t, json.Unmarshal(stored, &pending))
	ctx := tool.WithScopes(tool.WithPrincipal(t.Context(), "customer-1"), "finance")
	result := dispatcher().Resume(ctx, pending)
	assert.Equal(t, "paid 250 to customer-1", result.Text())
	assert.Equal(t, "call_1", result.ID)
}
