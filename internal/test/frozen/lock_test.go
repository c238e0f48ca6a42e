package frozen_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/gen"
)

const lockDir = "../../../testdata/lock1/"

// lockSamples has the hash of each sample, by its folder.
var lockSamples = map[string]string{
	lockDir:           "e80fdcd5048958edd158992696cf4df405218bb76f26413a06fe694bd453595d",
	lockDir + "more/": "1e010ce257fc896324fb73ef2d36e75d1ceb98e6a3ddae98c2e109202767ffa6",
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
		assert.Empty(t, findings, "every fact means what it did")
	}

	// That package has another tool called refund.
	findings, err := gen.Diff(t.Context(), gen.Config{Dir: dir}, lockDir+"tools.lock.json")
	require.NoError(t, err)
	for _, want := range []string{"scope audit removed", "alias give_back removed", "(Request).Validate removed", "hint readOnly"} {
		assert.ErrorContains(t, findings.Err(), want)
	}
}
