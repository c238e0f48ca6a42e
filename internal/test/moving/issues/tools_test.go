package issues

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"

	"github.com/google/go-github/github"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/tool"
)

func TestCallsTheClient(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.Equal(t, "/repos/acme/shop/issues?per_page=30&state=open", r.URL.String())
		_, _ = io.WriteString(w, `[{"id":9,"number":1,"title":"Slow","state":"open","body":"…","user":{"id":2,"login":"ada"}}]`)
	}))
	defer server.Close()
	client := github.NewClient(server.Client())
	var err error
	client.BaseURL, err = url.Parse(server.URL + "/")
	require.NoError(t, err)

	d := tool.NewDispatcher(NewTools(client.Issues))
	call := func(options string) tool.Result {
		return d.Dispatch(t.Context(), tool.Call{Name: ToolListIssues, Arguments: []byte(`{"owner":"acme","repo":"shop","options":` + options + `}`)})
	}
	assert.JSONEq(t, `[{"number":1,"state":"open","title":"Slow","user":{"login":"ada"}}]`, call(`{"state":"open"}`).Text())
	refused := call(`{"state":"gone","per_page":101,"milestone":"*"}`).Err
	require.NotNil(t, refused)
	assert.Len(t, refused.Problems, 3)
}
