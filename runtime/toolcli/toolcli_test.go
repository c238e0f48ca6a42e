package toolcli

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

func service(opts ...tool.Option) command {
	return command{d: tool.NewDispatcher(testtools.NewTools(&testtools.Service{}), opts...)}
}

func TestStatusAndStreams(t *testing.T) {
	for line, want := range map[string]ran{
		`call write {"label":"a"}`:      {0, "a\n", ""},
		`call set --label a`:            {0, "a\n", ""},
		`call write`:                    {0, "", ""},
		`call ping`:                     {0, "", ""},
		`call pay --cents 5`:            {0, `{"cents":5,"currency":"eur"}` + "\n", ""},
		`call write {"label":7}`:        {0, "7\n", "repaired /label: "},
		`call pay --cents many`:         {1, "", "/cents: expected an integer"},
		`call pay --cent 5`:             {1, "", `did you mean "cents"?`},
		`call write --Label`:            {1, "", "expected a string"},
		`call pay {"cents":`:            {1, "", "Invalid arguments"},
		`call wirte`:                    {1, "", "Did you mean write"},
		`call audit_books --label a`:    {1, "", "permission"},
		`call refund --cents 5`:         {1, "", "no terminal"},
		``:                              {2, "", "expected list, show, call or check"},
		`run write`:                     {2, "", `unknown command "run"`},
		`list write`:                    {2, "", "takes no arguments"},
		`list --verbose`:                {2, "", `unknown option "--verbose"`},
		`call`:                          {2, "", "name of one tool"},
		`show read write`:               {2, "", "name of one tool"},
		`show wirte`:                    {2, "", "did you mean write"},
		`show audit_books`:              {2, "", "unknown tool"},
		`call write -`:                  {2, "", "standard input is empty"},
		`call ping --json`:              {0, `{"tool":"ping"}` + "\n", ""},
		`--json call set {"label":"<"}`: {0, `{"tool":"put","result":"<"}` + "\n", ""},
	} {
		got := run(tool.WithPrincipal(t.Context(), "ann"), service(), strings.Fields(line)...)
		assert.Equal(t, want.status, got.status, line)
		assert.Equal(t, want.stdout, got.stdout, line)
		assert.Contains(t, got.stderr, want.stderr, line)
		assert.Equal(t, want.stderr == "", got.stderr == "", "%s: %s", line, got.stderr)
	}
}

func TestArgumentsFromStandardInput(t *testing.T) {
	c := service()
	c.stdin = strings.NewReader("{\n\"label\": \"a\"\n}\n")
	assert.Equal(t, ran{stdout: "a\n"}, run(t.Context(), c, "call", "write", "-"))
}

func TestListFollowsScopes(t *testing.T) {
	assert.NotContains(t, run(t.Context(), service(), "list").stdout, "audit_books")
	staff := tool.WithScopes(t.Context(), "staff", "finance")
	assert.Regexp(t, `(?m)^audit_books +Audit returns its label to a caller with two scopes\.$`, run(staff, service(), "list").stdout)

	var listed []json.RawMessage
	require.NoError(t, json.Unmarshal([]byte(run(staff, service(), "list", "--json").stdout), &listed))
	assert.Len(t, listed, len(service().d.Definitions(staff)))
	shown := run(staff, service(), "show", "hurry", "--json").stdout
	assert.Contains(t, listed, json.RawMessage(strings.TrimSpace(shown)))
	assert.Contains(t, shown, `"input_schema":{"type":"object","properties":{"label":`)
	assert.Contains(t, shown, `"output_schema":{"type":"string"},"timeout_seconds":1}`)
}

func TestHiddenToolsAreLikeOthers(t *testing.T) {
	c := service(tool.OnDemand(func(tool.Definition) bool { return true }), tool.Exact())
	assert.Contains(t, run(t.Context(), c, "list").stdout, "\npay ")
	assert.Equal(t, statusOK, run(tool.WithPrincipal(t.Context(), "ann"), c, "call", "pay", "--cents", "5").status)
}

func TestHelp(t *testing.T) {
	const want = `refund: needs approval

Refund returns its payment, and needs approval.

Usage:
  shop call refund [FLAG]...
  shop call refund JSON
  shop call refund -

Flags:
  --cents INTEGER (required, minimum 1)
      The amount, in cents.
  --currency eur|usd (default "eur")
      The currency of the amount.
`
	for _, line := range []string{"show refund", "show pay_back", "help refund", "call -h refund", "call refund --help", "call refund --cents -h"} {
		assert.Equal(t, ran{stdout: want}, run(t.Context(), service(), strings.Fields(line)...), line)
	}
	for _, line := range []string{"help", "--help", "list -h", "call --help"} {
		assert.Contains(t, run(t.Context(), service(), strings.Fields(line)...).stdout, "shop show NAME", line)
	}
	nested := run(t.Context(), service(), "show", "submit").stdout
	for _, flag := range []string{
		"--flag[=false]", "--retries INTEGER|NULL (default 3)", "--tags STRING... (uniqueItems true)", "--extra JSON",
		"--tree.kids OBJECT... (uniqueItems true, each with properties among name weight marks kids)",
		"--shape.kind circle|group (required)", "--shape.radius NUMBER", "--filter.match_case[=false] (default true)",
	} {
		assert.Contains(t, nested, "  "+flag+"\n")
	}
	assert.NotContains(t, nested, "--filter.not.")
}

