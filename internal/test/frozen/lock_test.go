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
	assert.Equal(t, "c24430c76f4a7f3e34124680dbcebe989736235642ca58e458c45f4becc59d2b", fmt.Sprintf("%x", all.Sum(nil)))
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
