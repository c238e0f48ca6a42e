package release_test

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"github.com/toolgen/toolgen/internal/release"
)

const (
	oldPath = "old.test/me/kit"
	newPath = "a.test/New-Owner/agent.kit"
)

// clone is a small repository with the shape of this one.
type clone struct {
	*testing.T
	dir string
}

func newClone(t *testing.T) clone {
	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not on PATH")
	}
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "GIT_") || name == "EMAIL" {
			t.Setenv(name, "")
			require.NoError(t, os.Unsetenv(name))
		}
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	t.Setenv("GOPROXY", "off")

	c := clone{t, t.TempDir()}
	archive, err := txtar.ParseFile("testdata/clone.txtar")
	require.NoError(t, err)
	for _, file := range archive.Files {
		c.write(file.Name, string(file.Data))
	}
	c.write("testdata/binary", "\x00 "+oldPath)
	c.git("init", "--initial-branch", "trunk")
	c.git("config", "maintenance.auto", "false") // It would outlive the test.
	c.git("config", "user.name", "Ada")
	c.git("config", "user.email", "ada@old.test")
	c.commit()
	return c
}

func (c clone) git(args ...string) string {
	c.Helper()
	out, err := exec.Command("git", append([]string{"-C", c.dir}, args...)...).CombinedOutput()
	require.NoError(c, err, string(out))
	return strings.TrimSpace(string(out))
}

func (c clone) commit() {
	c.git("add", "--all")
	c.git("commit", "--allow-empty", "--message", "Work")
}

func (c clone) write(name, text string) {
	name = filepath.Join(c.dir, name)
	require.NoError(c, os.MkdirAll(filepath.Dir(name), 0o777))
	require.NoError(c, os.WriteFile(name, []byte(text), 0o777))
}

func (c clone) read(name string) string {
	text, err := os.ReadFile(filepath.Join(c.dir, name))
	require.NoError(c, err)
	return string(text)
}

func (c clone) release(path, version string) string {
	c.Helper()
	var out strings.Builder
	require.NoError(c, release.Make(c.Context(), c.dir, path, version, &out))
	assert.Empty(c, c.git("status", "--porcelain"))
	assert.Equal(c, "runtime/adapter/one/"+version+"\n"+version, c.git("tag", "--points-at", "HEAD"))
	assert.NotContains(c, c.git("worktree", "list"), "\n")
	return out.String()
}

func (c clone) refuses(ctx context.Context, path, version, why string) {
	c.Helper()
	state := func() []string {
		return []string{c.git("show-ref", "--head"), c.git("status", "--porcelain", "-uall"), c.git("diff", "HEAD"), c.git("worktree", "list")}
	}
	before := state()
	var out strings.Builder
	assert.ErrorContains(c, release.Make(ctx, c.dir, path, version, &out), why, "%s %s", path, version)
	assert.Empty(c, out.String())
	assert.Equal(c, before, state())
}

func TestARelease(t *testing.T) {
	c := newClone(t)
	out := c.release(newPath, "v0.1.0")
	assert.Contains(t, out, "\ngit push --atomic origin trunk v0.1.0 runtime/adapter/one/v0.1.0\n")
	assert.NotContains(t, out, "Warning")
	want, err := txtar.ParseFile("testdata/released.txtar")
	require.NoError(t, err)
	for _, file := range want.Files {
		assert.Equal(t, string(file.Data), c.read(file.Name), file.Name)
	}
	assert.Equal(t, "\x00 "+oldPath, c.read("testdata/binary"))
}

func TestLaterReleases(t *testing.T) {
	c := newClone(t)
	for _, r := range []struct{ path, version string }{
		{oldPath, "v0.1.0-rc.1"},
		{oldPath, "v0.1.0"},
		{oldPath + "/next", "v0.2.0"},
		{oldPath + "/next", "v0.10.0"},
		{"old.test/me", "v1.0.0"},
		{"z.test/kit.git", "v1.0.1"},
	} {
		c.release(r.path, r.version)
		assert.Contains(t, c.read("runtime/adapter/one/go.mod"), "module "+r.path+"/runtime/adapter/one\n")
		assert.Contains(t, c.read("runtime/adapter/one/go.mod"), "\t"+r.path+" "+r.version+"\n")
		assert.Equal(t, "Install:\ngo get -tool "+r.path+"/cmd/toolgen@latest\nEnjoy.\n", c.read("README.md"))
	}
}