func TestErrorAsJSON(t *testing.T) {
	got := run(t.Context(), service(), "call", "pay", "--json", "--Cents", "0")
	assert.Equal(t, statusFailed, got.status)
	var o outcome
	require.NoError(t, json.Unmarshal([]byte(got.stdout), &o))
	assert.Equal(t, tool.KindInvalidArguments, o.Error.Kind)
	assert.Equal(t, "/cents", o.Error.Problems[0].Path)
}

func TestJSONSaysThatAResultWasCut(t *testing.T) {
	c := dynamic(t, "", func(context.Context, []byte) (tool.Result, error) {
		return tool.JSONResult([]byte("[" + strings.Repeat("1,", 499) + "1]")), nil
	})
	assert.NotContains(t, run(t.Context(), c, "call", "do", "--json").stdout, `"text"`)
	c.d = tool.NewDispatcher(c.d.Set(), tool.FitResults(100))
	assert.Regexp(t, `"result":\[[1,]+\],"text":".* of 500 items\]"`, run(t.Context(), c, "call", "do", "--json").stdout)
}

func TestProgressAndPanicGoToStandardError(t *testing.T) {
	c := dynamic(t, "", func(ctx context.Context, _ []byte) (tool.Result, error) {
		tool.ReportProgress(ctx, 1, 2000000, "reading")
		tool.ReportProgress(ctx, 1.5, 0, "")
		panic("out of ink")
	})
	got := run(t.Context(), c, "call", "do")
	assert.Equal(t, statusFailed, got.status)
	assert.Empty(t, got.stdout)
	assert.Regexp(t, `^\[1/2000000\] reading\n\[1.5\] do\n.*internal error.*\npanic: out of ink\n`, got.stderr)
}

func TestMediaIsSaved(t *testing.T) {
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	t.Setenv("TMP", temp)
	c := dynamic(t, "", func(context.Context, []byte) (tool.Result, error) {
		return tool.ContentResult(tool.Text("Sales"), tool.Image("image/svg+xml", []byte("svg")),
			tool.File(`../../q1 \sales.pdf`, "application/pdf", []byte("pdf")), tool.File(strings.Repeat("é", 300), "", nil)), nil
	})
	lines := strings.Split(run(t.Context(), c, "call", "do").stdout, "\n")
	require.Len(t, lines, 5)
	assert.Equal(t, "Sales", lines[0])
	for i, want := range [][2]string{{"2-image.svg", "svg"}, {"3-q1_sales.pdf", "pdf"}, {"4-" + strings.Repeat("é", 50), ""}} {
		path := lines[i+1]
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, want, [2]string{filepath.Base(path), string(data)})
		assert.Equal(t, temp, filepath.Dir(filepath.Dir(path)))
	}
	assert.Contains(t, run(t.Context(), c, "call", "do", "--json").stdout,
		`"content":[{"kind":"text","text":"Sales"},{"kind":"image","mime_type":"image/svg+xml","data":"c3Zn"},`)
}

func TestALostResultIsAFailure(t *testing.T) {
	c := service()
	reader, writer := io.Pipe()
	require.NoError(t, reader.Close())
	c.stdout = writer
	got := run(t.Context(), c, "call", "write", "--label", "a")
	assert.Equal(t, statusFailed, got.status)
	assert.Contains(t, got.stderr, "write ran, but its result could not be written")
}

func TestOnlyYesApproves(t *testing.T) {
	for answer, approves := range map[string]bool{"y\n": true, "YES\r\n": true, "\n": false, "n\n": false, "yep\n": false, "y": false, "": false} {
		var question strings.Builder
		c := service(tool.ApproveWhen(func(context.Context, string, testtools.Job) bool { return true }))
		c.stdin, c.terminal = strings.NewReader(answer), &question
		got := run(t.Context(), c, "call", "write", "--label", "a\u202e")
		assert.Contains(t, question.String(), `write {"label":"a\u202e"}`+"\nRun it? [y/N] ")
		assert.Equal(t, approves, got.stdout == "a\u202e\n", "%q", answer)
		assert.Equal(t, approves, got.status == statusOK, "%q", answer)
	}
}

func TestALinkIsPrinted(t *testing.T) {
	c := dynamic(t, "", func(context.Context, []byte) (tool.Result, error) {
		return tool.ContentResult(tool.Link("https://shop.example/q1.pdf", "Sales", "application/pdf")), nil
	})
	assert.Equal(t, ran{stdout: "https://shop.example/q1.pdf\n"}, run(t.Context(), c, "call", "do"))
}
