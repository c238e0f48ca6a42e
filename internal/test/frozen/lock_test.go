package frozen_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/gen"
)

const (
	lockDir       = "../../../testdata/lock1/"
	unrecordedDir = lockDir + "unrecorded/"
	lock2Dir      = "../../../testdata/lock2/"
)

// lockSamples has the hash of each sample, by its folder.
var lockSamples = map[string]string{
	lockDir:           "e80fdcd5048958edd158992696cf4df405218bb76f26413a06fe694bd453595d",
	lockDir + "more/": "1e010ce257fc896324fb73ef2d36e75d1ceb98e6a3ddae98c2e109202767ffa6",
	unrecordedDir:     "9652d9167be8f3e63cb7e4f28819fcbc83aebb2d9daac1c4c71c051fd231dc5b",
	lock2Dir:          "85236fc2a89ad675277bccc874df3870cd273bfaba98f40f92cdd77da37e11f7",
}

func TestTheLockSamplesAreUntouched(t *testing.T) {
	for folder, want := range lockSamples {
		assert.Equal(t, want, checksum(t, folder, "tools.go", "tools.lock.json"), folder)
	}
}

func TestALockFileStillCompares(t *testing.T) {
	for folder := range lockSamples {
		findings, err := gen.Diff(t.Context(), gen.Config{Dir: folder}, folder+"tools.lock.json")
		require.NoError(t, err)
		if folder != unrecordedDir {
			assert.Empty(t, findings, "every fact means what it did")
		} else if assert.Len(t, findings, 1) {
			assert.Equal(t, gen.Note, findings[0].Severity)
			assert.Contains(t, findings[0].Message, "files (keys): validate (Path).Validate runs here")
		}
	}

	// That package has another tool called refund.
	findings, err := gen.Diff(t.Context(), gen.Config{Dir: dir}, lockDir+"tools.lock.json")
	require.NoError(t, err)
	for _, want := range []string{"scope audit removed", "alias give_back removed", "(Request).Validate removed", "hint readOnly"} {
		assert.ErrorContains(t, findings.Err(), want)
	}
}

func TestALockFileKeepsItsVersionUnlessItNeedsMore(t *testing.T) {
	for folder, want := range map[string]string{"../../../examples/hello": `{"toolgenLock": 1,`, unrecordedDir: `{"toolgenLock": 2,`} {
		file, _, err := gen.Lock(t.Context(), gen.Config{Dir: folder})
		require.NoError(t, err)
		assert.Contains(t, string(file), want, folder)
	}
}

// Version 1 has no fact for these, and yet enough to tell.
func TestVersion1StillCatchesASecondChange(t *testing.T) {
	source, err := os.ReadFile(unrecordedDir + "tools.go")
	require.NoError(t, err)
	changed := strings.NewReplacer(
		"Optional[string]", "*string",
		`json:"owner"`+"`", `json:"actor"`+"`\nOld *string",
		"func (Path) Validate() error { return nil }", "",
	).Replace(string(source))
	dir := t.TempDir()
	t.Setenv("GOWORK", "off")
	require.NoError(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module example.test/app\n\ngo 1.26.0\n"), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "tools.go"), []byte(changed), 0o600))
	findings, err := gen.Diff(t.Context(), gen.Config{Dir: dir}, unrecordedDir+"tools.lock.json")
	require.NoError(t, err)
	for _, want := range []string{"null is no longer told apart from absent", "inject User removed", "(Path).Validate removed"} {
		assert.ErrorContains(t, findings.Err(), want)
	}
}
