package frozen_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/gen"
)

const lockDir = "../../../testdata/lock1/"

func TestTheLockSampleIsUntouched(t *testing.T) {
	all := sha256.New()
	for _, name := range []string{"tools.go", "tools.lock.json"} {
		content, err := os.ReadFile(lockDir + name)
		require.NoError(t, err)
		all.Write(content)
	}
	assert.Equal(t, "e80fdcd5048958edd158992696cf4df405218bb76f26413a06fe694bd453595d", fmt.Sprintf("%x", all.Sum(nil)))
}

func TestALockFileStillCompares(t *testing.T) {
	findings, err := gen.Diff(t.Context(), gen.Config{Dir: lockDir}, lockDir+"tools.lock.json")
	require.NoError(t, err)
	assert.Empty(t, findings, "every fact means what it did")

	// That package has another tool called refund.
	findings, err = gen.Diff(t.Context(), gen.Config{Dir: dir}, lockDir+"tools.lock.json")
	require.NoError(t, err)
	for _, want := range []string{"scope audit removed", "alias give_back removed", "(Request).Validate removed", "hint readOnly"} {
		assert.ErrorContains(t, findings.Err(), want)
	}
}