func TestAFixForAnOlderRelease(t *testing.T) {
	c := newClone(t)
	c.release(newPath, "v1.0.0")
	c.release(newPath, "v1.1.0")
	c.git("checkout", "--detach", "v1.0.0")
	c.refuses(t.Context(), newPath, "v1.1.0", "exists already")
	assert.Contains(t, c.release(newPath, "v1.0.1"), "git push --atomic origin v1.0.1 runtime")
}

func TestThePushGoesToTheRemoteOfTheBranch(t *testing.T) {
	c := newClone(t)
	c.git("config", "branch.trunk.remote", "public")
	assert.Contains(t, c.release(newPath, "v0.1.0"), "git push --atomic public trunk ")
}

func TestAPathThatItsHostCannotServe(t *testing.T) {
	assert.Contains(t, newClone(t).release("github.com/a-test/of/kit", "v0.1.0"), "Warning: go get looks for")
}

func TestBadArguments(t *testing.T) {
	c := newClone(t)
	for path, why := range map[string]string{
		"":                    "malformed module path",
		"kit":                 "missing dot",
		"https://a.test/kit":  "malformed module path",
		"a.test/kit/":         "trailing slash",
		"A.test/kit":          "first path element",
		"a.test/my kit":       "invalid char",
		"a.test/kit/v1":       "invalid version",
		"a.test/kit/v2":       "cannot end in the version /v2",
		"gopkg.in/kit.v1":     "cannot end in the version .v1",
		"a.test/internal/kit": `"internal"`,
		"a.test/vendor/kit":   `"vendor"`,
		"a.test/_kit":         `"_kit"`,
	} {
		c.refuses(t.Context(), path, "v0.1.0", why)
	}
	for _, version := range []string{"", "1.0.0", "v1", "v1.0", "v01.0.0", "v1.0.0+build", "v1.0.0-", "latest", "--help"} {
		c.refuses(t.Context(), newPath, version, "is not a version")
	}
	c.refuses(t.Context(), newPath, "v2.0.0", "only v0 and v1")
	c.refuses(t.Context(), newPath, "v0.0.0-20260101000000-abcdefabcdef", "pseudo-version")
	c.refuses(t.Context(), newPath, "v0.1.0-a.lock", "git tag")
}

func TestAVersionThatIsNotTheNext(t *testing.T) {
	c := newClone(t)
	c.release(newPath, "v0.2.0")
	c.commit()
	c.git("tag", "runtime/adapter/one/v0.3.0")
	c.refuses(t.Context(), newPath, "v0.2.0", "the tag runtime/adapter/one/v0.2.0 exists")
	c.refuses(t.Context(), newPath, "v0.3.0", "the tag runtime/adapter/one/v0.3.0 exists")
	c.refuses(t.Context(), oldPath, "v0.3.0-rc.1", "not higher than v0.3.0")
	c.git(append([]string{"tag", "--delete"}, strings.Fields(c.git("tag"))...)...)
	c.refuses(t.Context(), newPath, "v0.2.0", "not higher than v0.2.0")
}

func TestAFailureChangesNothing(t *testing.T) {
	committed := func(name, text string) func(clone) {
		return func(c clone) { c.write(name, text); c.commit() }
	}
	for why, spoil := range map[string]func(clone){
		"M README.md": func(c clone) { c.write("README.md", "") },
		"A  staged":   func(c clone) { c.write("staged", ""); c.git("add", "staged") },
		"?? new":      func(c clone) { c.write("new", ""); c.git("config", "status.showUntrackedFiles", "no") },
		"who you are": func(c clone) { c.git("config", "--unset", "user.email"); c.git("config", "user.useConfigOnly", "true") },

		"its descriptor holds": committed("x.pb.go", `package kit; const raw = "Z8`+oldPath+`/pb"`),
		"broken.go":            committed("broken.go", `package kit; import "`+oldPath+`/runtime/tool`),
		"do not load":          committed("lost.go", `package kit; import _ "`+oldPath+`/lost"`),
		"would not say":        committed("README.md", "Install it somehow.\n"),
		"do not match":         committed("docs/other.md", "<!-- Until the first release: -->\n"),

		"the hook says no": func(c clone) { c.write(".git/hooks/pre-commit", "#!/bin/sh\necho the hook says no; exit 1\n") },
		"git tag":          func(c clone) { c.git("tag", "runtime") }, // in the way of the second tag
		"git merge":        func(c clone) { c.write(".git/index.lock", "") },
	} {
		t.Run(why, func(t *testing.T) {
			c := newClone(t)
			spoil(c)
			c.refuses(t.Context(), newPath, "v0.1.0", why)
		})
	}
}

func TestAnInterruptChangesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	newClone(t).refuses(ctx, newPath, "v0.1.0", "canceled")
}
