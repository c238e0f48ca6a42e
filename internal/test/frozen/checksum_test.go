package frozen_test

import (
	"crypto/sha256"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

const (
	// A release under another module path changes it here and in the samples, whose Go files must still compile.
	module = "github.com/toolgen/toolgen"

	// savedAs is the path that the samples were saved with. It is in two pieces so that a release leaves it alone.
	savedAs = "github.com/toolgen" + "/toolgen"
)

// checksum hashes files as they were saved, so that it tells of every change but that of the module path.
func checksum(t *testing.T, folder string, names ...string) string {
	t.Helper()
	all := sha256.New()
	for _, name := range names {
		content, err := os.ReadFile(folder + name)
		require.NoError(t, err)
		all.Write([]byte(strings.ReplaceAll(string(content), module+"/runtime/", savedAs+"/runtime/")))
	}
	return fmt.Sprintf("%x", all.Sum(nil))
}
